import { expect, test } from 'vitest';
import { readJson } from '../../json/parse.ts';
import { stringify } from '../../json/stringify.ts';
import { normaliseEnumCase } from './enum-case.ts';

const pet = (kind, size) => ({ properties: { kind: { const: kind }, size: { enum: [size] } } });

test.each([
  [{ enum: ['low', 'high'] }, 'HIGH', 'high'],
  [{ items: { $ref: '#/$defs/a' }, $defs: { a: { const: 'a' } } }, ['A', 'a', 'A', 'b'], ['a', 'a', 'a', 'b']],
  [{ anyOf: [{ type: 'null' }, { enum: ['a'] }, { enum: ['b'] }] }, 'B', 'b'],
  [{ oneOf: [pet('cat', 'Big'), pet('dog', 'big')] }, { kind: 'Dog', size: 'BIG' }, { kind: 'dog', size: 'big' }],
  [
    {
      properties: { kind: { enum: ['dog'] } },
      if: { properties: { kind: { const: 'dog' } } },
      then: pet('dog', 'big'),
    },
    { kind: 'Dog', size: 'BIG' },
    { kind: 'dog', size: 'big' },
  ],
])('%j turns %j into %j', (schema, value, expected) => {
  expect(normaliseEnumCase(schema, value).value).toEqual(expected);
});

test.each([
  [{ enum: ['ab', 'AB'] }, 'Ab'],
  [{ anyOf: [{ const: 'ab' }, { const: 'AB' }] }, 'Ab'],
  [{ anyOf: [{ const: 'ab' }, { type: 'string' }] }, 'AB'],
  [{ enum: ['ab'] }, 'abc'],
  [{ propertyNames: { enum: ['a'] } }, { A: 'A' }],
])('%j leaves %j alone', (schema, value) => {
  expect(normaliseEnumCase(schema, value)).toEqual({ value, notes: [] });
});

test('notes each change, and keeps the input, key order and numbers', () => {
  const text = '{"b":9007199254740993,"2":"x","__proto__":"LOW"}';
  const original = readJson(text);
  const { value, notes } = normaliseEnumCase(readJson('{"properties":{"__proto__":{"const":"low"}}}'), original);
  expect(notes).toEqual([{ pointer: '/__proto__', from: 'LOW', to: 'low' }]);
  expect(stringify(value)).toBe(text.replace('LOW', 'low'));
  expect(stringify(original)).toBe(text);
});
