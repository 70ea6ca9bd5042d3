import {
  asObject,
  asString,
  entriesOf,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  objectFrom,
} from '../../../../core/json/value.ts';

const PREFIX = '#/$defs/';

/**
 * A schema that Fit writes into a description has `$defs` of its own, which the document's references cannot reach.
 * Each use becomes an `allOf` of one shared object, so the size stays the same. A recursion ends in any value.
 */
export function withDefinitionsLinked(schema: JsonObject): JsonObject {
  const { $defs, ...body } = schema;
  if (!isObject($defs)) return schema;
  const linked = new Map<string, Json>();
  const link = (node: Json): Json => {
    if (Array.isArray(node)) return node.map(link);
    if (!isObject(node)) return node;
    const copy = objectFrom(entriesOf(node).map(([key, member]) => [key, link(member)]));
    const reference = asString(node.$ref) ?? '';
    const target = reference.startsWith(PREFIX) ? getOwn($defs, reference.slice(PREFIX.length)) : undefined;
    if (target === undefined) return copy;
    if (!linked.has(reference)) linked.set(reference, {}).set(reference, link(target));
    delete copy.$ref;
    return { ...copy, allOf: [linked.get(reference) as Json, copy.allOf ?? []].flat() };
  };
  return asObject(link(body));
}
