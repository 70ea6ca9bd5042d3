import { DEFAULT_MODEL } from '../api/models.ts';
import type { JsonNode } from '../json/tree.ts';
import { asObject } from '../json/value.ts';
import { SchemaDocument } from './document.ts';
import { inTextOrder, locator } from './finding.ts';
import { inspectRequest, inspectSchemas } from './inspect.ts';
import { readText } from './read-text.ts';
import type { CallOptions } from './request-context.ts';
import type { Finding, RawFinding } from './rule.ts';

export type Options = {
  model?: string;
  use?: 'output' | 'tool';
  /** False checks a tool that is not strict. */
  strict?: boolean;
};

/** What a text holds: a schema, or a whole request body. */
export type CheckInput = ({ kind: 'schema' } & Options) | ({ kind: 'request' } & CallOptions);

export type TextInspection = { root: JsonNode | undefined; rawFindings: RawFinding[]; documents: SchemaDocument[] };

export function inspectText(text: string, subject: CheckInput): TextInspection {
  const { root, rawFindings } = readText(text, subject.kind);
  if (!root) return { root, rawFindings, documents: [] };
  const model = subject.model ?? DEFAULT_MODEL;
  const inspection =
    subject.kind === 'request'
      ? inspectRequest(asObject(root.value), subject)
      : inspectSchemas(
          [
            new SchemaDocument(root.value, {
              use: subject.use ?? 'output',
              strict: subject.strict ?? true,
              model,
              path: [],
            }),
          ],
          model,
        );
  return { root, rawFindings: rawFindings.concat(inspection.rawFindings), documents: inspection.documents };
}

export function checkText(text: string, subject: CheckInput): Finding[] {
  const { root, rawFindings } = inspectText(text, subject);
  const locate = locator(text, root);
  return rawFindings.map((raw) => locate(raw)).sort(inTextOrder);
}

/** Everything in a schema's text that the API would refuse, or accept with unwanted results. */
export function checkSchema(text: string, options: Options = {}): Finding[] {
  if (typeof text !== 'string')
    throw new TypeError('checkSchema takes the schema’s text. Pass JSON.stringify(schema).');
  return checkText(text, { ...options, kind: 'schema' });
}
