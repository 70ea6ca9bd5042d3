import { expect, test } from 'vitest';
import { complete, hover } from './service.ts';

/** `|` is the caret. */
const at = (ask, marked) => ask(marked.replace('|', ''), marked.indexOf('|'));
const labels = (marked) => at(complete, marked).completions.map(({ label }) => label.replaceAll('"', ''));

test.each([
  ['{"type": "string", |}', ['format', 'pattern'], ['type', 'items', 'minLength', 'oneOf']],
  ['{"|", "type": "array"}', ['items', 'minItems'], ['type', 'properties', 'maxItems']],
  ['{"properties": {"a": {|}}}', ['type'], ['$defs']],
  ['{"properties": {"a": |}}', ['string', 'object'], []],
  ['{"format": "da|"}', ['date', 'uuid'], ['color']],
  ['{"type": ["string", "|"]}', ['null'], []],
  ['{"required": ["|"], "properties": {"a": {}}}', ['a'], []],
  ['{"items": {"$ref": "|"}, "$defs": {"A": {}}}', ['#/$defs/A'], []],
  ['{"additionalProperties": |}', ['false'], ['object']],
])('completes %s', (marked, offered, withheld) => {
  expect(labels(marked)).toEqual(expect.arrayContaining(offered));
  expect(labels(marked).filter((label) => withheld.includes(label))).toEqual([]);
});

test.each(['{"properties": {|}}', '{"default": {|}}', '{"description": "a |"}', '{}|'])(
  'offers nothing at %s',
  (marked) => expect(labels(marked)).toEqual([]),
);

test('a completion replaces the whole string at the caret', () => {
  expect(at(complete, '{"format": "da|te"}').range).toEqual({ start: 11, end: 17 });
});

test.each([
  ['{"mini|mum": 1}', 'Rejected'],
  ['{"anyOf": [{"for|mat": "date"}]}', '`uuid`'],
  ['{"properties": {"mini|mum": {}}}', undefined],
  ['{"default": {"ty|pe": 1}}', undefined],
  ['{"type": "str|ing"}', undefined],
])('hovering %s', (marked, words) =>
  expect(at(hover, marked)?.markdown).toEqual(words && expect.stringContaining(words)),
);
