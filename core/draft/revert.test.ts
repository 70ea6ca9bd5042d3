import { expect, test } from 'vitest';
import { pretty } from '../json/stringify.ts';
import { object, string } from '../rules/testing.ts';
import { newDraft } from './draft.ts';
import { revertEdit } from './revert.ts';

const base = newDraft();
/** Each word is a message: its first letter is the id, and the whole word the text. */
const messages = (words) => ({
  ...base,
  messages: words.split(' ').map((text) => ({ id: text[0], role: 'user', text, files: [] })),
});
/** Each word is a row, and each letter a cell. The first word is the header. */
const table = (words, selected = 0) => {
  const [columns, ...rows] = words.split(' ').map((word) => [...word]);
  return { ...base, cases: { columns, rows, files: [], selected } };
};

test.each([
  ['a b c', 'a c', 'a c', 'a b c'],
  ['a b c', 'a c', 'a2 c2 d', 'a2 b c2 d'],
  ['a b c', 'c', 'c2', 'a b c2'],
  ['a b c', 'a b', 'a', 'a c'],
  ['a', 'a b', 'a2 b', 'a2'],
  ['a', 'a b', 'a b2', undefined],
  ['a', 'a2', 'a3', undefined],
])('messages %s became %s and are now %s: undoing gives %s', (before, after, now, expected) => {
  expect(revertEdit(messages(before), messages(after), messages(now))).toEqual(expected && messages(expected));
});

test.each([
  ['xy 12 34 56', 'xy 12 56', 'xy 19 96 78', 'xy 19 34 96 78'],
  ['xy 12 12', 'xy 12', 'xy 19', 'xy 19 12'],
  ['xy 12 34', 'y 2 4', 'z 9 4', 'xz 19 34'],
  ['xy 12 34', 'y 2 4', 'y 2 4 6', undefined],
  ['xy 12 34', 'z 7', 'z 8', undefined],
])('the table %s became %s and is now %s: undoing gives %s', (before, after, now, expected) => {
  expect(revertEdit(table(before), table(after), table(now))).toEqual(expected && table(expected));
});

const schema = (properties) => ({ ...base, output: { enabled: true, schema: pretty(object(properties)) } });
const [a, b, c] = [string, { type: 'integer' }, { type: 'boolean' }];
const list = (properties) => ({ type: 'array', items: object(properties) });

test.each([
  [
    { a, b, c },
    { a, c },
    { a: c, c, d: a },
    { a: c, b, c, d: a },
  ],
  [{ l: list({ a, b }) }, { l: list({ b }) }, { l: list({ z: b }) }, { l: list({ a, z: b }) }],
  [{ l: list({ a, b }) }, { l: list({ b }) }, { l: a }, undefined],
  [{ a, b }, { a }, { a, b: c }, undefined],
  [{ a }, { b }, { b, c }, undefined],
])('the fields %j became %j and are now %j', (before, after, now, expected) => {
  const reverted = revertEdit(schema(before), schema(after), schema(now))?.output.schema;
  expect(reverted && JSON.stringify(JSON.parse(reverted))).toBe(expected && JSON.stringify(object(expected)));
});

test('the selected row stays within the table', () => {
  expect(revertEdit(table('x 1'), table('x 2 3 4'), table('x 2 3 4', 2))).toEqual(table('x 1'));
});

test('a removed table returns beside a later edit, but not over a new table', () => {
  expect(revertEdit(table('x 1'), base, { ...base, system: 'S' })).toEqual({ ...table('x 1'), system: 'S' });
  expect(revertEdit(table('x 1'), base, table('y 2'))).toBeUndefined();
});
