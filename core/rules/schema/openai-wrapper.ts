import { asObject, isObject, type JsonObject } from '../../json/value.ts';
import { observed } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { withField } from './common.ts';

/** The schema inside OpenAI's `{name, schema}`, a whole `response_format`, or Claude's own `format`. */
export function unwrapped(value: JsonObject): JsonObject | undefined {
  const { schema } = isObject(value.json_schema) ? value.json_schema : value;
  const isSchemaItself = value.properties !== undefined || (value.type !== undefined && value.type !== 'json_schema');
  return isObject(schema) && !isSchemaItself ? schema : undefined;
}

export const isWrapper = (value: JsonObject): boolean => unwrapped(value) !== undefined;

export const openaiWrapper: SchemaRule = {
  name: 'openai-wrapper',
  severity: 'error',
  summary: 'OpenAI’s `{name, schema}` wrapper is not a schema. Claude takes what is inside it.',
  evidence: observed('2026-09-15', 'https://github.com/langgenius/dify-official-plugins/issues/3886'),
  example: { schema: { schema: withField({ type: 'string' }).schema, name: 'record', strict: true } },
  document(document, report) {
    const inner = unwrapped(asObject(document.root));
    if (!inner) return;
    const rewrite = (): void => {
      document.root = inner;
    };
    report({
      site: document.sites[0],
      message: 'This is a wrapper around a schema, as OpenAI’s API takes it. Use only what is under `schema`.',
      api: "Invalid schema: Schema type is missing for schema: {'schema': ...}",
      fix: { title: 'Keep only the schema', safe: true, rewrite },
    });
  },
};
