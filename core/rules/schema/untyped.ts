import { brief } from '../../json/stringify.ts';
import { asObject, entriesOf, isScalar, type JsonObject, replaceEntries } from '../../json/value.ts';
import { jsonText } from '../../schema/rewrites.ts';
import { FORMATS } from '../../schema/subset.ts';
import { impliedTypes } from '../../schema/types.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import { INFERRED, observed } from '../evidence.ts';
import type { FindingDetails, Fix, SchemaRule } from '../rule.ts';
import { isFragment, withField } from './common.ts';
import { isWrapper } from './openai-wrapper.ts';

const TYPED_BY = ['type', 'enum', 'const', 'anyOf', 'oneOf', '$ref'];
const EMPTY = 'Empty schema ({}) that accepts any JSON value is not supported. Please specify a concrete type.';

const isTyped = ({ schema, children }: Site): boolean =>
  TYPED_BY.some((keyword) => schema[keyword] !== undefined) ||
  (schema.allOf !== undefined &&
    children.some((member) => member.keyword === 'allOf' && (isTyped(member) || !isFragment(member))));

/** The API echoes the schema as Python prints it. Only the top level is spelt out here. */
function typeIsMissing(schema: JsonObject): string {
  const python = (value: unknown): string =>
    value === null
      ? 'None'
      : typeof value === 'boolean'
        ? value
          ? 'True'
          : 'False'
        : isScalar(value)
          ? brief(value).replaceAll('"', "'")
          : '...';
  return `Invalid schema: Schema type is missing for schema: {${entriesOf(schema)
    .map(([key, value]) => `'${key}': ${python(value)}`)
    .join(', ')}}`;
}

function giveType(site: Site, document: SchemaDocument): Fix {
  const { schema } = site;
  const implied = impliedTypes([site, ...site.under('allOf')]);
  const type = implied[0] ?? (schema.format === undefined ? undefined : 'string');
  if (type)
    return {
      title: `Set \`type\` to \`${type}\``,
      // A format of the author's own, such as `positiveInteger`, need not be a string's.
      safe: implied.length === 1 && (schema.format === undefined || FORMATS.has(schema.format)),
      rewrite: () => replaceEntries(schema, [['type', type], ...entriesOf(schema)]),
    };
  const rewrite = (): void => {
    Object.assign(schema, jsonText(schema.description));
    document.replace(site, schema);
  };
  return { title: 'Send any value as a JSON string', safe: false, rewrite };
}

function never(site: Site): FindingDetails {
  const rewrite = (): void => void delete asObject(site.parent?.schema.properties)[site.name ?? ''];
  const isClosed = site.parent?.schema.additionalProperties === false;
  return {
    site,
    severity: 'warning',
    evidence: INFERRED,
    message: 'No value fits `false`, and the API may reject it. Remove it.',
    fix: site.isProperty ? { title: 'Remove the property', safe: isClosed && site.isOptional, rewrite } : undefined,
  };
}

export const untyped: SchemaRule = {
  name: 'untyped',
  severity: 'error',
  summary:
    'Every schema needs a `type`, an `enum`, a `const`, a union or a reference, even one that lists `properties`. `{}` and `true` are rejected, except for `items: {}`.',
  evidence: observed('2026-10-18'),
  example: withField({ description: 'Anything' }),
  site(site, report, document) {
    if (site.types.length > 0 || site.reference !== undefined || isTyped(site) || isFragment(site)) return;
    if (!site.parent && (document.usage.use === 'tool' || isWrapper(site.schema))) return;
    const isEmpty = site.keys.length === 0;
    if (isEmpty && site.keyword === 'additionalProperties') return;
    if (
      isEmpty &&
      site.keyword === 'items' &&
      site.name === undefined &&
      (site.value !== false || site.parent?.schema.prefixItems)
    )
      return;
    if (site.value === false) return report(never(site));
    const fix = giveType(site, document);
    report({
      site,
      message: fix.safe
        ? 'This schema has no `type`, and the API does not infer one. Add it.'
        : 'The API has no “any value”. Give this schema a `type`.',
      api:
        site.value === true && site.isProperty
          ? "For 'object' type, property 'properties' is not supported"
          : isEmpty
            ? EMPTY
            : typeIsMissing(site.schema),
      fix,
    });
  },
};
