import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { sampleValue } from '../../server/upstreams/simulator/values/sample.ts';
import { adaptSchema } from '../adapt/adapter.ts';
import { AdaptError } from '../adapt/changes.ts';
import { modelOf } from '../export/model.ts';
import { zodSource } from '../export/typescript/zod.ts';
import { fieldRows, KINDS } from '../fields/rows.ts';
import { readJson } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { fixAll } from '../rules/fix.ts';
import { object } from '../rules/testing.ts';
import { Described } from './described.ts';
import { mergeSchemas } from './merge.ts';
import { SchemaReader } from './reader.ts';
import { hasType, typeNameOf } from './types.ts';
import { createValidityTest } from './validate/validate.ts';

const DRAFT_4 = 'http://json-schema.org/draft-04/schema#';
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const merge = (root) => mergeSchemas([root], new SchemaReader(root));
const fixSafely = (root, rules) =>
  readJson(
    fixAll(stringify(root), { kind: 'schema' }, ({ rule }, { details }) => rules.includes(rule) && details.fix.safe)
      .text,
  );

function zodTest(root) {
  const source = zodSource(modelOf(root, 'Root', (name) => name));
  const script = source.replace(/^type .*$/gm, '');
  const type = new Function('z', `${script}\nreturn Root;`)(z);
  return (value) => type.safeParse(value).success;
}

test('draft 04 has no const', () => {
  const root = { $schema: DRAFT_4, type: 'string', const: 'x' };
  expect([createValidityTest(root)('y'), zodTest(root)('y')]).toEqual([true, true]);
});

test('draft 07 ignores a type beside a reference', () => {
  const a = { $ref: '#/definitions/N', type: 'string' };
  const root = { $schema: DRAFT_7, ...object({ a }), definitions: { N: { type: 'integer' } } };
  expect(adaptSchema(root).schema.properties.a.type).toBe('integer');
  expect(sampleValue(root, 1).a).toBeTypeOf('number');
  expect(Described.of(root).member('a').described.types).toEqual(['integer']);
  expect(fieldRows(root).rows[0].kind).toBe('Integer');
});

test.each([
  ['minimum', '9007199254740993', '9007199254740992'],
  ['maximum', '9007199254740992', '9007199254740993'],
])('a merge keeps the stricter %s, though doubles cannot tell them apart', (keyword, stricter, weaker) => {
  const root = readJson(`{"allOf": [{"${keyword}": ${stricter}}, {"${keyword}": ${weaker}}]}`);
  expect(stringify(merge(root).schema)).toBe(`{"${keyword}":${stricter}}`);
});

test('1.0000000000000000001 is no integer', () => {
  const value = readJson('1.0000000000000000001');
  expect(typeNameOf(value)).toBe('number');
  expect([hasType(value, ['integer']), createValidityTest({ type: 'integer' })(value)]).toEqual([false, false]);
});

test.each([
  ['a malformed bound', [{ minimum: '5' }, { minimum: 1 }]],
  ['a malformed list', [{ required: 'a' }, { required: ['b'] }]],
  ['a draft 04 switch on the weaker bound', [{ minimum: 1, exclusiveMinimum: true }, { minimum: 5 }]],
])('a merge refuses %s', (_, allOf) => expect(merge({ allOf })).toBe('inexpressible'));

const VALUES = [-1, 0, 2, 3, 7, 2.5, '', 'x', 'y', 'long', true, null];
const optional = (keywords) => fc.record(keywords, { requiredKeys: [], noNullPrototype: true });
const sometimes = (arbitrary) => fc.oneof({ arbitrary: fc.constant({}), weight: 2 }, arbitrary);
const leaf = fc
  .tuple(
    optional({ type: fc.constantFrom('integer', 'number', 'string', ['string', 'integer'], ['number', 'null']) }),
    sometimes(optional({ minimum: fc.constantFrom(0, 3), maximum: fc.constantFrom(2, 7) })),
    sometimes(optional({ const: fc.constantFrom(2, 'x'), enum: fc.constantFrom([2, 3, 'x'], ['x', 'y']) })),
  )
  .map((groups) => Object.assign({}, ...groups));
const composed = (member, ...names) =>
  fc
    .tuple(
      sometimes(leaf),
      optional({
        $ref: fc.constantFrom(...names.map((name) => `#/definitions/${name}`)),
        allOf: fc.array(member, { minLength: 1, maxLength: 2 }),
      }),
    )
    .map(([own, inherited]) => ({ ...own, ...inherited }));
/** The field `a` is listed by an `allOf` member of the root, and always has a declared type somewhere. */
const documents = fc
  .record({
    $schema: fc.constantFrom(undefined, DRAFT_4, DRAFT_7, 'https://json-schema.org/draft/2020-12/schema'),
    A: leaf.map((schema) => ({ type: ['string', 'number'], ...schema })),
    B: composed(leaf, 'A'),
    a: composed(composed(leaf, 'A', 'B'), 'A', 'B'),
  })
  .map(({ $schema, A, B, a }) => {
    const field = { allOf: [{ $ref: '#/definitions/A' }, a] };
    return JSON.parse(JSON.stringify({ $schema, allOf: [object({ a: field })], definitions: { A, B } }));
  });

function adapted(root) {
  try {
    return adaptSchema(root);
  } catch (error) {
    if (error instanceof AdaptError) return undefined;
    throw error;
  }
}

/** Each is given a document, and those of `VALUES` that the validator accepts for its field. */
test.each(
  Object.entries({
    'a merge accepts the same values': (root, valid) => {
      const merged = mergeSchemas([root.allOf[0].properties.a], new SchemaReader(root));
      const isValid = createValidityTest(merged === 'conflict' ? false : merged.schema);
      expect(VALUES.filter((value) => isValid(value))).toEqual(valid);
    },
    'safe merging fixes accept the same values': (root, valid) => {
      const isValid = createValidityTest(fixSafely(root, ['all-of', 'reference-siblings']));
      expect(VALUES.filter((a) => isValid({ a }))).toEqual(valid);
    },
    'Zod accepts the same values': (root, valid) => {
      const accepts = zodTest(root);
      expect(VALUES.filter((a) => accepts({ a }))).toEqual(valid);
    },
    'Adapt can carry every valid value': (root, valid) => {
      const adapter = adapted(root);
      const isSendable = createValidityTest(adapter?.schema ?? false);
      expect(valid.filter((a) => adapter && isSendable(adapter.encode({ a })))).toEqual(valid);
    },
    'the simulator finds a valid value': (root, valid) =>
      expect(valid.length === 0 || createValidityTest(root)(sampleValue(root, 1))).toBe(true),
    'Present and case tables know the type of every valid value': (root, valid) => {
      const { types } = Described.of(root).member('a').described;
      expect(valid.filter((value) => hasType(value, types))).toEqual(valid);
    },
    'Fields shows a kind that holds every valid value': (root, valid) => {
      const [{ kind, values }] = fieldRows(root).rows;
      const holds = (value) =>
        value === null || !kind || (values ? values.list.includes(value) : hasType(value, [KINDS[kind].type]));
      expect(valid.filter(holds)).toEqual(valid);
    },
  }),
)('as the validator reads a schema, %s', (_, check) => {
  const property = fc.property(documents, (root) => {
    const isValid = createValidityTest(root);
    check(
      root,
      VALUES.filter((a) => isValid({ a })),
    );
  });
  fc.assert(property, { seed: 14, numRuns: 300 });
});
