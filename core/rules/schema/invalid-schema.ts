import { brief } from '../../json/stringify.ts';
import { asArray, entriesOf, isObject, type Json, numberOf, setOwn } from '../../json/value.ts';
import { spellerOf } from '../../schema/spelling.ts';
import { isTypeName, TYPES } from '../../schema/subset.ts';
import { HOLDERS, type Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import { observed } from '../evidence.ts';
import type { Fix, SchemaRule } from '../rule.ts';
import { withField } from './common.ts';

type Expectation = [wanted: string, test: (value: Json | undefined) => boolean];

const isSchema = (value: unknown): boolean => isObject(value) || typeof value === 'boolean';
const isSetOf = (test: (item: unknown) => boolean) => (value: unknown) =>
  Array.isArray(value) && value.every(test) && new Set(value).size === value.length;
const isNameList = isSetOf((item) => typeof item === 'string');
const isSchemaList = (value: unknown): boolean => Array.isArray(value) && value.length > 0 && value.every(isSchema);
const each = (names: string, expectation: Expectation): [string, Expectation][] =>
  names.split(' ').map((name) => [name, expectation]);

const EXPECTED = new Map<string, Expectation>([
  ...[...HOLDERS].flatMap(([name, { holds }]) =>
    each(name, holds === 'named' ? ['an object', isObject] : ['a schema', isSchema]),
  ),
  ...each('items', ['a schema', (value) => isSchema(value) || Array.isArray(value)]),
  ...each('anyOf oneOf allOf prefixItems', ['a list of one or more schemas', isSchemaList]),
  ...each('type', [
    `one of ${TYPES.join(', ')}, or a list of them`,
    (value) => isTypeName(value) || (isSetOf(isTypeName)(value) && asArray(value).length > 0),
  ]),
  ...each('required', ['a list of property names, each given once', isNameList]),
  ...each('enum examples', ['a list', Array.isArray]),
  ...each('title description format pattern $ref $id $schema $comment $anchor', [
    'a string',
    (value) => typeof value === 'string',
  ]),
  ...each('uniqueItems deprecated readOnly writeOnly', ['true or false', (value) => typeof value === 'boolean']),
  ...each('minimum maximum exclusiveMinimum exclusiveMaximum', ['a number', (value) => numberOf(value) !== undefined]),
  ...each('multipleOf', ['a number above 0', (value) => (numberOf(value) ?? 0) > 0]),
  ...each('minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains', [
    'a whole number, 0 or more',
    (value) => Number.isInteger(numberOf(value)) && (numberOf(value) ?? 0) >= 0,
  ]),
]);

/** Other rules leave a malformed keyword to this one, so that it gives one finding. */
export const isWellFormed = ({ schema }: Site, keyword: string): boolean =>
  EXPECTED.get(keyword)?.[1](schema[keyword]) ?? true;

const TYPE_SPELLINGS: Record<string, string> = {
  str: 'string',
  text: 'string',
  int: 'integer',
  long: 'integer',
  float: 'number',
  double: 'number',
  bool: 'boolean',
  list: 'array',
  dict: 'object',
  none: 'null',
};

const typeMeant = spellerOf(TYPES);

function repair(site: Site, keyword: string): Fix | undefined {
  const { schema, parent, name } = site;
  const value = schema[keyword];
  const setTo = (fixed: Json, safe = true): Fix => ({
    title: `Change it to \`${brief(fixed, 40)}\``,
    safe,
    rewrite: () => void Object.assign(schema, { [keyword]: fixed }),
  });
  if (keyword === 'required' && typeof value === 'boolean') {
    const lift = value && site.isProperty && parent;
    const rewrite = (): void => {
      delete schema.required;
      if (!lift) return;
      const names = asArray(lift.schema.required);
      if (!names.includes(name as string)) names.push(name as string);
      lift.schema.required = names;
    };
    return { title: lift ? 'List it in the parent’s `required`' : 'Remove `required`', safe: true, rewrite };
  }
  if (typeof value === 'boolean' && keyword.startsWith('exclusiveM')) {
    const bound = keyword.replace('exclusiveM', 'm');
    const rewrite = (): void => {
      if (value && schema[bound] !== undefined) schema[keyword] = schema[bound];
      delete schema[schema[keyword] === value ? keyword : bound];
    };
    return { title: 'Write it as in draft 2020-12', safe: true, rewrite };
  }
  if (typeof value === 'string' && value.includes(',') && (keyword === 'enum' || keyword === 'required'))
    return setTo([...new Set(value.split(',').map((item) => item.trim()))], false);
  const spelt = (type: Json): Json =>
    typeof type === 'string' || type === null
      ? (TYPE_SPELLINGS[String(type).toLowerCase()] ?? String(type).toLowerCase())
      : type;
  const candidates: (Json | undefined)[] = [
    keyword === 'type' && value !== undefined
      ? Array.isArray(value)
        ? [...new Set(value.map(spelt))]
        : spelt(value)
      : undefined,
    keyword === 'required' && Array.isArray(value) ? [...new Set(value)] : undefined,
    value === 'true' || value === 'false' ? value === 'true' : undefined,
    typeof value === 'string' && /^-?\d{1,15}(\.\d+)?$/.test(value) ? Number(value) : undefined,
    typeof value === 'string' ? [value] : undefined,
  ];
  const fixed = candidates.find((candidate) => candidate !== undefined && EXPECTED.get(keyword)?.[1](candidate));
  if (fixed !== undefined) return setTo(fixed, value !== null);
  const guess = keyword === 'type' && typeof value === 'string' && typeMeant(value);
  return guess ? setTo(guess, false) : undefined;
}

function apiWords({ usage }: SchemaDocument, value: Json | undefined): string {
  if (usage.use === 'tool')
    return 'input_schema: JSON schema is invalid. It must match JSON Schema draft 2020-12 (https://json-schema.org/draft/2020-12).';
  const repeats = Array.isArray(value) && new Set(value).size < value.length;
  const shown = brief(value).replaceAll('"', "'");
  return `Invalid JSON Schema in output format: ${shown} ${repeats ? 'has non-unique elements' : 'is not valid under any of the given schemas'}`;
}

export const invalidSchema: SchemaRule = {
  name: 'invalid-schema',
  severity: 'error',
  summary:
    'A keyword has a value that JSON Schema 2020-12 does not allow, such as an unknown type name or `required: true`. This holds for every tool, strict or not.',
  evidence: observed('2026-09-04', 'https://github.com/home-assistant/core/issues/181282'),
  example: withField({ type: 'text' }),
  everywhere: true,
  keywords: [...EXPECTED.keys()],
  document(document, report) {
    if (isSchema(document.root) || document.usage.use === 'tool') return;
    report({ message: 'A schema must be a JSON object, such as `{"type": "object", …}`.' });
  },
  keyword(site, keyword, report, document) {
    const value = site.schema[keyword];
    // Most keywords of most schemas are these.
    if (typeof value === 'string' && (keyword === 'description' || keyword === '$ref')) return;
    if (!EXPECTED.get(keyword)?.[1](value)) {
      const message = `\`${keyword}\` must be ${EXPECTED.get(keyword)?.[0]}, not \`${brief(value, 40)}\`.`;
      report({ site, at: [keyword], message, api: apiWords(document, value), fix: repair(site, keyword) });
    } else if (isObject(value) && keyword !== 'dependencies' && HOLDERS.get(keyword)?.holds === 'named') {
      if (Object.values(value).every(isSchema)) return;
      for (const [name, member] of entriesOf(value).filter(([, held]) => !isSchema(held))) {
        const misplaced =
          EXPECTED.has(name) && !isTypeName(member)
            ? ` If \`${name}\` is meant as a keyword, move it out of \`${keyword}\`.`
            : '';
        const rewrite = (): void => setOwn(value, name, { type: member });
        report({
          site,
          at: [keyword, name],
          message: `\`${name}\` must be a schema, such as \`{"type": "string"}\`, not \`${brief(member, 40)}\`.${misplaced}`,
          api: apiWords(document, member),
          fix:
            isTypeName(member) && name !== 'type'
              ? { title: `Change it to \`{"type": "${member}"}\``, safe: true, rewrite }
              : undefined,
        });
      }
    }
  },
};
