import {
  asArray,
  asObject,
  asString,
  entriesOf,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  objectFrom,
} from '../json/value.ts';
import { referencePath } from '../schema/references.ts';
import { listedValues } from '../schema/types.ts';

type Follow = (reference: string) => Json | undefined;

const MAX_PARTS = 100;

/** A schema, and all that it inherits through `$ref` and `allOf`. */
function partsOf(schema: Json | undefined, follow: Follow): JsonObject[] {
  const parts = new Set([asObject(schema)]);
  for (const { $ref, allOf } of parts) {
    if (parts.size > MAX_PARTS) break;
    for (const part of [typeof $ref === 'string' && follow($ref), ...asArray(allOf)])
      if (isObject(part)) parts.add(part);
  }
  return [...parts];
}

/** A mapping may give a whole reference or a bare name. */
const nameOf = (reference: string): string => referencePath(reference).at(-1) ?? reference;

/** The values that choose a branch, unless the branch already takes no others. */
function tagsOf(name: string, { propertyName, mapping }: JsonObject, parts: JsonObject[], follow: Follow): Json[] {
  const mapped = entriesOf(asObject(mapping)).flatMap(([tag, to]) => (nameOf(String(to)) === name ? tag : []));
  const lists = parts
    .flatMap(({ properties }) => partsOf(getOwn(asObject(properties), String(propertyName)), follow))
    .map(listedValues)
    .filter((values) => values !== undefined);
  const spellings = mapped.length > 0 ? mapped : [name];
  if (lists.length === 0) return spellings;
  const allowed = lists.reduce((a, b) => a.filter((value) => b.includes(value)));
  const isTag = (value: Json): boolean =>
    mapped.length > 0 ? mapped.includes(String(value)) : String(value).toLowerCase() === name.toLowerCase();
  return allowed.every(isTag) ? [] : allowed.filter(isTag);
}

/**
 * JSON Schema ignores OpenAPI's `discriminator`, so branches that inherit their tag from one base would all fit the same
 * value. Each is given the tags that choose it. Returns the names of the branches that changed.
 */
export function tagBranches(union: JsonObject, follow: Follow): string[] {
  const branches = asArray(union.oneOf ?? union.anyOf);
  return branches.flatMap((branch, index) => {
    const reference = asString(asObject(branch).$ref);
    if (reference === undefined) return [];
    const parts = partsOf(branch, follow);
    // A discriminator on a union inside the branch belongs to that union, so it is ignored here.
    const holders = [union, ...parts.slice(2).filter(({ oneOf, anyOf }) => !oneOf && !anyOf)];
    const discriminator = asObject(holders.find((holder) => isObject(holder.discriminator))?.discriminator);
    const key = asString(discriminator.propertyName);
    const name = nameOf(reference);
    const isMapped = Object.values(asObject(discriminator.mapping)).some((to) => nameOf(String(to)) === name);
    const isUnion = parts.some(({ oneOf, anyOf }) => oneOf || anyOf);
    const isPlainUnion = !union.discriminator && branches.length < 2;
    if (key === undefined || (isUnion && !isMapped) || isPlainUnion) return [];
    const tags = tagsOf(name, discriminator, parts, follow);
    if (tags.length === 0) return [];
    branches[index] = { allOf: [branch, { properties: objectFrom([[key, { enum: tags }]]), required: [key] }] };
    return name;
  });
}
