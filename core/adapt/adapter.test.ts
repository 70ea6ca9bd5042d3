import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sampleValue } from '../../server/upstreams/simulator/values/sample.ts';
import { readJson } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { checkSchema } from '../rules/check-text.ts';
import { field, object, string } from '../rules/testing.ts';
import { adaptAll } from './adapt.ts';
import { adaptSchema } from './adapter.ts';
import { anySchema, integer, isValidOutside, many, map } from './testing.ts';

const tree = {
  type: 'object',
  properties: { n: integer, kids: { type: 'array', items: { $ref: '#' } } },
  required: ['n'],
};
const ruling = {
  type: 'object',
  properties: { reason: string, decision: { enum: ['allow', 'deny'] } },
  required: ['decision'],
};
const decimal = { anyOf: [{ type: 'number', minimum: 0 }, string] };
const nullable = { type: ['string', 'null'] };
const refusals = (schema, use) =>
  checkSchema(stringify(schema), { use }).filter(
    ({ severity, rule }) => severity === 'error' || rule.endsWith('-limit'),
  );

describe.each([
  ['a constraint', { type: 'integer', minimum: 1 }, 3, 3],
  ['a map', map(integer), { a: 1 }, [{ key: 'a', value: 1 }]],
  [
    'further properties',
    { ...map(integer), properties: { a: string } },
    { a: 'x', b: 2 },
    { a: 'x', other_properties: [{ key: 'b', value: 2 }] },
  ],
  [
    'a tuple',
    { type: 'array', prefixItems: [string, integer], items: string },
    ['a', 1, 'b'],
    { item_1: 'a', item_2: 1, rest: ['b'] },
  ],
  ['a tuple that a position ends', { prefixItems: [true, false] }, [1], { item_1: '1' }],
  ['an older tuple that a position ends', { items: [integer, { not: {} }, string] }, [1], { item_1: 1 }],
  ['a tuple that its first position ends', { prefixItems: [false] }, [], []],
  ['an explanation that is left out', ruling, { decision: 'deny' }, { reason: null, decision: 'deny' }],
  ['an explanation that is given', ruling, { reason: 'x', decision: 'deny' }, { reason: 'x', decision: 'deny' }],
  [
    'a dynamic reference that the root overrides',
    {
      $ref: 'list',
      $defs: {
        item: { $dynamicAnchor: 'item', ...integer },
        list: { $id: 'list', items: { $dynamicRef: '#item' }, $defs: { item: { $dynamicAnchor: 'item', ...string } } },
      },
    },
    [1],
    [1],
  ],
  ['any value', field({}), { a: { b: [1] } }, { a: '{"b":[1]}' }],
  ['a nullable enum', field({ type: 'string', enum: ['x'], nullable: true }), { a: null }, { a: null }],
  [
    'allOf',
    {
      allOf: [{ $ref: '#/definitions/A' }, { properties: { b: integer } }],
      definitions: { A: { properties: { a: string } } },
    },
    { a: 'x', b: 1 },
    { a: 'x', b: 1 },
  ],
  [
    'a conditional',
    { properties: { a: string }, if: { required: ['a'] }, then: { properties: { b: integer } } },
    { a: 'x', b: 1 },
    { a: 'x', b: 1 },
  ],
  [
    'a name that only a branch requires',
    { properties: { a: string }, anyOf: [{ required: ['a'] }, { required: ['b'] }] },
    { b: 1 },
    { b: '1' },
  ],
  [
    'a name that only a dependency requires',
    { properties: { a: string }, dependentRequired: { a: ['b'] } },
    { a: 'x', b: 1 },
    { a: 'x', b: '1' },
  ],
  [
    'a reference to a property',
    object({ a: map(string), b: { $ref: '#/properties/a' } }),
    { a: {}, b: {} },
    { a: [], b: [] },
  ],
  ['branches that look alike', { oneOf: [map(string), { type: 'array', items: string }] }, {}, { option_1: [] }],
  ['the other of those branches', { oneOf: [map(string), { type: 'array', items: string }] }, [], []],
  [
    'tagged branches',
    { oneOf: [object({ k: { const: 1 }, v: {} }), object({ k: { const: 2 }, v: string })] },
    { k: 2, v: '1' },
    { k: 2, v: '1' },
  ],
  [
    'a recursion',
    tree,
    { n: 1, kids: [{ n: 2, kids: [{ n: 3, kids: [{ n: 4 }] }] }] },
    { n: 1, kids: [{ n: 2, kids: [{ n: 3, kids: ['{"n":4}'] }] }] },
  ],
  [
    'a crowded object',
    { properties: many(14, { type: ['string', 'null'] }) },
    { p1: null, p13: 'x' },
    { p0: [], p1: [null], p13: 'x' },
  ],
])('%s', (_, original, value, written) => {
  test('is written as expected', () => expect(adaptSchema(original).encode(value)).toEqual(written));

  test.each(['output', 'tool'])('goes there and back as %s', (use) => {
    const { schema, encode, restore, validate, changes } = adaptSchema(original, { use });
    expect(refusals(schema, use)).toEqual([]);
    expect(isValidOutside(schema, encode(value))).toBe(true);
    expect(restore(encode(value))).toEqual(value);
    expect(validate(value)).toEqual([]);
    expect(changes).not.toEqual([]);
  });
});

test.each([
  ['reason', string, { anyOf: [string, { type: 'null' }] }, true],
  ['reason', { ...nullable, default: null }, { ...nullable, default: null }, true],
  ['reason', nullable, expect.objectContaining({ type: 'array', items: nullable }), true],
  ['nickname', string, string, false],
])('the optional %s, as %j, keeps its place before a verdict', (name, given, sent, isRequired) => {
  const { schema } = adaptSchema({ properties: { [name]: given, ok: { type: 'boolean' } }, required: ['ok'] });
  expect(Object.keys(schema.properties)).toEqual([name, 'ok']);
  expect(schema.properties[name]).toEqual(sent);
  expect(schema.required.includes(name)).toBe(isRequired);
});

test('an explanation costs no union where none is left', () => {
  const group = object(many(8, nullable));
  const { schema } = adaptSchema({
    ...ruling,
    properties: { ...ruling.properties, a: group, b: structuredClone(group) },
  });
  expect(refusals(schema)).toEqual([]);
  expect(schema.required).toContain('reason');
});

test.each([
  ['a crowded object', object({ ...many(12, nullable), total: decimal }, { required: ['total'] })],
  ['a crowded object of required fields', object({ ...many(12, nullable), total: decimal })],
  [
    'the limit on unions',
    object({ a: object(many(8, { ...nullable })), b: object(many(8, { ...nullable })), total: decimal }),
  ],
])('in %s a union of two types is the last to become lists', (_, original) => {
  const { schema, changes } = adaptSchema(JSON.parse(JSON.stringify(original)));
  expect(schema.properties.total.anyOf.map(({ type }) => type)).toEqual(['number', 'string']);
  const boxed = changes.filter(({ message }) => message.startsWith('To stay within'));
  expect(boxed).toMatchObject([{ enforcedBy: 'check' }]);
});

test.each([
  ['lists for branches', object(many(20, decimal))],
  ['lists for null', object(many(20, nullable))],
  ['lists for absence', { properties: many(30, { ...integer, minimum: 5 }) }],
  ['a required explanation', ruling],
  ['a map', { ...map(decimal), required: ['x', 'y'], minProperties: 5, maxProperties: 5 }],
  ['a map of one', { ...map(integer), maxProperties: 1 }],
  ['a tuple', { prefixItems: [string, integer, decimal], items: integer }],
  ['free values', object({ a: {}, b: { type: 'object', required: ['x'] } })],
  ['a recursion', tree],
])('samples of %s restore to valid answers', (_, original) => {
  const { schema, restore, validate } = adaptSchema(JSON.parse(JSON.stringify(original)));
  for (let seed = 0; seed < 20; seed++) expect(validate(restore(sampleValue(schema, seed)))).toEqual([]);
});

test('a schema that fits comes out unchanged', () => {
  const schema = object(
    { b: { ...string, pattern: '^a+$' }, a: { allOf: [string, { enum: ['x'] }] } },
    { required: ['a'], $schema: 'x' },
  );
  expect(adaptSchema(schema)).toMatchObject({ schema, changes: [] });
});

test.each([
  [
    'the names that a map’s keys may have',
    { ...map(integer), propertyNames: { $ref: '#/$defs/K' }, $defs: { K: { enum: ['x', 'y'] } } },
    '{"type":"string","enum":["x","y"]}',
  ],
  [
    'a union’s description, where null joins it',
    field({ description: 'Told', oneOf: [string, integer], nullable: true }),
    'Told',
  ],
  [
    'a nested union’s description',
    field({ anyOf: [{ description: 'Told', anyOf: [string, integer] }, { type: 'null' }] }),
    'Told',
  ],
  ['only the branch that a value can take', field({ anyOf: [{ not: {} }, string] }), '"a":{"type":"string"}'],
])('the model gets %s', (_, original, sent) => expect(stringify(adaptSchema(original).schema)).toContain(sent));

test('a conditional that narrows a free property is among the changes', () => {
  const { changes } = adaptSchema({ ...field({}), if: {}, then: { properties: { a: integer } } });
  expect(changes).toContainEqual(expect.objectContaining({ pointer: '/properties/a', cost: 'narrowed' }));
});

test('a moved constraint is told to the model and checked afterwards', () => {
  const { schema, changes, validate } = adaptSchema(field({ type: 'integer', minimum: 1, description: 'Count' }));
  expect(schema.properties.a).toEqual({ type: 'integer', description: 'Count\nMust also satisfy: {"minimum":1}' });
  expect(changes).toMatchObject([{ pointer: '/properties/a/minimum', enforcedBy: 'check' }]);
  expect(validate({ a: 0 })).toMatchObject([{ pointer: '/a', keyword: 'minimum' }]);
});

test.each([
  [field({}), { a: '{oops' }, '/a', 'must hold JSON', '{oops'],
  [
    field(map(string)),
    {
      a: [
        { key: 'k', value: 'x' },
        { key: 'k', value: 'lost?' },
      ],
    },
    '/a',
    'given twice',
    'lost?',
  ],
  [{ type: 'array', items: [string, string] }, { item_2: 'second' }, '', 'skipped', 'second'],
  [{ properties: many(13, string) }, { p0: ['one', 'two'] }, '/p0', '2 items', 'two'],
  [map(string), 'no list', '', 'not in the form', 'no list'],
])('what cannot be restored is named and kept: %j', (original, reply, pointer, words, kept) => {
  const { restore, validate } = adaptSchema(original);
  const restored = JSON.stringify(restore(reply));
  expect(restored).toContain(kept);
  expect(validate(JSON.parse(restored))).toEqual([
    { pointer, keyword: 'restore', message: expect.stringContaining(words) },
  ]);
});

test('odd keys and large numbers survive', () => {
  const { schema, encode, restore } = adaptSchema(
    readJson(
      '{"properties":{"2":{},"1":{},"__proto__":{"additionalProperties":{"type":"integer"}},"a b":{"const":9007199254740993}}}',
    ),
    { use: 'tool' },
  );
  const value = '{"2":9007199254740993,"1":null,"__proto__":{"__proto__":1},"a b":9007199254740993}';
  expect(stringify(schema)).toMatch(/"2":.*"1":.*"__proto__":.*"a_b":.*9007199254740993/);
  expect(stringify(restore(encode(readJson(value))))).toBe(value);
});

test.each([
  [field({ $ref: 'https://example.com/a.json' }), 'Paste that schema'],
  [field({ $ref: '#/$defs/Gone' }), 'Nothing is defined'],
  [{ allOf: [string, integer] }, 'No value can fit'],
  [{ allOf: [field(string), object({ b: string })] }, 'No value can fit'],
  [{ type: 'array', prefixItems: [true, false], minItems: 2 }, 'No value can fit'],
  [{ type: 'array', items: false, minItems: 1 }, 'No value can fit'],
  [
    {
      $ref: 'numbers',
      $defs: {
        numbers: { $id: 'numbers', $ref: 'list', $defs: { item: { $dynamicAnchor: 'item', ...integer } } },
        list: { $id: 'list', items: { $dynamicRef: '#item' }, $defs: { item: { $dynamicAnchor: 'item' } } },
      },
    },
    'depending on the path',
  ],
  [field(false), 'No value can fit'],
  [field({ type: 'array', items: field({ ...integer, enum: ['1'] }) }), 'none that it lists is of type integer'],
  [field({ ...integer, minimum: '0' }), '`minimum` must be a number'],
  [field({ ...string, enum: 'x, y' }), '`enum` must be a list'],
  [field({ type: 'str' }), '`type` must be one of'],
  [field('string'), '`a` must be a schema'],
  [{ properties: { a: { ...string, required: true } } }, '`required` must be a list'],
  [[], 'must be a JSON object'],
])('refuses with a reason: %#', (schema, words) => expect(() => adaptSchema(schema)).toThrow(words));

test.each([
  [{ ...integer, minimum: 0, exclusiveMinimum: true }, 1, 0],
  [{ ...string, description: 5, required: false }, 'x', 1],
  [field(string, { required: ['a', 'a'] }), { a: 'x' }, {}],
])('an older or harmless spelling is taken: %j', (property, right, wrong) => {
  const { validate } = adaptSchema(field(property));
  expect([right, wrong].map((a) => validate({ a }).length)).toEqual([0, 1]);
});

test.each([
  [{ type: 'array', properties: { b: string } }, '`properties` is for objects'],
  [{ allOf: [string, { nullable: true }] }, '`nullable` is left out'],
])('what has no effect in %j is among the changes', (property, words) => {
  expect(
    adaptSchema(field(property))
      .changes.map(({ message }) => message)
      .join(),
  ).toContain(words);
});

test('a misspelt keyword is left out with the name that may be meant', () => {
  expect(adaptSchema(field({ ...string, enums: ['x'] })).changes).toMatchObject([
    { pointer: '/properties/a/enums', message: expect.stringContaining('If `enum` is meant') },
  ]);
});

test('a chain of references past the depth limit goes on as JSON in a string', () => {
  const $defs = Object.fromEntries(
    Object.keys(many(5000)).map((name, n) => [name, field({ $ref: `#/$defs/p${(n + 1) % 5000}` })]),
  );
  const { schema, changes } = adaptSchema({ $ref: '#/$defs/p0', $defs });
  expect(refusals(schema)).toEqual([]);
  expect(changes).toMatchObject([{ enforcedBy: 'check', message: expect.stringContaining('over 128 levels') }]);
});

test('references that double at each of 40 levels stay shared', () => {
  const $defs = Object.fromEntries(
    Object.keys(many(40)).map((name, n) => [
      name,
      { properties: { a: { $ref: `#/$defs/p${n + 1}` }, b: { $ref: `#/$defs/p${n + 1}` } } },
    ]),
  );
  const { schema, risks } = adaptSchema({ $ref: '#/$defs/p0', $defs: { ...$defs, p40: string } });
  expect(stringify(schema).length).toBeLessThan(20_000);
  expect(refusals(schema)).toEqual([]);
  expect(risks()).toMatchObject([{ rule: 'too-complex' }]);
});

test.each([
  ['enum', { enum: Object.keys(many(2000)) }],
  ['union', { anyOf: Object.keys(many(200)).map((name) => object({ [name]: string })) }],
])('a large %s stays shared among its nullable uses', (_, Big) => {
  const original = object(many(12, { anyOf: [{ $ref: '#/$defs/Big' }, { type: 'null' }] }), {
    $defs: { Big },
    minProperties: 1,
  });
  const text = stringify(original);
  expect(stringify(adaptSchema(readJson(text)).schema).length).toBeLessThan(2 * text.length);
});

test('one nullable member of an allOf does not let null past the others', () => {
  const { schema } = adaptSchema(
    field({
      allOf: [
        { ...string, nullable: true },
        { ...string, minLength: 1 },
      ],
    }),
  );
  expect(schema.properties.a.type).toBe('string');
});

test('the schemas of a request share its budgets, and as few fields as needed are re-encoded', () => {
  const schema = object(many(10, string), { required: [] });
  const adapted = adaptAll(
    [1, 2, 3].map(() => ({ schema, use: 'tool' })),
    'claude-sonnet-5-5',
  );
  expect(adapted.map((each) => 10 - each.schema.required.length)).toEqual([10, 10, 4]);
});

test('any value valid under the adapted schema restores, to what encodes alike, or is reported', () => {
  fc.assert(
    fc.property(anySchema, fc.constantFrom('output', 'tool'), fc.nat(), (generated, use, seed) => {
      const { schema, restore, encode, validate } = adaptSchema(JSON.parse(JSON.stringify(generated)), {
        use,
        depth: 2,
      });
      expect(refusals(schema, use)).toEqual([]);
      const written = sampleValue(schema, seed);
      fc.pre(isValidOutside(schema, written));
      const restored = restore(written);
      if (JSON.stringify(restored).includes('$unrestored'))
        return void expect(validate(restored).map(({ keyword }) => keyword)).toContain('restore');
      expect(isValidOutside(schema, encode(restored))).toBe(true);
      expect(restore(encode(restored))).toEqual(restored);
    }),
    { seed: 5, numRuns: 150 },
  );
});

test('a tool that lists no properties takes no parameters', () => {
  expect(adaptSchema({ type: 'object', properties: {} }, { use: 'tool' }).schema).toEqual(object({}));
});

test('a format on a number is reported once, as moved', () => {
  const { changes } = adaptSchema(field({ type: 'integer', format: 'int64' }));
  expect(changes.filter(({ pointer }) => pointer.endsWith('/format')).map(({ cost }) => cost)).toEqual(['unenforced']);
});

test('definitions that extend one base keep their own names', () => {
  const ref = (name) => ({ $ref: `#/$defs/${name}` });
  const child = (name) => ({ allOf: [ref('Pay'), { properties: { [name]: string } }] });
  const $defs = { Pay: { type: 'object', properties: { kind: string } }, Card: child('last4'), Bank: child('iban') };
  const { schema } = adaptSchema({ ...object({ card: ref('Card'), bank: ref('Bank') }), $defs });
  expect(Object.keys(schema.$defs).sort()).toEqual(['Bank', 'Card']);
});
