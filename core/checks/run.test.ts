import { expect, test } from 'vitest';
import { runChecks } from './run.ts';
import { invoice, schema } from './testing.ts';

const SUM = '$abs($sum(lines.amount) + tax - total) < 0.01';
const run = async (expression, answers) =>
  (await runChecks([{ name: 'Check', expression }], answers, schema)).map(([result]) => result);

test.each([
  [SUM, {}, { status: 'passed' }],
  [SUM, { total: 1284.5 }, { status: 'failed', message: 'lines.amount 1,200.00 + tax 48.50 ≠ total 1,284.50' }],
  [SUM, { tax: null }, { cause: 'thrown', message: expect.stringContaining('`tax` has no value') }],
  [SUM, { total: undefined }, { cause: 'type', message: expect.stringContaining('`total` has no value') }],
  ['total > 0 and tax > 50', {}, { status: 'failed', message: 'tax 48.50 ≤ 50' }],
  ['$match(supplier.name, /(b\\w+)/i).groups[0] = "Baltic"', {}, { status: 'passed' }],
  ['$count(lines@$l[$l.amount > total]) = 0', {}, { status: 'passed' }],
  ['$count(lines[amount > $$.total]) = 0', {}, { status: 'passed' }],
  ['lines^(amount)[0].{"a": sku}.a = "B"', {}, { status: 'passed' }],
  ['total >', {}, { cause: 'syntax' }],
  [' ', {}, { cause: 'syntax' }],
  ['total', {}, { cause: 'type' }],
  ['"true"', {}, { cause: 'type' }],
  ['lines.(amount > 0)', {}, { cause: 'type' }],
  ['$nothing(total)', {}, { cause: 'thrown' }],
  ['$count(lines[amuont < 0]) = 0', {}, { cause: 'field', message: expect.stringContaining('mean `amount`') }],
  ['$count(lines[amount > total]) = 0', {}, { cause: 'field' }],
  ['$exists(total.net) = false', {}, { cause: 'field' }],
  ['$count([1..9999999]) > 0', {}, { status: 'error' }],
])('%s of %j', async (expression, change, result) => {
  expect(await run(expression, [invoice(change)])).toMatchObject([result]);
});

test.each([
  '($f := function() { $f() }; $f())',
  '$contains($pad("", 60, "a") & "!", /^(a+)+$/)',
  '$count($distinct([1..900000].{"a": $})) > 0',
])('stops %s, and runs the next check', async (expression) => {
  const checks = [expression, 'total > 0'].map((expression) => ({ name: '', expression }));
  expect(await runChecks(checks, [invoice()])).toMatchObject([[{ cause: 'timeout' }, { status: 'passed' }]]);
});

const many = Array.from({ length: 20_000 }, (_, index) =>
  invoice({ tax: index, total: 1200 + index + +(index === 777) }),
);

test('finds the one wrong answer among 20,000', async () => {
  const results = await run(SUM, many);
  expect(results.flatMap(({ status }, index) => (status === 'passed' ? [] : [index]))).toEqual([777]);
});

test('blames only the answer that is slow', async () => {
  const results = await run('tax = 2 ? ($f := function() { $f() }; $f()) : true', many.slice(0, 4));
  expect(results.map(({ status }) => status)).toEqual(['passed', 'passed', 'error', 'passed']);
});

test('gives up on a check that keeps timing out', async () => {
  const results = await run('($g := function() { $g() }; $g())', many);
  expect(new Set(results.map(({ cause }) => cause))).toEqual(new Set(['timeout']));
});
