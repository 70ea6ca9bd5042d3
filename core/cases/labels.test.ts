import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pretty, stringify } from '../json/stringify.ts';
import { object, string } from '../rules/testing.ts';
import { Described } from '../schema/described.ts';
import { acceptLabels, labelCounts, labelledAnswer, restoreLabels } from './labels.ts';
import { readCorrection } from './labels-cells.ts';
import { tableFile } from './labels-file.ts';
import { reviewQueue } from './review.ts';
import { reviewedOf, withValue } from './review-answer.ts';
import { Scorer } from './scorer.ts';
import { readTable } from './table.ts';
import { draftWith } from './testing.ts';

const number = { type: 'number' };
const SCHEMA = object({
  name: { type: ['string', 'null'] },
  code: { type: ['string', 'number', 'boolean'] },
  total: number,
  due: { ...string, format: 'date' },
  at: { ...string, format: 'date-time' },
  'odd.key [1]': string,
  buyer: { anyOf: [object({ city: string, zip: string }), { type: 'null' }] },
  counts: { type: 'object', additionalProperties: number },
  lines: { type: 'array', items: object({ sku: string, price: number }) },
});
const draftOf = (schema, count, more = {}) =>
  draftWith(
    ['order_id', 'text'],
    Array.from({ length: count }, (_, row) => [`o${row}`, 'Text']),
    { output: { enabled: true, schema: pretty(schema) }, ...more },
  );
const resultOf = (row, answer, more = {}) => ({
  ...{ row, variant: 0, repeat: 0, kind: 'ok', title: '', ms: 1, cost: 0, simulated: false },
  json: stringify(answer),
  ...more,
});
function accept(draft, result, correct = (reviewed) => reviewed) {
  const answer = reviewedOf(draft, result);
  const accepted = correct(labelledAnswer(draft, result.row, answer).reviewed);
  const outcome = acceptLabels(draft, result.row, { answer, accepted });
  expect(outcome.problem).toBeUndefined();
  return outcome;
}
const verdictOf = (draft, result) => new Scorer(draft).lineOf(result).verdict;

const text = fc.oneof(
  fc.constantFrom(
    '',
    ' ',
    'null',
    'NULL',
    '007',
    '1,5',
    'true',
    '""',
    '"a"',
    '[1]',
    '=1+1',
    ' a ',
    'a\r\nb',
    'a\nb',
    'Total',
  ),
  fc.string({ unit: 'grapheme', maxLength: 6 }),
);
const amount = fc.oneof(
  fc.constantFrom(1.234, -12.345, 0, 1e21, 1e-7, 1000),
  fc.integer().map((n) => n / 1000),
);
const plain = (shape) => fc.record(shape, { noNullPrototype: true });
const answers = plain({
  name: fc.option(text),
  code: fc.oneof(text, amount, fc.boolean()),
  total: amount,
  due: fc.constantFrom('2027-03-04', '2027-12-31', '3/4/2027', ''),
  at: fc.constantFrom('2027-03-04T10:00:00Z', '2027-03-04T10:00:00.123+02:00'),
  'odd.key [1]': text,
  buyer: fc.option(plain({ city: text, zip: text })),
  counts: fc.dictionary(fc.constantFrom('0', 'a', 'b.c'), amount, { noNullPrototype: true }),
  lines: fc.array(plain({ sku: text, price: amount }), { maxLength: 3 }),
});

test('accepted answers score as correct and read back unchanged, also from the downloaded table', () => {
  const property = fc.property(fc.array(answers, { minLength: 1, maxLength: 4 }), (given) => {
    const results = given.map((answer, row) => resultOf(row, answer));
    const labelled = results.reduce((draft, result) => accept(draft, result).draft, draftOf(SCHEMA, given.length));
    const loaded = {
      ...labelled,
      cases: { ...labelled.cases, ...readTable(tableFile(labelled.cases).text, labelled) },
    };
    expect(loaded.cases).toEqual(labelled.cases);
    expect(labelCounts(loaded)).toEqual({ reviewed: given.length, loaded: 0 });
    for (const [row, answer] of given.entries()) {
      expect(verdictOf(loaded, results[row])).toBe('correct');
      expect(labelledAnswer(loaded, row, { output: { name: 'other', buyer: {} } }).reviewed.output).toEqual(answer);
    }
  });
  fc.assert(property, { seed: 16, numRuns: 40 });
});

test.each([
  [null, 'null'],
  ['null', null],
  ['', null],
  [null, ''],
  ['007', '7'],
])('the label %j is not met by %j', (name, other) => {
  const { draft } = accept(draftOf(object({ name: SCHEMA.properties.name }), 1), resultOf(0, { name }));
  expect(verdictOf(draft, resultOf(0, { name: other }))).toBe('wrong');
});

test('labels in the table stay as written unless they are corrected, and undoing brings them back', () => {
  const before = draftOf(object({ name: string, total: number }), 0);
  before.cases = {
    ...before.cases,
    columns: ['order_id', 'text', 'Expected Total'],
    rows: [
      ['a', 'x', '12,50'],
      ['b', 'x', '1.234'],
    ],
  };
  const result = resultOf(0, { name: 'Ada', total: 99 });
  expect(labelCounts(before)).toEqual({ reviewed: 0, loaded: 2 });
  expect(accept(before, result).draft.cases.rows[0]).toEqual(['a', 'x', '12,50', 'Ada', 'accepted']);
  const { draft, change } = accept(before, result, (reviewed) => withValue(reviewed, ['output', 'total'], 7.5));
  expect(draft.cases.rows).toEqual([
    ['a', 'x', '7,5', 'Ada', 'corrected'],
    ['b', 'x', '1.234', '', ''],
  ]);
  expect(restoreLabels(draft, 0, change)).toEqual(before);
});

test('a value that the schema cannot hold is refused', () => {
  const answer = { output: { total: 'many' } };
  const outcome = acceptLabels(draftOf(object({ total: { type: 'boolean' } }), 1), 0, {
    answer,
    accepted: { output: { total: [1] } },
  });
  expect(outcome.problem).toContain('`expected.total`');
});

test('tool calls become the expected tools and their arguments', () => {
  const tool = (name) => ({
    id: name,
    name,
    description: '',
    strict: true,
    schema: pretty(object({ id: string })),
    result: '{}',
  });
  const start = draftOf(object({ tool: string }), 2, { tools: [tool('find_order'), tool('cancel_order')] });
  const calls = (...names) => names.map((name) => ({ name, json: '{"id":"A1"}' }));
  const both = resultOf(0, { tool: 'saw' }, { toolCalls: calls('find_order', 'cancel_order') });
  const none = resultOf(1, { tool: 'drill' }, { toolCalls: [] });
  const { draft } = accept(accept(start, both).draft, none);
  expect(draft.cases.columns.slice(2, -1)).toEqual([
    'expected.$tool',
    'expected.find_order.id',
    'expected.cancel_order.id',
    'expected.tool',
  ]);
  expect(draft.cases.rows.map((row) => row.slice(2, -1))).toEqual([
    ['find_order > cancel_order', 'A1', 'A1', 'saw'],
    ['none', '', '', 'drill'],
  ]);
  expect([both, none, { ...both, toolCalls: calls('cancel_order') }].map((result) => verdictOf(draft, result))).toEqual(
    ['correct', 'correct', 'wrong'],
  );
});

test.each([
  [number, '$1,248.50', { value: 1248.5 }],
  [number, '1.248,50', { value: 1248.5 }],
  [number, '1.234', { value: 1.234 }],
  [number, '1,234', { problem: expect.stringContaining('1234 or 1.234') }],
  [{ type: 'integer' }, '2.5', { problem: expect.stringContaining('integer') }],
  [number, '', { value: null }],
  [string, '007', { value: '007' }],
  [string, '"null"', { value: 'null' }],
  [string, 'null', { value: null }],
  [SCHEMA.properties.due, '5 March 2026', { value: '2026-03-05' }],
  [SCHEMA.properties.due, '3/4/2026', { problem: expect.stringContaining('2026-04-03 or 2026-03-04') }],
])('a correction of %j typed as %j', (schema, typed, read) => {
  expect(readCorrection(typed, Described.of(schema))).toEqual(read);
});

test('the doubtful come first, and prose is no disagreement', () => {
  const draft = draftOf(object({ total: number, summary: string }), 4, { variants: [{ id: 'b' }] });
  const results = [0, 1, 2, 3].flatMap((row) =>
    [0, 1].map((variant) =>
      resultOf(row, { total: row === 1 ? variant : 5, summary: `An order, in wording ${variant}` }, { variant }),
    ),
  );
  const lines = results
    .map(new Scorer(draft).lineOf)
    .map((line) => (line.result.row === 3 ? { ...line, failedChecks: [{ name: 'Sum' }] } : line));
  const sourcesOf = ({ row }) => ({
    isSearched: true,
    found: new Map(),
    notFound: row === 3 ? [{ pointer: '/total', field: 'total' }] : [],
  });
  const steps = reviewQueue(draft, draft, lines, sourcesOf);
  let step = steps.next();
  while (!step.done) step = steps.next();
  const { cases, freeText } = step.value;
  expect(freeText).toEqual(['summary']);
  expect(cases.map(({ row, doubts }) => [row, ...doubts.map(({ kind, names }) => `${kind} ${names}`)])).toEqual([
    [3, 'not-found total', 'check Sum'],
    [1, 'variants total'],
    [0],
    [2],
  ]);
});
