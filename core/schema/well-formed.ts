import { isInteger } from '../json/numbers.ts';
import { asArray, isObject, type Json, numberOf } from '../json/value.ts';
import { isTypeName, TYPES } from './subset.ts';
import { HOLDERS } from './walk.ts';

/** What JSON Schema allows as each keyword's value. */

type Expectation = [wanted: string, test: (value: Json | undefined) => boolean];

export const isSchema = (value: unknown): boolean => isObject(value) || typeof value === 'boolean';
const isSetOf = (test: (item: unknown) => boolean) => (value: unknown) =>
  Array.isArray(value) && value.every(test) && (value.length < 2 || new Set(value).size === value.length);
const isNameList = isSetOf((item) => typeof item === 'string');
const isSchemaList = (value: unknown): boolean => Array.isArray(value) && value.length > 0 && value.every(isSchema);
const each = (names: string, expectation: Expectation): [string, Expectation][] =>
  names.split(' ').map((name) => [name, expectation]);

export const EXPECTED = new Map<string, Expectation>([
  ...[...HOLDERS].flatMap(([name, { holds }]) =>
    each(name, holds === 'named' ? ['an object', isObject] : ['a schema', isSchema]),
  ),
  ...each('items', ['a schema', (value) => isSchema(value) || (Array.isArray(value) && value.every(isSchema))]),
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
    (value) => isInteger(value) && (numberOf(value) ?? 0) >= 0,
  ]),
]);

export const fits = (keyword: string, value: Json | undefined): boolean => EXPECTED.get(keyword)?.[1](value) ?? true;
