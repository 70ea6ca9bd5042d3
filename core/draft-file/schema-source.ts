import type { Found, FoundSchema, ImportOptions } from '../import/found.ts';
import { wholeSchema } from '../import/found.ts';
import { listed, sendingNotes, withLf } from '../import/notes.ts';
import { recognise } from '../import/recognise.ts';
import { parseJson, syntaxProblem } from '../json/parse.ts';
import { pretty } from '../json/stringify.ts';
import { nameRange, nearestNode, positionFinder } from '../json/tree.ts';
import { asArray, asObject, type Json } from '../json/value.ts';
import type { SchemaOrigin } from './loaded.ts';
import { extensionOf } from './paths.ts';

export type SchemaSource = { text: string; unread: string[]; notes: string[]; origin: SchemaOrigin };
export type SchemaFailure = { message: string; line?: number; column?: number };

/** `billing/models.py#Invoice` as its path and name. */
export function splitReference(reference: string): [path: string, name?: string] {
  const [, path, name] = /^(.*?\.\w+)#(.+)$/s.exec(reference) ?? [];
  return path === undefined ? [reference] : [path, name];
}

function schemasIn(found: Found): FoundSchema[] {
  if (found.kind === 'schemas') return found.choices === 'readings' ? [] : found.schemas;
  if (found.kind === 'tools')
    return found.tools.map(({ tool, node }) => wholeSchema(String(tool.name), tool.input_schema ?? {}, node));
  if (found.kind !== 'request') return [];
  const { output_config, output_format, tools } = found.body;
  const { schema } = asObject(asObject(output_config).format ?? output_format);
  const at = (name: string, value: Json | undefined, path: (string | number)[]): FoundSchema[] =>
    value === undefined ? [] : [wholeSchema(name, value, found.node && nearestNode(found.node, path))];
  return [
    ...at('output', schema, output_format ? ['output_format', 'schema'] : ['output_config', 'format', 'schema']),
    ...asArray(tools)
      .map(asObject)
      .flatMap((tool, index) => at(String(tool.name), tool.input_schema, ['tools', index, 'input_schema'])),
  ];
}

/** The schema that a file holds. A JSON file with nothing around its schema is taken as typed, even unfinished. */
export async function readSchemaSource(
  path: string,
  name: string | undefined,
  text: string,
  options: ImportOptions,
): Promise<SchemaSource | SchemaFailure> {
  const origin = { path, name, isInline: false };
  const asTyped = { text: withLf(text), unread: [], notes: [], origin: { ...origin, isWritable: true } };
  const isJson = extensionOf(path) === '.json' && name === undefined;
  if (isJson && syntaxProblem(parseJson(text))) return asTyped;
  const found = await recognise(text, { ...options, fileName: path });
  const all = schemasIn(found);
  if (isJson && (all.length === 0 || ('isPlainSchema' in found && found.isPlainSchema))) return asTyped;
  if ('message' in found) return found;
  if (all.length === 0) return { message: 'It holds no schema.' };
  const names = listed(all.map((each) => each.name));
  // The likeliest of several may change with the next edit of the file, so it is never guessed.
  const [chosen, another] = all.filter((each) => name === undefined || each.name === name);
  if (!chosen) return { message: `It has no schema \`${name}\`. It has ${names}.` };
  if (another)
    return { message: `It holds several schemas: ${names}. Name one after the path, as in \`#${chosen.name}\`.` };
  const { schema, notes, unread = [] } = chosen.read();
  const { node, sending, nodeAt = node && ((within) => nearestNode(node, within)) } = chosen;
  const positionAt = positionFinder(text);
  const positionOf: SchemaOrigin['positionOf'] = nodeAt && ((within) => positionAt(nameRange(nodeAt(within)).start));
  return {
    text: `${pretty(schema)}\n`,
    unread: [...((name === undefined && found.skipped) || []), ...unread],
    notes: [...sendingNotes([chosen]), ...notes.filter((note) => !unread.includes(note))],
    origin: { ...origin, isWritable: false, sending, positionOf },
  };
}
