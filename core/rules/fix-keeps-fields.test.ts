import { expect, test } from 'vitest';
import { createValidator } from '../schema/validate/validate.ts';
import { checkSchema } from './check-text.ts';
import { fixAll, fixAllFilter, fixOne } from './fix.ts';
import { object, string } from './testing.ts';

const afterFixAll = (text, use = 'output') => fixAll(text, { kind: 'schema', use }, fixAllFilter(true)).text;
const open = (properties, more = {}) => ({ type: 'object', properties, required: Object.keys(properties), ...more });
const payment = (more) => open({ method: { type: 'string', enum: ['card', 'bank'] } }, more);
const when = (method) => ({ properties: { method: { const: method } } });
const card = { properties: { card_number: string }, required: ['card_number'] };
const bank = { properties: { iban: string }, required: ['iban'] };
const payments = [
  { method: 'card', card_number: '1' },
  { method: 'bank', iban: '2' },
];

test.each([
  ['then and else', payment({ if: when('card'), then: card, else: bank })],
  ['a chain of conditions', payment({ if: when('card'), then: card, else: { if: when('bank'), then: bank } })],
  [
    'arms that are references',
    payment({ if: when('card'), then: { $ref: '#/$defs/card' }, else: bank, $defs: { card } }),
  ],
  ['unevaluatedProperties', payment({ if: when('card'), then: card, else: bank, unevaluatedProperties: false })],
  [
    'conditions in allOf',
    payment({
      allOf: [
        { if: when('card'), then: card },
        { if: when('bank'), then: bank },
      ],
    }),
  ],
  ['a condition in allOf', payment({ allOf: [{ if: when('card'), then: card, else: bank }] })],
  ['dependentSchemas', payment({ dependentSchemas: { method: { anyOf: [card, bank] } } })],
  ['dependencies', payment({ dependencies: { method: { oneOf: [card, bank] } } })],
  ['oneOf', payment({ oneOf: [card, bank] })],
  ['anyOf', payment({ anyOf: [card, bank] })],
  ['allOf', payment({ allOf: [{ properties: card.properties }, { properties: bank.properties }] })],
])('Fix all leaves the fields of %s writable', (_, schema) => {
  const text = afterFixAll(JSON.stringify(schema));
  expect(checkSchema(text).filter(({ severity }) => severity === 'error')).toEqual([]);
  const validate = createValidator(JSON.parse(text));
  expect(payments.flatMap((value) => validate(value))).toEqual([]);
});

test.each(['open-object', 'unsupported-constraint'])('they stay writable when %s is fixed first', (rule) => {
  const text = JSON.stringify(payment({ if: when('card'), then: card, else: bank }));
  const finding = checkSchema(text).find((each) => each.rule === rule);
  const fixed = JSON.parse(afterFixAll(fixOne(text, { kind: 'schema' }, finding)));
  expect(fixed.properties).toEqual({ ...payment().properties, card_number: string, iban: string });
});

test('a condition can add a field further in', () => {
  const schema = open({ to: open({ name: string }) }, { if: {}, then: { properties: { to: bank } } });
  expect(JSON.parse(afterFixAll(JSON.stringify(schema))).properties.to.properties).toEqual({
    name: string,
    iban: string,
  });
});

test.each([
  ['reasoning', 'output'],
  ['first name', 'tool'],
])('Fix all does not rename `%s`, and its own fix says that it does', (name, use) => {
  const text = JSON.stringify(object({ [name]: string }));
  expect(afterFixAll(text, use)).toBe(text);
  expect(checkSchema(text, { use })).toMatchObject([
    { fix: { renames: true, title: expect.stringContaining('Rename') } },
  ]);
});

test('a string that stands for the root says what it holds', () => {
  const text = afterFixAll(JSON.stringify(object({ label: string, next: { $ref: '#' } })));
  expect(JSON.parse(text).properties.next.description).toContain('as the whole answer, with the keys label, next');
});

test('a string that stands for a recursion says what it holds', () => {
  const node = { $ref: '#/$defs/Node' };
  const schema = object({ top: node }, { $defs: { Node: object({ label: string, next: node }) } });
  expect(JSON.parse(afterFixAll(JSON.stringify(schema))).$defs.Node.properties.next.description).toContain(
    'Holds one Node, with the keys label, next, written as JSON.',
  );
});

test('a position that no value fits ends the object made of a tuple', () => {
  const text = afterFixAll(JSON.stringify({ type: 'array', prefixItems: [string, false, string] }));
  expect(JSON.parse(text).properties).toEqual({ item_1: string });
});
