import { expect, test } from 'vitest';
import { readJson } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { LIMITS } from '../limits.ts';
import { createValidityTest } from '../schema/validate/validate.ts';
import { checkSchema } from './check-text.ts';
import { fixAll, fixAllFilter } from './fix.ts';
import { field, object, string } from './testing.ts';

const integer = { type: 'integer' };
const afterFixAll = (schema, unsafe = false) =>
  fixAll(stringify(schema), { kind: 'schema' }, fixAllFilter(unsafe)).text;

test.each([
  [{ oneOf: [{ type: ['string', 'null'] }, integer], nullable: true }, [null, 'x', 1.5]],
  [{ ...string, allOf: [{ ...string, format: 'date' }], nullable: true }, [null, '2027-01-02', 'x']],
  [{ ...string, anyOf: [{ const: 'x' }, { const: 'y' }], nullable: true }, [null, 'x', 'z']],
  [{ type: 'object', properties: { b: string }, minProperties: 2 }, [{ b: 'x', c: 1 }]],
  [{ type: 'object', properties: { b: string }, dependentRequired: { b: ['c'] } }, [{ b: 'x', c: 1 }]],
  [
    { allOf: [{ type: 'object', properties: { b: string }, if: { required: ['b'] } }, { then: { required: ['c'] } }] },
    [{ b: 'x' }],
  ],
  [
    {
      type: 'array',
      allOf: [
        { prefixItems: [{}], description: 'x' },
        { items: integer, description: 'y' },
      ],
    },
    [['x'], [1]],
  ],
])('the safe fixes of %j keep its verdicts', (property, values) => {
  const [before, after] = [field(property), readJson(afterFixAll(field(property)))].map((each) =>
    createValidityTest(each),
  );
  expect(values.map((a) => after({ a }))).toEqual(values.map((a) => before({ a })));
});

test('references into OpenAPI’s `components` are led to `$defs`, those between components too', () => {
  const schemas = { Pet: object({ owner: { $ref: '#/components/schemas/Owner' } }), Owner: object({ name: string }) };
  const fixed = afterFixAll(field({ $ref: '#/components/schemas/Pet' }, { components: { schemas } }));
  expect(checkSchema(fixed)).toMatchObject([{ pointer: '/components', fix: { safe: false } }]);
  expect(readJson(fixed).$defs).toEqual({ Pet: object({ owner: { $ref: '#/$defs/Owner' } }), Owner: schemas.Owner });
});

const doubling = (beside) => {
  const next = (level) => ({ allOf: [{ $ref: `#/$defs/L${level + 1}` }, beside] });
  const levels = Array.from({ length: 41 }, (_, n) => [
    `L${n}`,
    object(n < 40 ? { a: next(n), b: next(n) } : { a: string }),
  ]);
  return field(next(-1), { $defs: Object.fromEntries(levels) });
};

test('described references that double at each of 40 levels stay shared', () => {
  const schema = doubling({ description: 'Next' });
  expect(afterFixAll(schema).length).toBeLessThan(stringify(schema).length * 1.2);
});

test('merges that double at each of 40 levels stop short of the limit', () => {
  expect(afterFixAll(doubling({ required: ['a'] }), true).length).toBeLessThanOrEqual(LIMITS.schemaBytes);
});

const typed = ([object, array, string, integer]) => ({
  type: object,
  properties: {
    tags: { type: array, items: { type: string, pattern: '^a$' }, minItems: 1 },
    age: { type: integer, minimum: 18 },
    either: {
      type: object,
      properties: { a: { type: string } },
      anyOf: [{ type: 'object', required: ['a'] }, { type: object }],
    },
    both: {
      allOf: [
        { type: string, description: 'x' },
        { type: 'string', description: 'y' },
      ],
    },
  },
  required: ['age'],
});

test.each([[['OBJECT', 'ARRAY', 'STRING', 'INTEGER']], [['dict', 'list', 'str', 'int']]])(
  'with the types %j a Fix all gives what it gives for the standard names',
  (names) => {
    for (const unsafe of [false, true])
      expect(afterFixAll(typed(names), unsafe)).toBe(
        afterFixAll(typed(['object', 'array', 'string', 'integer']), unsafe),
      );
  },
);

test('beside a type that is not known, a safe Fix all takes nothing away', () => {
  const schema = typed(['record', 'vector', 'varchar', 'bigint']);
  expect(readJson(afterFixAll(schema))).toEqual(schema);
});

test('a safe Fix all merges no malformed keyword away', () => {
  const members = [{ type: 'object', properties: { a: string, b: string }, required: 'a, b' }, { required: ['a'] }];
  expect(afterFixAll(field({ allOf: members }))).toContain('"a, b"');
});

test.each([
  { ...string, 'x-nullable': true },
  { ...string, nullable: 'true' },
  { allOf: [{ $ref: '#/$defs/A' }, { nullable: true }] },
  { anyOf: [string, { nullable: true }] },
])('a full Fix all of %j allows null and a string, and leaves no problem', (property) => {
  const fixed = afterFixAll(field(property, { $defs: { A: string } }), true);
  const isValid = createValidityTest(readJson(fixed));
  expect([null, 'x', 1].map((a) => isValid({ a }))).toEqual([true, true, false]);
  expect(checkSchema(fixed).filter(({ severity }) => severity !== 'hint')).toEqual([]);
});
