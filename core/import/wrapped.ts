import { type Path, toPointer } from '../json/pointer.ts';
import { stringify } from '../json/stringify.ts';
import { childOf, type JsonNode, positionFinder } from '../json/tree.ts';
import { asObject, asString, isObject, type Json } from '../json/value.ts';
import { hasStructure, isRequest } from '../schema/classify.ts';
import { type Found, type FoundSchema, wholeSchema } from './found.ts';
import type { Values } from './json.ts';

export const isWholeSchema = (value: Json): boolean =>
  isObject(value) &&
  hasStructure(value) &&
  (value.type === 'object' ||
    value.$schema !== undefined ||
    (value.type === 'array' && isObject(value.items)) ||
    (value.type === undefined && [value.properties, value.$defs, value.anyOf, value.oneOf].some(Boolean)));

type Wrapped = { node: JsonNode; path: Path; holder?: JsonNode };

function schemasWithin(node: JsonNode, path: Path = [], holder?: JsonNode): Wrapped[] {
  if (isWholeSchema(node.value)) return [{ node, path, holder }];
  return (node.children ?? []).flatMap((child, index) =>
    child.children ? schemasWithin(child, [...path, child.key ?? index], node) : [],
  );
}

/** The schemas that data holds under keys of its own, each named after the `name` beside it or else its key. */
export function readWrapped({ roots, text, isOriginal }: Values): Found | undefined {
  const all = roots.flatMap((root) => schemasWithin(root)).filter(({ path }) => path.length > 0);
  if (all.length === 0) return undefined;
  const named = all.map((each) => {
    const { name, strict } = asObject(each.holder?.value);
    const key = String(each.path.at(-1));
    const own = /schema$|^parameters$/i.test(key) ? asString(name) : undefined;
    const tool = /^input_?schema$/i.test(key) ? { strict: strict !== false } : undefined;
    return { ...each, tool, name: own ?? (/^\d+$/.test(key) ? toPointer(each.path) : key) };
  });
  // The lines of a batch file repeat their schemas.
  const byContent = new Map(
    named.toReversed().map((each) => [stringify([each.name, each.tool?.strict ?? null, each.node.value]), each]),
  );
  const distinct = [...byContent.values()].sort((a, b) => a.node.start - b.node.start);
  const counts = new Map<string, number>();
  for (const { name } of distinct) counts.set(name, (counts.get(name) ?? 0) + 1);
  const positionOf = positionFinder(text);
  const schemas = distinct.map(({ name, node, path, tool }): FoundSchema => {
    const place = `${toPointer(path)}${roots.length > 1 ? ` (line ${positionOf(node.start).line})` : ''}`;
    return { ...wholeSchema(counts.get(name) === 1 ? name : place, node.value, isOriginal ? node : undefined), tool };
  });
  const [only] = schemas.length === 1 ? all : [];
  const notes = [
    only ? `Only the schema at \`${toPointer(only.path)}\` was imported.` : 'Only the schemas were imported.',
  ];
  return {
    kind: 'schemas',
    form: only ? 'A schema inside other data' : 'Schemas inside other data',
    schemas,
    choices: 'peers',
    notes,
  };
}

/** The request of a batch file's line, which Vertex has under `request` and the Claude API under `params`. */
export function readBatch({ roots, isOriginal }: Values): Found | undefined {
  const [root] = roots;
  const lines = (roots.length === 1 && root && (childOf(root, 'requests') ?? root)) || undefined;
  const requests = (Array.isArray(lines?.value) ? (lines.children ?? []) : roots).map((line) =>
    line.children?.find(({ key, value }) => (key === 'request' || key === 'params') && isRequest(asObject(value))),
  );
  const [node] = requests;
  if (!node || requests.includes(undefined)) return undefined;
  const settingsOf = (each: JsonNode | undefined): string =>
    stringify({ ...asObject(each?.value), messages: null, system: null });
  const settings = settingsOf(node);
  // Lines that differ in more than their prompts are read for their schemas instead.
  if (requests.some((each) => settingsOf(each) !== settings)) return undefined;
  const notes =
    requests.length > 1
      ? [`Only the first of ${requests.length} requests was imported. The others differ only in their prompts.`]
      : [];
  return {
    kind: 'request',
    form: 'A request from a batch file',
    body: asObject(node.value),
    where: {},
    notes,
    node: isOriginal ? node : undefined,
  };
}
