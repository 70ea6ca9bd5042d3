import { expect, test } from 'vitest';
import { Described } from '../schema/described.ts';
import { choicesIn } from './choices.ts';
import { runChecks } from './run.ts';
import { checkFrom, choose, suggestedChecks, TEMPLATES } from './templates.ts';
import { invoice, line, schema } from './testing.ts';

async function run(title, picked, answer, described = schema) {
  const template = TEMPLATES.find((other) => other.title === title);
  const check = checkFrom(template, choose(template, choicesIn(described), picked));
  return (await runChecks([check], [answer], described))[0][0];
}

test('suggests the checks whose fields have their usual names', () => {
  expect(suggestedChecks(choicesIn(schema)).map(({ name }) => name)).toEqual([
    'Lines add up to total',
    'Quantity times unit price is amount',
    'Issued is not after due',
  ]);
});

test.each([
  ['Lines add up', [], { total: 1248.51 }, 'lines.amount 1,200.00 + tax 48.50 ≠ total 1,248.51'],
  ['Lines add up', [], { lines: [], tax: null }, 'lines.amount 0.00 + tax 0.00 ≠ total 1,248.50'],
  [
    'Quantity times price',
    [],
    { lines: [line, { ...line, quantity: 3 }, line, { ...line, amount: 1 }] },
    'In lines: quantity 3 × unit_price 500 ≠ amount 1,000.00, and 1 more',
  ],
  ['One date is not after another', [], { due: '2026-03-04' }, 'issued "2026-03-05" > due "2026-03-04"'],
  ['One number is not above another', ['tax', 'total'], { total: 4 }, 'tax 48.50 > total 4'],
  ['Not negative', ['lines[].amount'], { lines: [{ ...line, amount: -1 }] }, 'In lines: amount -1 < 0'],
  ['Not empty', ['supplier.name'], { supplier: { name: ' ' } }, 'supplier.name " " = ""'],
  ['Not empty', ['due'], { due: null }, undefined],
  ['Not empty', ['tax'], { tax: undefined }, undefined],
  ['Not empty', ['lines'], { lines: [] }, 'number of lines 0 ≤ 0'],
  ['Not empty', ['lines[].sku'], { lines: [line, { amount: 1 }] }, 'In lines: 1 item'],
  [
    'No duplicates',
    ['lines[].sku'],
    { lines: [line, line] },
    'number of different lines.sku 1 ≠ number of lines.sku 2',
  ],
])('%s on %j finds %j', async (title, picked, mistake, message) => {
  expect(await run(title, picked, invoice())).toMatchObject({ status: 'passed' });
  expect(await run(title, picked, invoice(mistake))).toMatchObject({ status: 'failed', message });
});

test.each([
  ['Lines add up', { tax: null, total: 1200 }],
  ['Lines add up', { lines: [{ amount: 0.1 }, { amount: 0.2 }], tax: 0, total: 0.3 }],
  ['Quantity times price', { lines: [{ quantity: 1.5, unit_price: 0.33, amount: 0.5 }] }],
  ['One date is not after another', { due: null }],
  ['No duplicates', { lines: [] }],
])('%s passes %j', async (title, change) => {
  expect(await run(title, [], invoice(change))).toMatchObject({ status: 'passed' });
});

test.each(['unit price', 'a.b', 'a`) or true or (`', 'true', 'in', '1st', '金额', '$x', 'a"\\'])(
  'quotes the key %s',
  async (key) => {
    const items = { type: 'object', properties: { [key]: { type: 'number' } } };
    const described = Described.of({ type: 'object', properties: { [key]: { type: 'array', items } } });
    const statusOf = async (value) =>
      (await run('Not negative', [], JSON.stringify({ [key]: [{ [key]: 1 }, { [key]: value }] }), described)).status;
    expect([await statusOf(1), await statusOf(-1)]).toEqual(['passed', 'failed']);
  },
);

test.each([
  ['Not negative', [1, 2], [1, -2]],
  ['No duplicates', [1, 2], [2, 2]],
])('%s works on an answer that is a list', async (title, right, wrong) => {
  const described = Described.of({ type: 'array', items: { type: 'number' } });
  expect((await run(title, [], JSON.stringify(right), described)).status).toBe('passed');
  expect((await run(title, [], JSON.stringify(wrong), described)).status).toBe('failed');
});
