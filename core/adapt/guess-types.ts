import { asArray, isObject, type JsonObject } from '../json/value.ts';
import { KEYWORDS } from '../schema/subset.ts';
import { allowedTypes, allowedValues, impliedTypes, typeNameOf } from '../schema/types.ts';
import type { Part } from './parts.ts';

/** The types to send for a schema that names none. */

/** These limit a container without saying what it holds, and authors put them on values of every type. */
const isOnlyLimit = (keyword: string, schema: JsonObject): boolean =>
  /^(?:required|uniqueItems|m(?:in|ax)(?:Items|Properties))$/.test(keyword) ||
  (/^additional(?:Items|Properties)$/.test(keyword) && typeof schema[keyword] === 'boolean');

const suggestsForm = ({ schema }: Part): boolean =>
  Object.keys(schema).some((keyword) => KEYWORDS.get(keyword)?.type && !isOnlyLimit(keyword, schema));

/** Fields written without `properties` around them. One that is called `items` or `format` then misleads. */
const hasStrayFields = ({ schema }: Part): boolean =>
  Object.entries(schema).some(([key, value]) => !KEYWORDS.has(key) && isObject(value) && value.type !== undefined);

const samplesIn = ({ schema }: Part) => [
  ...(schema.default === undefined || schema.default === null ? [] : [schema.default]),
  ...asArray(schema.examples),
];

const distinct = (types: readonly string[]): string[] =>
  [...new Set(types)].filter((type) => type !== 'integer' || !types.includes('number'));

/** The types of the values that the parts list, or else those that they name or suggest. */
export const typesMeantBy = (parts: Part[]): string[] =>
  distinct(allowedValues(parts)?.map(typeNameOf) ?? allowedTypes(parts) ?? impliedTypes(parts));

/** What its own keywords suggest, and what its arms and samples show. Empty if nothing gives the value a form. */
export function guessTypes(parts: Part[], maybe: Part[]): string[] {
  const own = impliedTypes(parts);
  if (!(own.length > 0 && parts.some(suggestsForm)) && !maybe.some(({ schema }) => schema.properties)) return [];
  return distinct([
    ...own,
    ...maybe.flatMap((part) => typesMeantBy([part])),
    ...parts.flatMap(samplesIn).map(typeNameOf),
    ...(parts.some(hasStrayFields) ? ['object'] : []),
  ]);
}
