import Ajv2020 from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { readJson } from '../../../../core/json/parse.ts';
import { stringify } from '../../../../core/json/stringify.ts';
import { keysOf } from '../../../../core/json/value.ts';
import { withConstraints } from '../../../../core/schema/description.ts';
import { SampleTooLarge, sampleValue } from './sample.ts';
import { DISHES, FOODS, TAGS } from './vocabulary.ts';

const ajv = addFormats(new Ajv2020({ strict: false, multipleOfPrecision: 8 }));
const SEEDS = [...Array(12).keys()];
const text = (more) => ({ type: 'string', ...more });
const list = (items, more) => ({ type: 'array', items, ...more });
const record = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required });
const chain = (link) => {
  const $defs = { 40: text() };
  for (let level = 0; level < 40; level++) $defs[level] = link({ $ref: `#/$defs/${level + 1}` });
  return { $ref: '#/$defs/0', $defs };
};

test.each([
  ...'date-time time date duration email hostname uri ipv4 ipv6 uuid'.split(' ').map((format) => text({ format })),
  text({ format: 'email', maxLength: 12 }),
  text({ format: 'email', pattern: '@corp\\.test$' }),
  text({ format: 'uri', minLength: 80 }),
  text({ format: 'date', pattern: '^19' }),
  text({ format: 'date-time', pattern: '^\\d{4}-\\d{2}-\\d{2}T\\d{2}:\\d{2}:\\d{2}\\.\\d{3}Z$' }),
  text({ minLength: 300, maxLength: 300 }),
  text({ maxLength: 0 }),
  text({ pattern: '^[A-Z]{3}-\\d{4}(x|yz)?$' }),
  text({ pattern: '^(ab)+\\d*$', minLength: 41, maxLength: 41 }),
  text({ pattern: '^\\d', minLength: 30 }),
  text({ pattern: '^[\\u4e00-\\u9fff]+\\p{Script=Greek}[😀-😎]$' }),
  text({ pattern: '^(?=.*[A-Z])(?=.*\\d)\\w{8,}$' }),
  text({ pattern: '^(\\d+)-\\1$' }),
  { type: 'integer', exclusiveMinimum: 1000, exclusiveMaximum: 1002 },
  { type: 'integer', maximum: -5, multipleOf: 7 },
  { type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 0.001 },
  { type: 'number', multipleOf: 0.05, minimum: 100 },
  { allOf: [{ enum: ['a', 'b', 1] }, { enum: [1, 'b'] }, text()] },
  { allOf: [record({ a: { type: 'number' } }), record({ a: { type: 'integer', minimum: 90 }, b: text() })] },
  { oneOf: [record({ a: text(), b: text() }, ['a']), record({ a: text(), b: text() }, ['b'])] },
  { ...record({ a: { const: 1 } }), if: record({ a: { const: 1 } }), then: record({ b: { const: 2 } }) },
  {
    type: 'object',
    patternProperties: { '^x-\\d$': { type: 'integer' } },
    additionalProperties: false,
    minProperties: 3,
  },
  list({ enum: [1, 2, 3, 4] }, { minItems: 4, uniqueItems: true }),
  list(text(), { minItems: 30, uniqueItems: true }),
  list({ type: 'integer' }, { minItems: 100, uniqueItems: true }),
  list(false, { prefixItems: [text(), { type: 'null' }], minItems: 2 }),
  list({ type: 'integer' }, { contains: { const: -1 }, maxItems: 2 }),
  record({ children: list({ $ref: '#' }) }),
  record({ next: { anyOf: [{ $ref: '#' }, { type: 'null' }] } }),
  { ...record({ next: { $ref: '#' } }), nullable: true },
  { anyOf: [record({ left: { $ref: '#' }, right: { $ref: '#' } }), record({ value: text() })] },
])('samples of %j are valid', (schema) => {
  const validate = ajv.compile(schema);
  expect(SEEDS.map((seed) => sampleValue(schema, seed)).filter((value) => !validate(value))).toEqual([]);
});

test.each([
  ['firstName', text(), /^[A-Z][a-z]+$/],
  ['due_date', text(), /^\d{4}-\d\d-\d\d$/],
  ['customer_phone', text(), /^\+1-206-555-01\d\d$/],
  ['website', text(), /^https:\/\/example\.com\//],
  ['summary', text(), /^[A-Z].{30,}\.$/],
  ['x', text({ description: 'Email of the sender' }), /@example\.com$/],
  ['confidence', { type: 'number' }, /^0\.\d\d?$/],
  ['rating', { type: ['null', 'integer'] }, /^[345]$/],
  ['age', { anyOf: [{ type: 'null' }, { type: 'integer' }] }, /^[2-6]\d$/],
])('%s looks the part', (name, schema, look) => {
  for (const seed of SEEDS) expect(String(sampleValue(record({ [name]: schema }), seed)[name])).toMatch(look);
});

test('people in a list differ, and each has a matching email', () => {
  for (const seed of SEEDS) {
    const people = sampleValue(list(record({ email: text({ format: 'email' }), name: text() })), seed);
    expect([2, 3]).toContain(people.length);
    expect(new Set(people.map(({ name }) => name)).size).toBe(people.length);
    for (const { name, email } of people) expect(email).toBe(`${name.toLowerCase().replace(' ', '.')}@example.com`);
  }
});

test('the seed decides the sample', () => {
  const schema = record({ name: text(), id: text() });
  expect(sampleValue(schema, 1)).toEqual(sampleValue(schema, 1));
  expect(sampleValue(schema, 1)).not.toEqual(sampleValue(schema, 2));
});

test('keys come in schema order', () => {
  const schema = readJson('{"properties":{"b":{},"2":{},"__proto__":{},"1":{}},"required":["1"]}');
  expect(keysOf(sampleValue(schema, 1))).toEqual(['b', '2', '__proto__', '1']);
});

test('constraints in a description count as keywords', () => {
  const moved = (schema, constraints) => ({ ...schema, description: withConstraints('Some words.', constraints) });
  const json = { contentMediaType: 'application/json' };
  const schema = record({
    few: moved(list(moved({ type: 'integer' }, { minimum: 500, maximum: 500 })), { minItems: 4 }),
    shaped: moved(text(), { ...json, contentSchema: record({ a: { const: 1 } }) }),
    free: moved(text(), json),
  });
  const { few, shaped, free } = sampleValue(schema, 1);
  expect([few, shaped]).toEqual([[500, 500, 500, 500], '{"a":1}']);
  expect(JSON.parse(free)).toHaveProperty('status');
});

test.each([
  ['optional members', chain((ref) => record({ a: ref, b: ref }, []))],
  [
    'nullable members',
    chain((ref) => record({ a: { anyOf: [ref, { type: 'null' }] }, b: { anyOf: [ref, { type: 'null' }] } })),
  ],
  ['lists', chain((ref) => list(ref, { minItems: 1 }))],
  ['allOf', chain((ref) => ({ allOf: [ref, { ...ref }] }))],
  ['anyOf', chain((ref) => ({ anyOf: [ref, { ...ref }] }))],
  ['a schema that nothing fits', { ...chain((ref) => record({ a: ref })), allOf: [{ not: {} }] }],
  ['patterns that backtrack', list(text({ pattern: '^(a+)+(b+)+\\1(?=x)0$' }), { minItems: 50 })],
  ['a huge optional string', record({ a: text({ minLength: 1e9 }) }, [])],
])('the sample stays small with %s', (_, schema) => {
  expect(stringify(sampleValue(schema, 1)).length).toBeLessThan(20_000);
});

test.each([
  chain((ref) => record({ a: ref, b: ref })),
  record({ self: { $ref: '#' } }),
  list(text(), { minItems: 1e9 }),
  text({ minLength: 1e9 }),
  text({ pattern: '^((a{999}){999}){999}$' }),
  { type: 'object', minProperties: 1e9 },
])('a huge smallest value is refused (%#)', (schema) => {
  expect(() => sampleValue(schema, 1)).toThrow(SampleTooLarge);
});

test.each([
  ['grams', 'Ingredients, in grams', FOODS],
  ['scores', undefined, TAGS],
])('the keys of the map %s are words that suit it, also as a list of entries', (name, title, words) => {
  const map = { title, type: 'object', additionalProperties: { type: 'integer' } };
  const entries = list(record({ key: text(), value: { type: 'integer' } }), { title });
  for (const seed of SEEDS) {
    const keys = keysOf(sampleValue(record({ [name]: map }), seed)[name]);
    const entryKeys = sampleValue(record({ [name]: entries }), seed)[name].map(({ key }) => key);
    expect([keys.length, entryKeys.length > 1]).toEqual([2, true]);
    expect(words).toEqual(expect.arrayContaining([...keys, ...entryKeys]));
  }
});

test('the title of a recipe is a dish', () => {
  expect(DISHES).toContain(sampleValue(record({ title: text(), servings: { type: 'integer' } }), 1).title);
});
