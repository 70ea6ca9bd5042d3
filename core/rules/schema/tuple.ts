import { asArray, isObject, type Json, type JsonObject, numberOf, pick } from '../../json/value.ts';
import { closedObject, tupleKey } from '../../schema/rewrites.ts';
import { isDescriptive } from '../../schema/subset.ts';
import type { Site } from '../../schema/walk.ts';
import { observed } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { notSupported, reshape, withField } from './common.ts';

export const isTuple = (schema: JsonObject): boolean =>
  Array.isArray(schema.items) || Array.isArray(schema.prefixItems);

function asObjectOfItems({ schema, types }: Site): JsonObject {
  const listed = asArray(schema.prefixItems ?? schema.items);
  // A position that no value fits ends the list.
  const end = listed.indexOf(false);
  const members = end < 0 ? listed : listed.slice(0, end);
  const rest = end < 0 && (schema.prefixItems ? schema.items : schema.additionalItems);
  const properties = members.map((member, index): [string, Json] => [tupleKey(index), member]);
  const required = properties.slice(0, numberOf(schema.minItems)).map(([name]) => name);
  if (isObject(rest)) properties.push(['rest', { type: 'array', items: rest }]);
  const object = closedObject(properties, required);
  if (types.includes('null')) object.type = ['object', 'null'];
  return { ...object, ...pick(schema, (key) => isDescriptive(key) && key !== 'default' && key !== 'examples') };
}

export const tuple: SchemaRule = {
  name: 'tuple',
  severity: 'error',
  summary:
    'An array has one schema for all its items: neither `prefixItems` nor a list in `items`. The fix makes an object with a property for each position.',
  evidence: observed('2026-09-27'),
  example: withField({ type: 'array', items: [{ type: 'number' }, { type: 'string' }] }),
  keywords: ['items', 'prefixItems'],
  keyword(site, keyword, report) {
    if (!Array.isArray(site.schema[keyword]) || (keyword === 'items' && site.schema.prefixItems)) return;
    report({
      site,
      at: [keyword],
      mark: 'key',
      message: 'The API has no tuples. Use an object with a property for each position.',
      api:
        keyword === 'items'
          ? "Invalid schema: Array types must be specified with a single object schema for 'items'."
          : notSupported(site, keyword),
      fix: reshape(site, 'Make it an object', false, () => asObjectOfItems(site)),
    });
  },
};
