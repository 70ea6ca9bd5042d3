import { parseJson } from '../json/parse.ts';
import { type Path, valueAt } from '../json/pointer.ts';
import { nodesAt, type Range } from '../json/tree.ts';
import { asObject, keysOf } from '../json/value.ts';
import { appliesTo, DEFINITION_KEYWORDS, FORMATS, KEYWORDS, TYPES } from '../schema/subset.ts';
import { declaredTypes } from '../schema/types.ts';
import { HOLDERS } from '../schema/walk.ts';
import { explainKeyword } from './keywords.ts';

/** Completion and hover for the subset. It knows no editor. */

/** `snippet` has tab stops written `$1`, and a literal dollar written `\$`. */
export type Completion = { label: string; snippet: string; documentation?: string };

const OBJECT = '"type": "object",\n\t"properties": {\n\t\t$1\n\t},\n\t"required": [],\n\t"additionalProperties": false';
const VALUES: Record<string, string> = {
  type: '"$1"',
  description: '"$1"',
  title: '"$1"',
  properties: '{\n\t$1\n}',
  required: '[$1]',
  additionalProperties: 'false',
  items: '{ $1 }',
  minItems: '1',
  enum: '[$1]',
  const: '$1',
  format: '"$1"',
  pattern: '"^$1\\$"',
  anyOf: '[$1]',
  allOf: '[$1]',
  $ref: '"$1"',
  $defs: '{\n\t$1\n}',
  default: '$1',
};

function isSchemaPath(path: Path): boolean {
  for (let at = 0; at < path.length; at++) {
    const holder = HOLDERS.get(String(path[at]));
    if (!holder) return false;
    if (holder.holds === 'named' || typeof path[at + 1] === 'number') at++;
    if (at >= path.length) return false;
  }
  return true;
}

const literal = (value: unknown): Completion => ({
  label: JSON.stringify(value),
  snippet: JSON.stringify(value).replace(/[$}\\]/g, '\\$&'),
});

/** The range that a completion replaces: the string or the word that the caret is in. */
function wordAt(text: string, offset: number): Range {
  const lineStart = text.lastIndexOf('\n', offset - 1) + 1;
  const from = Math.max(lineStart, offset - 200);
  const before = text.slice(from, offset);
  const isInString = (before.replace(/\\./g, '').split('"').length & 1) === 0;
  const start = from + (isInString ? before.lastIndexOf('"') : before.search(/[\w$]*$/));
  return {
    start,
    end: offset + ((isInString ? /^[^"\n]*"/ : /^\w*/).exec(text.slice(offset, offset + 200))?.[0].length ?? 0),
  };
}

export function complete(text: string, offset: number): { range: Range; completions: Completion[] } {
  const range = wordAt(text, offset);
  const head = text.slice(0, range.start);
  const { openPath, root: partial, error } = parseJson(head);
  // A string at the caret opens a new member only where a property name is expected.
  const isKey = parseJson(`${head}\n""`).openPath.length > openPath.length;
  // With a placeholder at the caret the rest of the text usually parses too, which shows the keys that follow.
  const hasColon = /^\s*:/.test(text.slice(range.end, range.end + 20));
  const tail = text.slice(range.end).replace(/^(\s*)"/, '$1,"');
  const root = (parseJson(`${head}""${isKey && !hasColon ? ':0' : ''}${tail}`).root ?? partial)?.value;
  if (error?.cause !== 'end') return { range, completions: [] };

  if (isKey) {
    if (!isSchemaPath(openPath)) return { range, completions: [] };
    const schema = asObject(valueAt(root, openPath));
    const completions = Object.entries(VALUES)
      .filter(
        ([name]) =>
          schema[name] === undefined &&
          (name !== '$defs' || openPath.length === 0) &&
          appliesTo(KEYWORDS.get(name) ?? { support: 'enforced' }, declaredTypes(schema)),
      )
      .map(([name, value]) => ({
        label: `"${name}"`,
        snippet: literal(name).snippet + (hasColon ? '' : `: ${value}`),
        documentation: explainKeyword(name),
      }));
    return { range, completions };
  }
  if (openPath.at(-1) === 'additionalProperties' && isSchemaPath(openPath.slice(0, -1)))
    return { range, completions: [literal(false)] };
  if (isSchemaPath(openPath)) {
    const simple = TYPES.filter((type) => type !== 'object' && type !== 'array').map((type) => ({
      label: type,
      snippet: `{ "type": "${type}" }`,
    }));
    return {
      range,
      completions: [
        ...simple,
        { label: 'array', snippet: '{ "type": "array", "items": { $1 } }' },
        { label: 'object', snippet: `{\n\t${OBJECT}\n}` },
      ],
    };
  }
  const path = typeof openPath.at(-1) === 'number' ? openPath.slice(0, -1) : openPath;
  const owner = path.slice(0, -1);
  const definitions = DEFINITION_KEYWORDS.flatMap((holder) =>
    keysOf(asObject(asObject(root)[holder])).map((name) => `#/${holder}/${name}`),
  );
  const values = new Map<unknown, readonly unknown[]>([
    ['type', TYPES],
    ['format', [...FORMATS]],
    ['minItems', [0, 1]],
    ['$ref', definitions],
    ['required', keysOf(asObject(valueAt(root, [...owner, 'properties'])))],
  ]);
  return { range, completions: isSchemaPath(owner) ? (values.get(path.at(-1)) ?? []).map(literal) : [] };
}

export function hover(text: string, offset: number): { range: Range; markdown: string } | undefined {
  const { root } = parseJson(text);
  const nodes = root ? nodesAt(root, offset).slice(1) : [];
  const member = nodes.at(-1);
  if (
    member?.key === undefined ||
    offset > member.keyEnd ||
    !isSchemaPath(nodes.slice(0, -1).map(({ key }) => key ?? 0))
  )
    return undefined;
  const markdown = explainKeyword(member.key);
  return markdown ? { range: { start: member.keyStart, end: member.keyEnd }, markdown } : undefined;
}
