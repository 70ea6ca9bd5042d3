import { parseJson } from '../json/parse.ts';
import type { JsonNode } from '../json/tree.ts';
import { LIMITS } from '../limits.ts';
import { type Failed, failed, failedAt, lineAt } from './found.ts';
import { noteOn } from './notes.ts';
import { skippedIn } from './unsupported.ts';

/**
 * Every syntax is translated to JSON text and parsed as that. `isOriginal` says that no translation was needed, so the
 * offsets are those of the user's text. `syntax` is for people: "in YAML".
 */
export type Values = {
  text: string;
  roots: JsonNode[];
  notes: string[];
  syntaxNotes: string[];
  skipped: string[];
  syntax: string;
  isOriginal: boolean;
  isYaml?: boolean;
};

export type Broken = Failed & { offset: number; isCutShort: boolean };

const NEXT_VALUE = /[ \t,]*[\r\n]\s*(?=[{[])/y;

/** Reads one value, or several that each start a line. With `allowsRest`, it stops at other text that follows them. */
export function readValues(text: string, allowsRest = false): Values | Broken {
  const roots: JsonNode[] = [];
  const extras = new Set<string>();
  const repeated: string[] = [];
  const notes: string[] = [];
  let skipped: string[] = [];
  for (let at = 0; ; at = NEXT_VALUE.lastIndex) {
    const { root, error, ...parsed } = parseJson(text.slice(at));
    const isWhole = root && (!error || !parseJson(text.slice(at, at + root.end)).error);
    NEXT_VALUE.lastIndex = at + (root?.end ?? 0);
    const hasNext = isWhole && error && NEXT_VALUE.test(text);
    if (!isWhole || (error && !hasNext && !allowsRest)) {
      const offset = at + (error?.start ?? 0);
      // What is too deep to parse is far past the limit for a schema, which is the one to name.
      const { message = '' } =
        (error?.cause === 'depth' ? parseJson(text.slice(at), LIMITS.schemaDepth).error : error) ?? {};
      return { ...failedAt(message, text, offset), offset, isCutShort: error?.cause === 'end' };
    }
    roots.push(at > 0 ? shifted(root, at) : root);
    for (const { kind } of parsed.extras) extras.add(`${kind}s`);
    for (const { member } of parsed.duplicates) repeated.push(member.key ?? '');
    if (hasNext) continue;
    if (error) notes.push(`The text from line ${lineAt(text, at + error.start)} on was not imported.`);
    if (error) skipped = skippedIn(text, at + error.start);
    break;
  }
  const syntaxNotes = noteOn('For a duplicate key, the last one is used', repeated);
  if (extras.size > 0) syntaxNotes.unshift(`The ${[...extras].join(' and ')} were left out, as JSON has none.`);
  notes.push(...syntaxNotes);
  return {
    text,
    roots,
    notes,
    syntaxNotes,
    skipped,
    syntax: roots.length > 1 ? 'in JSON Lines' : '',
    isOriginal: true,
  };
}

function shifted(node: JsonNode, by: number): JsonNode {
  for (const key of ['start', 'end', 'keyStart', 'keyEnd'] as const) node[key] += by;
  for (const child of node.children ?? []) shifted(child, by);
  return node;
}

/** Values that were written in another syntax, from their translation. */
export function readTranslated(json: string, syntax: string, allowsRest = false): Values | Failed {
  const values = readValues(json, allowsRest);
  return 'kind' in values ? failed(values.message, values.line) : { ...values, syntax, isOriginal: false };
}

/** A number of Python, JavaScript or YAML as JSON writes it, with every digit. */
export function jsonNumber(written: string): string | undefined {
  const [, sign = '', digits = ''] = /^([-+]?)(.*)$/.exec(written.replaceAll('_', '')) ?? [];
  const minus = sign === '-' ? sign : '';
  if (/^0(?:x[\da-f]+|o[0-7]+|b[01]+)$/i.test(digits)) return minus + BigInt(digits);
  const [, whole, fraction, exponent = ''] = /^(?=\.?\d)(\d*)(\.\d*)?(e[-+]?\d+)?$/i.exec(digits) ?? [];
  if (whole === undefined) return undefined;
  return minus + (whole.replace(/^0+/, '') || '0') + (fraction === '.' ? '.0' : (fraction ?? '')) + exponent;
}
