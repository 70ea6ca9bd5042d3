import { type Path, toPointer } from '../json/pointer.ts';
import type { JsonNode } from '../json/tree.ts';
import { asArray, asObject, asString, isObject, type Json } from '../json/value.ts';
import { hasStructure } from '../schema/classify.ts';
import { lineAt } from './found.ts';
import { noteOn } from './notes.ts';

export const SOURCE_CODE =
  'This is source code in which no schema could be read. Formwork reads Pydantic models, Zod schemas, literals and SDK calls in Python, TypeScript and JavaScript. Copy the schema out on its own.';

const SOURCE_FILE = /\.(?:py[iw]?|[cm]?[jt]sx?|go|java|kt|cs|rb|php|rs|swift|scala|dart|c|cpp|sh|ps1)$/i;
const STATEMENTS = [
  /import (?:[\w.]+(?: as \w+)?(?:, [\w.]+)*;?[ \t]*$|[{*("']|.{1,200} from ["'])/,
  /from [\w.]+ import /,
  /(?:package|using) [\w.]+;?[ \t]*$/,
  /(?:export )?(?:async )?(?:def|func|function|fn) \w+\(/,
  /class \w+ ?[(:{]/,
  /#!\/|<\?php|require ["']/,
  // A call, alone or assigned.
  /(?:(?:export )?(?:const|let|var) )?(?:[\w$.]+ ?:?= ?|return |with )?(?:await |new )?[a-z_$][\w$.]*\((?!s\))/,
]
  .map(({ source }) => source)
  .join('|');
const STATEMENT = new RegExp(`^[ \\t\\ufeff]*(?:${STATEMENTS})`, 'im');
const OUTER_STATEMENT = new RegExp(`^\\ufeff?(?:${STATEMENTS})`, 'im');

/** In YAML, what is indented may be a text that quotes code. */
export const isSourceCode = (text: string, fileName = '', isYaml = false): boolean =>
  SOURCE_FILE.test(fileName) || (isYaml ? OUTER_STATEMENT : STATEMENT).test(text);

const WRITTEN_SCHEMA = /\bproperties["']?\s{0,40}:\s{0,40}\{|\[["']properties["']\]/;

/** Names the first schema that is written out or changed in a range that was skipped. */
export function skippedIn(text: string, start: number, end?: number): string[] {
  const offset = text.slice(start, end).search(WRITTEN_SCHEMA);
  if (offset < 0) return [];
  return [`Line ${lineAt(text, start + offset)}: The schema that is written here was not read.`];
}

/** Claude's error body, or Google's, which may come in a list. */
function apiErrorIn(value: Json | undefined): string | undefined {
  const { type, error } = asObject(asArray(value)[0] ?? value);
  const { code, status, message } = asObject(error);
  return type === 'error' || (typeof code === 'number' && typeof status === 'string') ? asString(message) : undefined;
}

function schemaWithin({ value, children = [] }: JsonNode): Path | undefined {
  if (isObject(value) && hasStructure(value) && (value.type === 'object' || value.$schema)) return [];
  for (const [index, child] of children.entries()) {
    const path = schemaWithin(child);
    if (path) return [child.key ?? index, ...path];
  }
  return undefined;
}

const SENT_SCHEMA = /(?:\b(?:input_)?schema["']?[ \t]?:|\boutput_format[ \t]?=)[ \t]?([a-z_$][\w$]*)/gi;

/** Names the variables that a program sends as schemas, other than the one that was read. */
export function skippedVariables(code: string, read: string[]): string[] {
  const sent = [...code.matchAll(SENT_SCHEMA)].map(([, name = '']) => name);
  const others = sent.filter(
    (name) => !read.includes(name) && !/^(?:dict|Dict|Any|any|object|unknown|Record|str|string)$/.test(name),
  );
  return noteOn('The code also sends these as schemas, and they were not read', others);
}

/** Names the schemas among parts of a JSON value that were not imported. */
export const skippedAmong = (nodes: JsonNode[]): string[] =>
  noteOn(
    'The schemas in these were not read',
    nodes.filter(schemaWithin).map(({ key, value }) => key ?? asString(asObject(value).name) ?? 'an item of the list'),
  );

/** Why data that is not a schema is unlikely to be meant as a sample: it is an API error, or it contains a schema. */
export function whyNoSample(roots: JsonNode[]): string | undefined {
  const error = roots.length === 1 ? apiErrorIn(roots[0]?.value) : undefined;
  if (error !== undefined)
    return `This is an error from the API, not a schema. Give the request or the schema that caused it. The API said: ${error.slice(0, 500)}`;
  const path = roots.map(schemaWithin).find((each) => each?.length);
  return path && `This is not a schema, but it holds one at \`${toPointer(path)}\`. Copy that part out on its own.`;
}
