import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readJson } from '../json/parse.ts';
import { pretty } from '../json/stringify.ts';
import { field, object, string } from '../rules/testing.ts';
import { addField, editField, lostByRetyping, valuesText } from './edit.ts';
import { fieldRows } from './rows.ts';

const edit = (text, name, change) =>
  editField(
    text,
    fieldRows(readJson(text)).rows.find((row) => row.name === name),
    change,
  );
const nothing = { type: 'null' };
const levels = { type: 'integer', enum: [1, 2] };
const bounded = { type: 'integer', minimum: 1, description: 'D', 'x-note': 1 };

test.each([
  [string, { nullable: true }, { type: ['string', 'null'] }],
  [{ type: ['string', 'null'] }, { nullable: false }, string],
  [{ ...string, enum: ['x'] }, { nullable: true }, { enum: ['x', null] }],
  [levels, { values: '3, 4' }, { ...levels, enum: [3, 4] }],
  [{ ...levels, enum: [] }, { values: '3, 4' }, { ...levels, enum: [3, 4] }],
  [levels, { values: 'low, high' }, { ...string, enum: ['low', 'high'] }],
  [{ ...levels, type: 'number' }, { values: '1, 2.5' }, { type: 'number', enum: [1, 2.5] }],
  [{ type: 'boolean', enum: [true] }, { values: 'true, false' }, { type: 'boolean', enum: [true, false] }],
  [{ ...string, enum: ['1'] }, { values: '1, 2' }, { ...string, enum: ['1', '2'] }],
  [{ enum: [1, null] }, { values: '1, 2, null' }, { enum: [1, 2, null] }],
  [{ anyOf: [levels, nothing] }, { values: '3' }, { anyOf: [{ ...levels, enum: [3] }, nothing] }],
  [levels, { nullable: true }, { anyOf: [levels, nothing] }],
  [{ anyOf: [levels, nothing] }, { nullable: false }, levels],
  [{ enum: [1, 2, null] }, { nullable: false }, levels],
  [{ type: ['number', 'null'], enum: [1, 2, null] }, { nullable: false }, { ...levels, type: 'number' }],
  [{ type: 'integer' }, { kind: 'Choice', isList: false }, levels],
  [{ type: ['integer', 'null'] }, { kind: 'Choice', isList: false }, { anyOf: [levels, nothing] }],
  [levels, { kind: 'Choice', isList: true }, { type: 'array', items: levels }],
  [{ enum: ['x', null] }, { nullable: false }, { ...string, enum: ['x'] }],
  [{ $ref: '#/$defs/A', title: 'T' }, { nullable: true }, { anyOf: [{ $ref: '#/$defs/A' }, nothing], title: 'T' }],
  [{ anyOf: [string, nothing], title: 'T' }, { nullable: false }, { ...string, title: 'T' }],
  [bounded, { kind: 'Number', isList: false }, { ...bounded, type: 'number' }],
  [bounded, { kind: 'Date', isList: false }, { ...string, format: 'date', description: 'D', 'x-note': 1 }],
  [
    bounded,
    { kind: 'Integer', isList: true },
    { type: 'array', items: { type: 'integer', minimum: 1 }, description: 'D', 'x-note': 1 },
  ],
  [
    { type: ['array', 'null'], items: field(string), maxItems: 3 },
    { kind: 'Group', isList: false },
    { ...field(string), type: ['object', 'null'] },
  ],
  [
    { type: 'array', items: string, maxItems: 3 },
    { kind: 'Number', isList: true },
    { type: 'array', items: { type: 'number' }, maxItems: 3 },
  ],
  [{ enum: ['x', null] }, { values: 'x, 007, "a, b"' }, { enum: ['x', '007', 'a, b', null] }],
  [{ enum: [1] }, { values: '1, 2' }, { enum: [1, 2] }],
  [true, { description: 'D' }, { description: 'D' }],
])('%j with %j', (before, change, after) => {
  expect(readJson(edit(pretty(field(before)), 'a', change))).toEqual(field(after));
});

test('an edit leaves all other text as it was', () => {
  const text = '{"required":["a"],\n\t"properties": {"2": {"oneOf": [{"const": 1.0}]}, "a": {"type":"string"}}}';
  expect(edit(text, 'a', { name: 'b' })).toBe(text.replaceAll('"a"', '"b"'));
  expect(edit(text, 'a', { move: -1 })).toContain('{"a": {"type":"string"}, "2": {"oneOf": [{"const": 1.0}]}}');
  expect(() => edit(text, 'a', { name: '2' })).toThrow('already');
});

test('fields are added and removed with their place in `required`', () => {
  expect(readJson(edit(addField(pretty(field(string)), ''), 'a', { remove: true }))).toEqual(
    object({ new_field: string }),
  );
});

test('a shared group shows its fields wherever it is used, and a recursion once', () => {
  const node = { $ref: '#/$defs/Node' };
  const { rows } = fieldRows(
    object(
      { x: node, y: { type: 'array', items: node } },
      { $defs: { Node: object({ next: { anyOf: [node, nothing] } }) } },
    ),
  );
  expect(rows.map(({ name, depth, shared, isList, nullable }) => [name, depth, shared, isList, nullable])).toEqual([
    ['x', 0, 'Node', false, false],
    ['next', 1, 'Node', false, true],
    ['y', 0, 'Node', true, false],
    ['next', 1, 'Node', false, true],
  ]);
});

test.each([[['a b', ' c', 'd,e', '"', '']], [[1, '1', true]]])(
  'the values %j are read back as they are shown',
  (values) => {
    const text = pretty(field({ enum: values }));
    expect(edit(text, 'a', { values: valuesText(values) })).toBe(text);
  },
);

test.each([
  ['low\nmedium\nhigh\n', ['low', 'medium', 'high']],
  ['low\r\n\r\n high ', ['low', 'high']],
  ['low\thigh', ['low', 'high']],
  ['Paris, France\nRome, Italy', ['Paris, France', 'Rome, Italy']],
  ['"low",\n"a, b",\n"high"', ['low', 'a, b', 'high']],
  ['x, y, z\nlow', ['x', 'y', 'z', 'low']],
  ['low, high\n', ['low', 'high']],
])('%j is pasted as the values %j', (values, expected) => {
  expect(readJson(edit(pretty(field({ enum: ['x', 'y'] })), 'a', { values }))).toEqual(field({ enum: expected }));
});

test.each([
  [{ type: 'array', items: object({ b: string, c: string }) }, 'Text', 'its 2 fields'],
  [object({ b: string }), 'Group', undefined],
  [object({}), 'Text', undefined],
  [{ enum: ['x'] }, 'Text', 'its 1 value'],
  [string, 'Number', undefined],
])('%j as %s loses %s', (schema, kind, lost) => {
  const text = pretty(field(schema));
  expect(lostByRetyping(text, fieldRows(readJson(text)).rows[0], kind)).toBe(lost);
});

test('a reference follows a renamed field', () => {
  const schema = (name) =>
    object({ [name]: string, ab: { $ref: `#/properties/${name}` }, c: { $ref: '#/properties/ab' } });
  expect(readJson(edit(pretty(schema('a')), 'a', { name: 'z' }))).toEqual(schema('z'));
});

test('any choices, written out and read back, are the same choices', () =>
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.string({ unit: fc.constantFrom(...' ,"\\\n\t\ra1-') }), { minLength: 1 }),
      (values) => {
        const edited = edit(pretty(object({ a: { enum: ['x'] } })), 'a', { values: valuesText(values) });
        expect(JSON.parse(edited).properties.a.enum).toEqual(values);
      },
    ),
    { seed: 1, numRuns: 500 },
  ));

describe('an object made with allOf', () => {
  const base = { $ref: '#/$defs/Base' };
  const schema = {
    allOf: [base, { properties: { age: { type: 'integer' }, child: { allOf: [base, { required: ['id'] }] } } }],
    required: ['name'],
    $defs: { Base: { type: 'object', properties: { id: string, name: string } } },
  };
  const text = pretty(schema);
  const shown = (json) =>
    fieldRows(readJson(json)).rows.map(({ id, kind, required }) => `${id} ${kind}${required ? '!' : ''}`);

  test('shows the fields of every part', () => {
    expect(shown(text)).toEqual([
      '/id Text',
      '/name Text!',
      '/age Integer',
      '/child Group',
      '/child/id Text!',
      '/child/name Text',
    ]);
  });

  test('renames and removes a field wherever it is required', () => {
    expect(shown(edit(text, 'id', { name: 'key' }))).toContain('/child/key Text!');
    expect(readJson(edit(text, 'name', { name: 'title' })).required).toEqual(['title']);
    expect(edit(text, 'id', { remove: true })).not.toContain('"id"');
    expect(shown(edit(text, 'name', { required: false }))).toContain('/name Text');
    expect(() => edit(text, 'age', { name: 'id' })).toThrow('already');
  });

  test('adds a field to its own part, or to the closed one', () => {
    expect(fieldRows(schema).top).toBe('/allOf/1');
    expect(fieldRows({ allOf: [object({ a: string }), { properties: {} }] }).top).toBe('/allOf/0');
  });

  test('retypes a field in each part that constrains it', () => {
    const twice = pretty({ allOf: [{ properties: { a: string } }, { properties: { a: { enum: ['x'] } } }] });
    expect(shown(twice)).toEqual(['/a undefined']);
    const { allOf } = readJson(edit(twice, 'a', { kind: 'Integer', isList: false }));
    expect(allOf.map(({ properties }) => properties.a)).toEqual([{ type: 'integer' }, { type: 'integer' }]);
  });
});

test.each([
  [levels, '1, 2.5', '`2.5` is not an integer'],
  [levels, '1, two', '`two` is not an integer'],
  [levels, '1, null', 'tick Nullable'],
  [{ enum: [0.5, null] }, '1, true', '`true` is not a number'],
  [{ type: 'boolean', enum: [true] }, 'true, 0', '`0` is not true or false'],
])('%j refuses the values %s', (a, values, message) => {
  expect(() => edit(pretty(object({ a })), 'a', { values })).toThrow(message);
});
