import { isDeepStrictEqual } from 'node:util';
import { Validator } from '@cfworker/json-schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { string } from '../rules/testing.ts';
import { adaptSchema } from './adapter.ts';
import { integer, isValidOutside, map, mixedValue } from './testing.ts';

const DRAFTS = {
  '4': 'http://json-schema.org/draft-04/schema#',
  '7': 'http://json-schema.org/draft-07/schema#',
  '2020-12': 'https://json-schema.org/draft/2020-12/schema',
};
const open = (properties, ...required) => ({ type: 'object', properties, ...(required.length > 0 && { required }) });
const tag = (value) => ({ enum: [value] });
const list = (items) => ({ type: 'array', items });
const ref = (name) => ({ $ref: `#/definitions/${name}` });
const travels = ({ schema, encode, restore }, value) =>
  isValidOutside(schema, encode(value)) && isDeepStrictEqual(restore(encode(value)), value);

const definitions = { base: open({ id: string }), typeless: { properties: { id: string } } };
const documentOf = (at, draft) =>
  JSON.parse(JSON.stringify({ $schema: DRAFTS[draft], ...open({ at }, 'at'), definitions }));

test.each([
  ['two branches of anyOf', { anyOf: [open({ a: string }, 'a'), open({ b: string }, 'b')] }, { a: 'x', b: 'y' }],
  [
    'an optional property of another branch',
    { oneOf: [open({ a: string, note: string }, 'a'), open({ b: string }, 'b')] },
    { b: 'x', note: 'y' },
  ],
  [
    'a tag that only the other branches list',
    { oneOf: [open({ k: tag('a') }, 'k'), open({ k: tag('b') }, 'k'), open({ c: string }, 'c')] },
    { k: 'c', c: 'x' },
  ],
  [
    'branches with the same constant',
    { anyOf: [open({ v: tag(1), a: string }, 'a'), open({ v: tag(1), b: string }, 'b')] },
    { v: 1, a: 'x', b: 'y' },
  ],
  ['mixins beside null', { anyOf: [open({ a: string }), open({ b: string }), { type: 'null' }] }, { a: 'x', b: 'y' }],
  ['a value that fails a condition', { ...open({ a: string }), if: open({ k: tag('x') }), then: {} }, { k: 'y' }],
  [
    'a nested value that fails a condition',
    { ...open({ a: string }), if: open({ n: open({ on: { const: true } }) }), then: {} },
    { n: { on: false } },
  ],
  [
    'an object that two arms describe',
    { ...open({ a: string }), anyOf: [open({ n: open({ b: string }) }), open({ n: open({ c: string }) })] },
    { n: { b: 'x', c: 'y' } },
  ],
  ['the type of another arm', { if: string, then: { minLength: 1 }, else: open({ a: string }) }, 'x'],
  ['the type of the default', { properties: { a: string }, default: false }, false],
  ['a type beside an ignored reference', { ...ref('typeless'), type: 'array' }, [1]],
  ['a mixin beside an ignored reference', { ...ref('base'), allOf: [open({ a: string })] }, { id: 'x', a: 'y' }],
  [
    'an object from each branch',
    { anyOf: ['a', 'b'].map((key) => open({ [key]: open({ c: string }) }, key)) },
    { a: {}, b: {} },
  ],
  ['any type under limits alone', { additionalProperties: false, uniqueItems: true }, 'x'],
  ['stray fields, one of them called items', { name: string, items: list(string) }, { name: 'x', items: ['y'] }],
  ['the name that starts a dependency', { ...open({ a: string }), dependencies: { b: ['a'] } }, { a: 'x', b: 1 }],
  ['a required key outside the patterns', { patternProperties: { '^x': string }, required: ['a'] }, { a: 1, x: 'y' }],
  [
    'one pattern in two members',
    { allOf: ['a', 'b'].map((name) => ({ patternProperties: { '^x': open({ [name]: string }) } })) },
    { x: { a: 'x', b: 'y' } },
  ],
  ['described further keys', { ...open({ a: string }), additionalProperties: { description: 'More' } }, { b: 1 }],
  ['a property under contains', { ...list(open({ a: string })), contains: open({ b: string }) }, [{ b: 'x' }]],
  ['no nullable explanation', open({ reason: { type: ['string', 'null'] }, ok: tag(true) }, 'ok'), { ok: true }],
])('an answer may have %s', (_, at, value) => {
  const schema = documentOf(at, '7');
  expect(new Validator(structuredClone(schema), '7').validate({ at: value }).valid).toBe(true);
  expect(travels(adaptSchema(schema), { at: value })).toBe(true);
});

test.each([
  ['tags', { anyOf: [open({ k: tag('a'), a: string }, 'k'), open({ k: tag('b'), b: string }, 'k')] }],
  ['what oneOf requires', { oneOf: [open({ a: string }, 'a'), open({ b: string }, 'b')] }],
  [
    'generated classes',
    {
      anyOf: [ref('A'), ref('B')],
      definitions: { A: { title: 'A', ...open({ a: string }, 'a') }, B: { title: 'B', ...open({ b: string }, 'b') } },
    },
  ],
])('branches that differ by %s stay apart, and that is reported', (_, schema) => {
  const { changes, ...adapter } = adaptSchema(schema);
  const tagged = JSON.stringify(schema).includes('"k"') ? { k: 'a' } : {};
  expect(travels(adapter, { ...tagged, a: 'x' })).toBe(true);
  expect(travels(adapter, { ...tagged, a: 'x', b: 'y' })).toBe(false);
  expect(changes).toContainEqual(expect.objectContaining({ pointer: expect.stringMatching(/Of$/), cost: 'narrowed' }));
});

const name = fc.constantFrom('a', 'b', 'c', 'reason');
const { authored } = fc.letrec((tie) => {
  const any = tie('authored');
  const several = (each) => fc.array(each, { minLength: 2, maxLength: 3 });
  const object = fc
    .tuple(fc.dictionary(name, any, { minKeys: 1, maxKeys: 2 }), fc.uniqueArray(name, { maxLength: 1 }), fc.boolean())
    .map(([properties, required, isTyped]) => ({
      ...open(properties, ...required),
      type: isTyped ? 'object' : undefined,
    }));
  const tagged = fc
    .tuple(object, fc.constantFrom('x', 'y', 'z'))
    .map(([schema, value]) => ({ ...schema, properties: { k: tag(value), ...schema.properties } }));
  const branch = fc.oneof(
    object,
    tagged,
    name.map((each) => ({ required: [each] })),
  );
  const beside = (more) => fc.tuple(object, more).map(([base, rest]) => ({ ...base, ...rest }));
  const union = (each) => fc.oneof(fc.record({ anyOf: several(each) }), fc.record({ oneOf: several(each) }));
  return {
    authored: fc.oneof(
      { maxDepth: 2, depthSize: 'xlarge' },
      fc.constantFrom(
        string,
        integer,
        {},
        { type: ['string', 'null'] },
        { enum: ['x', 1] },
        { minLength: 1 },
        ref('base'),
      ),
      object,
      union(fc.oneof(branch, any)),
      beside(union(branch)),
      beside(fc.record({ if: tagged, then: branch, else: branch }, { requiredKeys: ['if', 'then'] })),
      beside(fc.record({ dependencies: fc.dictionary(name, fc.oneof(object, fc.constant(['c'])), { maxKeys: 2 }) })),
      beside(fc.record({ not: branch })),
      beside(fc.constantFrom(ref('base'), ref('typeless'), { items: string }, { type: ['object', 'string'] })),
      beside(fc.record({ patternProperties: fc.record({ '^x': any }) })),
      fc.record({ allOf: several(fc.oneof(branch, union(branch), fc.constant(ref('base')))) }),
      any.map(list),
      any.map((items) => ({ items })),
      any.map(map),
    ),
  };
});

/** These are said of nearly every object, and so would excuse any loss. */
const isRoutine = ({ message }) => /^The (object is closed|type is taken to be object,)/.test(message);

const namesIn = (pointer) => [...pointer.matchAll(/\/properties\/(\w+)/g)].map(([, each]) => each);

/** Whether the value has something under these property names, with any lists and maps between them. */
const reaches = (value, names) =>
  names.length === 0 ||
  (typeof value === 'object' &&
    Object.entries(value ?? {}).some(([key, held]) => reaches(held, key === names[0] ? names.slice(1) : names)));

test('a valid answer with declared keys goes there and back, or its place is reported as narrowed', () => {
  const counts = { travelled: 0, narrowed: 0 };
  fc.assert(
    fc.property(authored, fc.constantFrom(...Object.keys(DRAFTS)), (at, draft) => {
      const schema = documentOf(at, draft);
      const outside = new Validator(structuredClone(schema), draft);
      const values = [1, 2, 3, 4, 5, 6].map((seed) => mixedValue(schema, seed));
      const valid = values.filter((value) => outside.validate(value).valid);
      fc.pre(valid.length > 0);
      const adapter = adaptSchema(schema);
      const lost = valid.filter((value) => !travels(adapter, value));
      const reports = adapter.changes.filter((change) => change.cost === 'narrowed' && !isRoutine(change));
      const isReported = (value) => reports.some(({ pointer }) => reaches(value, namesIn(pointer)));
      counts.travelled += valid.length - lost.length;
      counts.narrowed += lost.length;
      expect(lost.filter((value) => !isReported(value))).toEqual([]);
    }),
    { seed: 19, numRuns: 300 },
  );
  expect(counts.travelled).toBeGreaterThan(5 * counts.narrowed);
});
