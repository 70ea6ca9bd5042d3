import {
  asArray,
  asObject,
  entriesOf,
  type Json,
  type JsonObject,
  keysOf,
  objectFrom,
  pick,
  replaceEntries,
} from '../json/value.ts';
import { withConstraints } from './description.ts';
import { isDescriptive, TOOL_PROPERTY_KEY } from './subset.ts';

/** The local rewrites that the quick fixes and the adapter share. */

export function moveToDescription(schema: JsonObject, keywords: readonly string[]): void {
  const present = keywords.filter((keyword) => schema[keyword] !== undefined);
  if (present.length === 0) return;
  const moved = objectFrom(present.map((keyword) => [keyword, schema[keyword] as Json]));
  for (const keyword of present) delete schema[keyword];
  schema.description = withConstraints(schema.description, moved);
}

export function closedObject(
  properties: [string, Json][],
  required: string[] = properties.map(([name]) => name),
): JsonObject {
  return { type: 'object', properties: objectFrom(properties), required, additionalProperties: false };
}

/** A map, as a list of entries. */
export function entryList(key: Json, value: Json): JsonObject {
  return {
    type: 'array',
    items: closedObject([
      ['key', key],
      ['value', value],
    ]),
  };
}

export const tupleKey = (index: number): string => `item_${index + 1}`;

/** Carries a value that has no shape the API can hold it to. */
export function jsonText(description: Json | undefined, contentSchema?: Json): JsonObject {
  const content: JsonObject = { contentMediaType: 'application/json' };
  if (contentSchema !== undefined) content.contentSchema = contentSchema;
  return { type: 'string', description: withConstraints(description, content) };
}

/** The one property of an object that stands in for a root the API rejects. */
export const WRAPPER_KEY = 'value';

export function wrapRoot(root: JsonObject): void {
  const staysOutside = ([key]: [string, Json]): boolean =>
    isDescriptive(key) && key !== 'default' && key !== 'examples';
  const entries = entriesOf(root);
  const inner = objectFrom(entries.filter((entry) => !staysOutside(entry)));
  replaceEntries(root, [...entriesOf(closedObject([[WRAPPER_KEY, inner]])), ...entries.filter(staysOutside)]);
}

export function renameKey(object: JsonObject, from: string, to: string): void {
  replaceEntries(
    object,
    entriesOf(object).map(([key, value]) => [key === from ? to : key, value]),
  );
}

/** `name`, or the first of `name_2`, `name_3`... that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name;
  for (let count = 2; isTaken(candidate); count++) candidate = `${name}_${count}`;
  return candidate;
}

/** The nearest free name that a tool, a tool's property or a definition may have. */
export function plainName(name: string, isTaken: (name: string) => boolean): string {
  const plain = name
    .replace(/[^a-zA-Z0-9_-]+/g, '_')
    .replace(/^_|_$/g, '')
    .slice(0, 58);
  return freeName(TOOL_PROPERTY_KEY.test(plain) ? plain : 'field', isTaken);
}

export const MAP_HINT = 'The entries of a map, each key once.';

export const SLOTS_HINT = 'Put one item in exactly one of these lists.';

export const RECURSION_HINT =
  'Deeper levels, in the same shape as above but written plainly: maps as objects, absent keys left out.';

/** Each of these has its own say on null, whatever `type` allows. */
const JUDGES_NULL = ['enum', 'const', 'anyOf', 'oneOf', 'allOf', '$ref', 'not', 'if'];

/** OpenAPI's `nullable: true`, in standard keywords. */
export function withStandardNull(schema: JsonObject): JsonObject {
  const rest = pick(schema, (key) => key !== 'nullable');
  if (keysOf(rest).every(isDescriptive)) return rest;
  const judges = JUDGES_NULL.filter((key) => rest[key] !== undefined);
  if (rest.type !== undefined && judges.length === 0)
    return { ...rest, type: [...new Set([rest.type, 'null'].flat())] };
  const union = rest.type === undefined && judges.length === 1 ? judges[0] : undefined;
  const excludesNull = (branch: Json): boolean => {
    const { $ref, type } = asObject(branch);
    return $ref !== undefined || (typeof type === 'string' && type !== 'null');
  };
  if (union === 'anyOf' || (union === 'oneOf' && asArray(rest.oneOf).every(excludesNull)))
    return { ...rest, [union]: [...asArray(rest[union]), { type: 'null' }] };
  return { anyOf: [pick(rest, (key) => !isDescriptive(key)), { type: 'null' }], ...pick(rest, isDescriptive) };
}
