import { expect, test } from 'vitest';
import { planBatch } from './plan.ts';
import { readTable } from './table.ts';
import { draftWith } from './testing.ts';

const cautionFor = (columns, rows) => planBatch(draftWith(columns, rows), 'vertex').caution;

test.each(['exp.size', 'Size', 'gold_size', 'Unit price (truth)', 'trueUnitPrice', 'exp. colour'])(
  'the unused column %s is named before the calls',
  (column) =>
    expect(cautionFor(['order_id', 'text', column], [['1', 'a', 'x']])).toContain(`uses or checks \`${column}\``),
);

test.each(['source', 'expected.code', 'barcode', 'export', 'file'])('the column %s draws no caution', (column) =>
  expect(planBatch(draftWith(['order_id', 'text', column], [['1', 'a', '']]), 'vertex')).toMatchObject({
    calls: 1,
    caution: undefined,
  }),
);

test.each([
  ['a,5\nb,5\nTotal,10', true],
  ['a,0.1\nb,0.2\nc,\nSum:,0.3', true],
  ['a,"1.200,50"\nb,"1.000"\nGesamt,"2.200,50"', true],
  ['a,"$1,200"\nb,-5\nTotal,"$1,195.00"', true],
  ['a,5\nb,5\nTotal,11', false],
  ['a,x\nb,5\nTotal,5', false],
])('the totals of %j are skipped if they add up, and are named either way', (body, isSkipped) => {
  const notes = [];
  const { columns, rows } = readTable(`order_id,text\n${body}`, draftWith(), (note) => notes.push(note));
  expect(rows).toHaveLength(body.split('\n').length - Number(isSkipped));
  expect(notes).toHaveLength(Number(isSkipped));
  expect(cautionFor(columns, rows)?.includes('Case 3 looks like a row of totals') ?? false).toBe(!isSkipped);
});
