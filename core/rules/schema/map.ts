import { asObject, entriesOf, isObject, type Json, type JsonObject, keysOf, pick, setOwn } from '../../json/value.ts';
import { entryList, freeName } from '../../schema/rewrites.ts';
import { isDescriptive } from '../../schema/subset.ts';
import type { Site } from '../../schema/walk.ts';
import { observed } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { notSupported, reshape, withField } from './common.ts';

const holdsSchema = (value: Json | undefined): value is JsonObject => isObject(value) && keysOf(value).length > 0;

export const isMap = (schema: JsonObject): boolean =>
  holdsSchema(schema.additionalProperties) || isObject(schema.patternProperties);

function entriesFor(schema: JsonObject): JsonObject | undefined {
  const lists = entriesOf(asObject(schema.patternProperties)).map(([pattern, value]) =>
    entryList({ type: 'string', pattern }, value),
  );
  if (holdsSchema(schema.additionalProperties))
    lists.push(entryList({ type: 'string', ...asObject(schema.propertyNames) }, schema.additionalProperties));
  return lists.length > 1 ? { type: 'array', items: { anyOf: lists.map(({ items }) => items as Json) } } : lists[0];
}

function asEntries({ schema, types }: Site, staysObject: boolean): JsonObject {
  const list = entriesFor(schema);
  if (list && !staysObject) {
    const kept = pick(
      schema,
      (key) => (isDescriptive(key) && key !== 'default' && key !== 'examples') || /^m..Properties$/.test(key),
    );
    const renamed = Object.fromEntries(
      entriesOf(kept).map(([key, value]) => [key.replace(/Properties$/, 'Items'), value]),
    );
    return {
      ...list,
      type: types.length > 1 ? types.map((type) => (type === 'object' ? 'array' : type)) : 'array',
      ...renamed,
    };
  }
  const properties = asObject(schema.properties);
  const name = freeName('entries', (candidate) => Object.hasOwn(properties, candidate));
  if (list) setOwn(properties, name, list);
  return {
    ...pick(schema, (key) => key !== 'patternProperties' && key !== 'propertyNames'),
    properties,
    additionalProperties: false,
  };
}

export const map: SchemaRule = {
  name: 'map',
  severity: 'error',
  summary:
    'The API has no maps: neither a schema in `additionalProperties` nor `patternProperties`. The fix makes a list of `{key, value}` entries.',
  evidence: observed('2026-07-22', 'https://github.com/BerriAI/litellm/pull/34319'),
  example: withField({ type: 'object', additionalProperties: { type: 'integer' } }),
  keywords: ['additionalProperties', 'patternProperties'],
  keyword(site, keyword, report, { usage }) {
    const { schema } = site;
    const hasPatterns = isObject(schema.patternProperties);
    if (
      !isMap(schema) ||
      hasPatterns !== (keyword === 'patternProperties') ||
      (site.types.length > 0 && !site.types.includes('object'))
    )
      return;
    const staysObject = site.children.some((child) => child.isProperty) || (!site.parent && usage.use === 'tool');
    report({
      site,
      at: [keyword],
      mark: 'key',
      message: 'The API doesn’t support maps with arbitrary keys. Use a list of `{key, value}` entries.',
      api: hasPatterns
        ? notSupported(site, keyword)
        : "For 'object' type, 'additionalProperties: object' is not supported. Please set 'additionalProperties' to false",
      fix: reshape(
        site,
        staysObject ? 'Put the additional keys in a list of entries' : 'Make it a list of entries',
        false,
        () => asEntries(site, staysObject),
      ),
    });
  },
};
