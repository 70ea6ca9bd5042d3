import { expect, test } from 'vitest';
import { adaptSchema } from '../../../../core/adapt/adapter.ts';
import { object, string } from '../../../../core/rules/testing.ts';
import { createValidator } from '../../../../core/schema/validate/validate.ts';
import { ENCODING_EXAMPLES } from '../../../../core/setup/encoding-examples.ts';
import { sampleValue } from './sample.ts';

const named = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}`, make(n)]));
const from = (least) => ({ type: 'integer', minimum: least, maximum: least + 1 });
const money = { $ref: '#/$defs/Money' };
const $defs = { Money: object({ cents: from(700), unit: { enum: ['EUR', 'USD'] } }) };

test.each([
  ...ENCODING_EXAMPLES.map(({ name, schema, fit }) => [name, schema, fit]),
  ['required keys, each with its own range', object(named(60, (n) => from(10 * n))), 30],
  ['entries that differ inside', object(named(30, (n) => object({ a: from(10 * n), b: string }))), 20],
  ['an object that is one list', object({ id: string, all: object(named(40, () => object({ a: string }))) }), 25],
  [
    'text with definitions',
    { ...object({ net: money, gross: money, all: { type: 'array', items: money } }), $defs },
    2,
  ],
  [
    'a fold with definitions',
    { ...object(named(30, (n) => object({ size: from(10 * n), net: money, gross: money }))), $defs },
    25,
  ],
])('the answer to a fitted schema restores and is valid: %s', (_, schema, fit) => {
  const { schema: sent, restore, validate } = adaptSchema(schema, { fit });
  expect(sent).not.toEqual(adaptSchema(schema).schema);
  for (const seed of [1, 2, 3, 4]) {
    const written = sampleValue(sent, seed);
    expect([createValidator(sent)(written), validate(restore(written))]).toEqual([[], []]);
  }
});

test('definitions in a description may refer to themselves', () => {
  const node = object({ next: { $ref: '#/$defs/node' } });
  const told = { contentMediaType: 'application/json', contentSchema: { $ref: '#/$defs/node', $defs: { node } } };
  const written = sampleValue({ type: 'string', description: `Must also satisfy: ${JSON.stringify(told)}` }, 1);
  expect(JSON.parse(written)).toHaveProperty('next');
});
