import { Validator } from '@cfworker/json-schema';
import Ajv2020 from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readJson } from '../../json/parse.ts';
import { createValidator, createValidityTest } from './validate.ts';

const report = (schema, value) =>
  createValidator(schema)(value).map(({ pointer, message }) => `${pointer} ${message}`.trim());
const keywords = (schema, value) => createValidator(schema)(value).map(({ keyword }) => keyword);
const DRAFT_4 = '"$schema":"http://json-schema.org/draft-04/schema#"';
const pet = (kind, more) => ({ type: 'object', properties: { kind: { const: kind } }, ...more });
const pets = { oneOf: [{ type: 'null' }, pet('cat'), pet('dog', { required: ['name', 'age'] })] };

test.each([
  [{ minimum: 1 }, 0, ['Must be at least 1, but is 0.']],
  [{ minLength: 9, enum: [1], type: ['integer', 'null'] }, 'a', ['Must be an integer or null, but is "a".']],
  [{ maxLength: 1 }, '😀😀', ['Must have at most 1 character, but has 2.']],
  [{ items: { required: ['a'] } }, [{ a: 1 }, {}], ['/1 Must have the property "a".']],
  [{ additionalProperties: false }, { 'a/b': 1 }, ['/a~1b The property "a/b" is not allowed.']],
  [{ uniqueItems: true }, [{ a: 1, b: 2 }, 0, { b: 2, a: 1 }], ['Must not repeat an item, but [0] and [2] are equal.']],
  [{ enum: [...Array(12).keys()] }, -1, ['Must be 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 or 2 other values, but is -1.']],
  [{ anyOf: [{ enum: ['a', 'b'] }, { type: 'null' }] }, 'c', ['Must be "a", "b" or null, but is "c".']],
  [{ anyOf: [{ type: 'null' }, { type: 'number', maximum: 5 }] }, 6, ['Must be at most 5, but is 6.']],
  [pets, { kind: 'dog' }, ['Must have the property "name".', 'Must have the property "age".']],
  [pets, { kind: 'fox' }, ['/kind Must be "cat" or "dog", but is "fox".']],
  [{ oneOf: [{}, false, {}] }, 1, ['Must match exactly one alternative, but matches alternatives 1 and 3.']],
  [{ $ref: 'other.json' }, 1, ['Could not be checked, because `other.json` names nothing in this schema.']],
])('%j on %j', (schema, value, expected) => {
  expect(report(schema, value)).toEqual(expected);
});

test.each([
  ['{"maximum":9007199254740992}', '9007199254740992', '9007199254740993'],
  ['{"minimum":-9223372036854775808}', '-9223372036854775808', '-9223372036854775809'],
  ['{"enum":[9007199254740993]}', '90071992547409930e-1', '9007199254740992'],
  ['{"type":"integer"}', '1e999999999', '1.0000000000000000001'],
  ['{"multipleOf":0.01}', '19.99', '19.999'],
  ['{"multipleOf":8}', '1e400', '9007199254740993'],
  ['{"uniqueItems":true}', '[9007199254740993,9007199254740992,"1",1]', '[1,1.0]'],
  ['{"required":["__proto__","constructor"]}', '{"__proto__":1,"constructor":1}', '{"__proto__":1}'],
  ['{"properties":{"__proto__":{"type":"null"}}}', '{"toString":1}', '{"__proto__":1}'],
  ['{"type":"string","enum":["a"],"nullable":true}', 'null', '1'],
  ['{"minimum":1,"exclusiveMinimum":true}', '2', '1'],
  ['{"items":[{"type":"null"}],"additionalItems":false}', '[null]', '[null,1]'],
  ['{"dependencies":{"a":["b"]}}', '{"b":1}', '{"a":1}'],
  ['{"pattern":"(","format":"unheard-of","required":true,"type":"any","maxLength":1}', '"a"', '"ab"'],
  [`{${DRAFT_4},"const":1,"type":"number"}`, '2', '"a"'],
  [`{${DRAFT_4},"items":{"$ref":"#/a","maximum":1},"a":{"minimum":1}}`, '[2]', '[0]'],
  ['{"items":{"$ref":"#/a","maximum":1},"a":{"minimum":1}}', '[1]', '[2]'],
  ['{"allOf":[{"$ref":"#"}],"type":"string"}', '"a"', '1'],
  ['{"anyOf":[{"$ref":"#"},{"type":"string"}]}', '"a"', '1'],
  ['{"contains":{"const":1},"prefixItems":[true],"unevaluatedItems":false}', '[0,1]', '[0,1,2]'],
  ['{"if":{"properties":{"a":{"const":1}}},"unevaluatedProperties":false}', '{"a":1}', '{"a":2}'],
  [
    '{"$dynamicAnchor":"n","maxItems":1,"$ref":"t","$defs":{"t":{"$id":"t","$dynamicAnchor":"n","items":{"$dynamicRef":"#n"}}}}',
    '[[1]]',
    '[[1,2]]',
  ],
])('%s takes %s but not %s', (schema, valid, invalid) => {
  expect(report(readJson(schema), readJson(valid))).toEqual([]);
  expect(report(readJson(schema), readJson(invalid))).toHaveLength(1);
});

test.each([
  '{"$ref":"a","$defs":{"a":{"$id":"a","$ref":"b","$defs":{"t":{"$dynamicAnchor":"t","type":"number"}}},"b":{"$id":"b","items":{"$dynamicRef":"#t"},"$defs":{"t":{"$dynamicAnchor":"t"}}}}}',
  '{"$ref":"a","$defs":{"a":{"$id":"a","$recursiveAnchor":true,"type":"array","$ref":"b"},"b":{"$id":"b","$recursiveAnchor":true,"items":{"$recursiveRef":"#"}}}}',
])('a reference whose target depends on the path passes nothing: %s', (schema) => {
  expect(createValidator(readJson(schema))(['x'])).toMatchObject([
    { pointer: '/0', message: expect.stringContaining('Could not be checked') },
  ]);
});

test('a long pattern is named by its description', () => {
  const [{ message }] = createValidator({ pattern: `^${'[0-9]'.repeat(16)}$`, description: 'A card number' })('x');
  expect(message).toBe('Must match the pattern for "A card number", but is "x".');
});

test('validates against a subschema of the root', () => {
  const root = { anyOf: [{ $ref: '#/$defs/a' }, { type: 'number' }], $defs: { a: { type: 'string' } } };
  expect(root.anyOf.map((branch) => createValidator(root)(1, branch).length)).toEqual([1, 0]);
});

test.each([
  [{ not: { $ref: '#/missing' } }, '$ref'],
  [{ if: { $ref: '#/missing' } }, '$ref'],
  [{ oneOf: [{}, { $ref: '#/missing' }] }, '$ref'],
  [{ not: { pattern: '^(a+)+\\1$' } }, 'pattern'],
])('what cannot be checked is no plain failure in %j', (schema, keyword) => {
  expect(keywords(schema, `${'a'.repeat(60)}!`)).toEqual([keyword]);
});

describe('hostile sizes', () => {
  const nest = (levels, wrap, start) => Array.from({ length: levels }).reduce(wrap, start);

  test.each(['allOf', 'anyOf'])('%s that doubles at each of 40 levels', (keyword) => {
    const chain = (member) => {
      const $defs = { 40: { type: 'string' } };
      for (let level = 0; level < 40; level++)
        $defs[level] = { [keyword]: [0, 1].map(() => member({ $ref: `#/$defs/${level + 1}` })) };
      return { $ref: '#/$defs/0', $defs, unevaluatedProperties: true };
    };
    expect(
      keywords(
        chain((ref) => ref),
        'a',
      ),
    ).toEqual([]);
    expect(
      keywords(
        chain((ref) => ref),
        {},
      ),
    ).toHaveLength(1);
    expect(
      keywords(
        chain((items) => ({ items })),
        nest(40, (inner) => [inner], 1),
      ),
    ).toEqual(['type']);
  });

  test('long lists and large enums', () => {
    const members = Array.from({ length: 50_000 }, (_, id) => ({ id }));
    expect(keywords({ uniqueItems: true, items: { enum: members } }, [...members, { id: -1 }])).toEqual(['enum']);
  });

  test('depth past the call stack is a violation', () => {
    const schema = { items: { anyOf: [{ $ref: '#' }] } };
    expect(
      keywords(
        schema,
        nest(500, (inner) => [inner], []),
      ),
    ).toEqual([]);
    expect(
      keywords(
        schema,
        nest(100_000, (inner) => [inner], []),
      ),
    ).toEqual(['depth']);
  });
});

const key = fc.constantFrom('a', 'b', 'c');
const count = fc.nat(2);
const { value: values, schema: schemas } = fc.letrec((tie) => {
  const sub = tie('schema');
  const subs = fc.array(sub, { minLength: 1, maxLength: 2 });
  const each = (names, argument) => fc.tuple(fc.constantFrom(...names.split(' ')), argument);
  const keyword = fc.oneof(
    each('type', fc.constantFrom('object', 'array', 'string', 'integer', ['number', 'null'])),
    each('minimum exclusiveMaximum maxLength minItems maxProperties minContains maxContains', count),
    each('const', tie('value')),
    each('uniqueItems', fc.boolean()),
    each('required', fc.uniqueArray(key)),
    each(
      'properties patternProperties dependentSchemas',
      fc.dictionary(key, sub, { maxKeys: 2, noNullPrototype: true }),
    ),
    each('items contains additionalProperties propertyNames not if then else', sub),
    each('unevaluatedProperties unevaluatedItems', sub),
    each('allOf anyOf oneOf prefixItems', subs),
  );
  return {
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(null, true, 0, 1, 1.5, '', 'a', 'abc'),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { noNullPrototype: true }),
    ),
    schema: fc.oneof({ maxDepth: 3 }, fc.boolean(), {
      weight: 5,
      arbitrary: fc.array(keyword, { minLength: 1, maxLength: 3 }).map(Object.fromEntries),
    }),
  };
});

// Each oracle has faults of its own around `contains` and `unevaluated*`, so agreeing with one is enough.
test('agrees with independent validators', () => {
  const ajv = new Ajv2020({ strict: false, validateSchema: false, allErrors: true });
  const property = fc.property(schemas, fc.array(values, { minLength: 8 }), (schema, samples) => {
    const validate = createValidator(schema);
    const oracle = new Validator(structuredClone(schema), '2020-12');
    for (const value of samples) {
      const valid = validate(value).length === 0;
      expect(createValidityTest(schema)(value)).toBe(valid);
      if (oracle.validate(value).valid !== valid) expect(ajv.validate(schema, value)).toBe(valid);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a malformed schema neither throws nor is changed', () => {
  const names = 'type enum $ref required properties items anyOf allOf if pattern format multipleOf dependencies $id';
  const junk = fc.dictionary(fc.constantFrom(...names.split(' '), 'unevaluatedItems'), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(junk, values, (schema, value) => {
    const before = JSON.stringify([schema, value]);
    createValidator(schema)(value);
    expect(JSON.stringify([schema, value])).toBe(before);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a parent that lists the children that inherit from it', () => {
  const child = (key) => ({ allOf: [{ $ref: '#' }, { required: [key] }] });
  const validate = createValidator({ required: ['name'], oneOf: [child('purrs'), child('barks')] });
  expect([{ name: 1, purrs: 1 }, { name: 1 }, { barks: 1 }].map((pet) => validate(pet).length)).toEqual([0, 1, 1]);
});
