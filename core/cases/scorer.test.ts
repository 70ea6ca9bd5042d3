import { describe, expect, test } from 'vitest';
import { object, string } from '../rules/testing.ts';
import { accuracyByField, accuracyOf, isNearMiss, nearMisses, toolConfusion, wilsonInterval } from './accuracy.ts';
import { checkLines } from './check-lines.ts';
import { isToolChoiceHeader } from './columns.ts';
import { jsonLine } from './output.ts';
import { Scorer } from './scorer.ts';
import { draftWith, lineFor, resultWith } from './testing.ts';

const number = { type: 'number' };
const schema = JSON.stringify(
  object({
    supplier: string,
    tax: number,
    total: number,
    lines: { type: 'array', items: object({ product: string, amount: number }) },
  }),
);
const invoices = Array.from({ length: 40 }, (_, row) => ({
  supplier: `Globex ${row}, Ltd.`,
  tax: 20,
  total: 120 + row,
  lines: [
    { product: 'Bolt 1.5 mm', amount: 60 + row },
    { product: 'Nut', amount: 40 },
  ],
}));
const repeat = (count, change) => Array(count).fill(change);
const REAL = [
  ({ total }) => ({ total: total + 36 }),
  () => ({ supplier: 'Initech' }),
  ({ lines }) => ({ lines: lines.slice(1) }),
  ({ lines }) => ({ lines: [...lines, { product: 'Freight', amount: 0 }] }),
  ({ lines }) => ({ lines: [lines[1], { ...lines[0], product: 'Bolt 15 mm' }] }),
  () => ({ tax: 20.02 }),
];
const NEAR = [
  ...repeat(5, ({ supplier }) => ({ supplier: supplier.toUpperCase() })),
  ...repeat(4, ({ supplier }) => ({ supplier: supplier.replace(/[,.]/g, '') })),
  ...repeat(5, ({ lines }) => ({ lines: lines.toReversed() })),
  ...repeat(3, () => ({ tax: 20.01 })),
];
const results = invoices.map((invoice, row) =>
  resultWith(JSON.stringify({ ...invoice, ...[...REAL, ...NEAR][row]?.(invoice) }), { row }),
);
const draft = draftWith(
  ['text', ...Object.keys(invoices[0]).map((key) => `expected.${key}`)],
  invoices.map(({ supplier, tax, total, lines }, row) => [
    `Invoice ${row}`,
    supplier,
    `${tax}`,
    `${total}`,
    JSON.stringify(lines),
  ]),
  { output: { enabled: true, schema } },
);
const linesUnder = (present) => results.map(new Scorer(draft, present).lineOf);
const wrongRows = (lines) => lines.filter(({ verdict }) => verdict === 'wrong').map(({ result }) => result.row);
const withRows = (rows) => ({ ...draft, cases: { ...draft.cases, rows } });

describe('40 invoices with 6 mistakes and 17 near misses', () => {
  test('the near misses are named, and accepting them leaves the mistakes', () => {
    const lines = linesUnder();
    expect([wrongRows(lines).length, lines.filter(isNearMiss).length]).toEqual([23, 17]);
    const match = Object.fromEntries(nearMisses(lines).map(({ field, rule }) => [field, rule]));
    expect(match).toEqual({ supplier: 'loose', lines: 'any-order', tax: { within: 0.01 } });
    const accepted = linesUnder({ ...draft, match });
    expect(wrongRows(accepted)).toEqual([0, 1, 2, 3, 4, 5]);
    expect(accuracyOf(accepted)).toMatchObject({ cases: { count: 34, of: 40 }, fields: { count: 234, of: 240 } });
    expect(accuracyByField(accepted, 1).map(({ field, byVariant: [{ count }] }) => [field, count])).toEqual([
      ['lines', 38],
      ['supplier', 39],
      ['tax', 39],
      ['total', 39],
      ['lines[].product', 39],
      ['lines[].amount', 40],
    ]);
  });

  test('labels follow the input, and a case that was removed keeps its own', () => {
    const rows = draft.cases.rows.map((row, index) => (index === 0 ? row.with(3, '156') : row));
    const present = withRows(rows.filter((_, index) => index !== 1).toReversed());
    const expected = wrongRows(linesUnder()).slice(1);
    expect(wrongRows(linesUnder(present))).toEqual(expected);
    expect(wrongRows(results.map(new Scorer(new Scorer(draft, present).draft).lineOf))).toEqual(expected);
  });

  test('a label that cannot be read leaves only its own case open', () => {
    const scorer = new Scorer(draft, withRows(draft.cases.rows.with(39, draft.cases.rows[39].with(3, 'soon'))));
    expect(accuracyOf(results.map(scorer.lineOf))).toMatchObject({ cases: { count: 16, of: 39 }, pending: 1 });
    expect(scorer.problems).toEqual([expect.stringContaining('case 40')]);
  });

  test('checks need no labels, and without either nothing is correct', async () => {
    const cases = { ...draft.cases, columns: ['text'], rows: draft.cases.rows.map(([text]) => [text]) };
    expect(accuracyOf(linesUnder({ ...draft, cases }))).toMatchObject({ cases: { of: 0 }, unchecked: 40 });
    const checks = [{ name: 'Adds up', expression: '$abs($sum(lines.amount) + tax - total) < 0.015' }];
    const lines = linesUnder({ ...draft, cases, checks });
    expect(accuracyOf(lines)).toMatchObject({ cases: { of: 0 }, pending: 40 });
    const checked = await checkLines(draft, checks, lines);
    expect([wrongRows(checked), accuracyOf(checked).cases]).toEqual([[0, 2, 5], { count: 37, of: 40 }]);
  });

  test('the JSON line says where each miss is', () =>
    expect(JSON.parse(jsonLine(draft, linesUnder()[4]))).toMatchObject({
      correct: false,
      misses: [
        { column: 'expected.lines', pointer: '/lines', near: { lines: 'any-order' } },
        { pointer: '/lines/1/product', field: 'lines[].product', expected: 'Bolt 1.5 mm', actual: 'Bolt 15 mm' },
      ],
    }));
});

test('repeats are one case, which is correct only if all of them are', () => {
  const repeats = [0, 1, 2].flatMap((repeat) => [
    { ...results[38], repeat },
    repeat === 1 ? { ...results[0], row: 39, repeat } : { ...results[39], repeat },
  ]);
  expect(accuracyOf(repeats.map(new Scorer(draft).lineOf)).cases).toEqual({ count: 1, of: 2 });
});

test.each([
  [34, 40, [0.709, 0.929]],
  [10, 10, [0.722, 1]],
  [0, 10, [0, 0.278]],
])('the interval of %i in %i is %j', (count, of, interval) =>
  expect(wilsonInterval({ count, of }).map((end) => Number(end.toFixed(3)))).toEqual(interval),
);

describe('tools', () => {
  const tool = (name, properties = { id: string }) => ({
    id: name,
    name,
    description: '',
    strict: true,
    schema: JSON.stringify(object(properties)),
  });
  const tools = [tool('find_order'), tool('cancel_order')];
  const agent = (labels, more) =>
    draftWith(Object.keys(labels), [Object.values(labels)], { tools, output: { enabled: false, schema: '' }, ...more });
  const calling = (labelled, ...calls) => {
    const toolCalls = calls.map(([name, id]) => ({ name, json: JSON.stringify({ id }) }));
    const [first] = toolCalls;
    return lineFor(
      labelled,
      first?.json,
      first ? { kind: 'tool-call', stopReason: 'tool_use', tool: first.name, toolCalls } : { text: 'Hello' },
    );
  };
  const find = ['find_order', 'A1'];
  const cancel = ['cancel_order', 'A1'];

  test.each([
    [{ 'expected.tool': 'find_order' }, [find], true],
    [{ 'Expected Tool': 'find_order' }, [cancel], false],
    [{ 'expected.tool': 'find_order' }, [find, cancel], false],
    [{ 'expected.$tool': 'None' }, [], true],
    [{ 'expected.tool': 'none' }, [find], false],
    [{ 'expected.tool': 'find_order > cancel_order' }, [find, cancel], true],
    [{ 'expected.tool': 'find_order > cancel_order' }, [cancel, find], false],
    [{ 'expected.cancel_order.id': 'A1' }, [find, cancel, ['cancel_order', 'B']], true],
    [{ 'expected.cancel_order.id': 'A1' }, [find], false],
    [{ 'expected.cancel_order.id': 'null' }, [find], false],
    [{ 'expected.id': 'A1' }, [find], true],
    [{ 'expected.id': 'A1' }, [cancel], false],
    [{ 'expected.tool': 'cancel_order', 'expected.id': 'A1' }, [cancel], true],
  ])('%j with the calls %j is %s', (labels, calls, isCorrect) =>
    expect(calling(agent(labels), ...calls).verdict).toBe(isCorrect ? 'correct' : 'wrong'),
  );

  test('a result of the first release names its tool without a list of calls', () =>
    expect(
      tools.map(({ name }) => lineFor(agent({ 'expected.id': 'A1' }), '{"id":"A1"}', { tool: name }).verdict),
    ).toEqual(['correct', 'wrong']));

  test.each(['id', 'find_order.id', 'find_order'])('a rule for %s reaches the argument', (key) => {
    for (const header of ['expected.id', 'expected.find_order.id'])
      expect(calling(agent({ [header]: 'a1' }, { match: { [key]: 'loose' } }), find).verdict).toBe('correct');
  });

  test('a field called tool is a field', () => {
    const more = { tools: [tool('lend', { tool: string }), ...tools] };
    expect(['expected.tool', 'expected.$tool'].map((header) => isToolChoiceHeader(header, agent({}, more)))).toEqual([
      false,
      true,
    ]);
  });

  test('a tool that does not exist is a problem, and no pass', () => {
    const scorer = new Scorer(agent({ 'expected.tool': 'find' }));
    expect([scorer.lineOf(resultWith(undefined, { text: 'Hi' })).verdict, scorer.problems.length]).toEqual([
      'pending',
      1,
    ]);
  });

  test('the confusion table counts what was taken for what', () =>
    expect(
      toolConfusion(
        [[cancel], [find], [cancel], []].map((calls) => calling(agent({ 'expected.tool': 'find_order' }), ...calls)),
      ).map(({ called, count }) => [called, count]),
    ).toEqual([
      ['cancel_order', 2],
      ['find_order', 1],
      ['none', 1],
    ]));
});
