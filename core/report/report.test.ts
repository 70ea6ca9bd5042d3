import { expect, test } from 'vitest';
import { caseRates } from '../cases/forecast.ts';
import { inCaseOrder, Scorer } from '../cases/scorer.ts';
import { draftWith, resultWith } from '../cases/testing.ts';
import { newDraft } from '../draft/draft.ts';
import { figuresOf, headlineVariant, wordingOf } from './build.ts';
import { fieldLabeller } from './labels.ts';
import { derivedNoun } from './noun.ts';
import { forecastPrices } from './prices.ts';
import { cautionsOf, comparisonOf, explanationOf, headlineOf } from './words.ts';

const COLUMNS = ['order_id', 'text', 'expected.code', 'expected.paid', 'expected.lines'];
const LINES = [{ unit_price: 5, count: 2 }];
const range = (count) => [...Array(count).keys()];
const answer = (row, change = {}) => JSON.stringify({ code: `C${row}`, paid: true, lines: LINES, ...change });
const FAILED = { kind: 'quota', json: undefined, stopReason: undefined };
const CUT = { kind: 'truncated', json: undefined, stopReason: 'max_tokens' };
const wrongCode = (row) => ({ json: answer(row, { code: 'X' }) });

/** 40 cases. `plant` gives what differs from a right result, or null for a call that was not made. */
function reportWith(plant = () => ({}), { labelled = 40, batch: own = {}, ...more } = {}) {
  const rows = range(40).map((row) => [
    `${row}`,
    `Text ${row}`,
    ...(row < labelled ? [`C${row}`, 'true', JSON.stringify(LINES)] : ['', '', '']),
  ]);
  const draft = draftWith(COLUMNS, rows, { title: 'Invoices', ...more });
  const results = range(40).flatMap((row) =>
    range(1 + (draft.variants?.length ?? 0)).flatMap((variant) =>
      range(draft.repeats ?? 1).flatMap((repeat) => {
        const change = plant(row, variant, repeat);
        return change === null ? [] : [resultWith(answer(row), { row, variant, repeat, ...change })];
      }),
    ),
  );
  const batch = { id: 'b', at: 0, target: 'vertex', draft, results, ...own };
  const scorer = new Scorer(draft);
  const lines = results.toSorted(inCaseOrder).map(scorer.lineOf);
  const figures = figuresOf(batch, lines, scorer.checks, headlineVariant(draft, draft));
  return { ...figures, ...wordingOf(draft), prices: forecastPrices(caseRates(batch), draft.monthlyVolume) };
}

function headline(report) {
  const { caution, figure, range } = headlineOf(report, report.tallies[report.variant]);
  return `${caution ? `${caution}: ` : ''}${figure}${range ? ` (${range})` : ''}`;
}

const sixWrong = (row) => (row < 6 ? wrongCode(row) : {});
const CHECKS = [{ name: 'Adds up', expression: 'true' }];

// The ranges are Wilson intervals, worked out apart from the code.
test.each([
  ['34 of 40 invoices fully correct (likely 71% to 93%)', sixWrong],
  ['40 of 40 invoices fully correct (likely 91% to 100%)', undefined],
  ['39 of 40 invoices fully correct (likely 87% to 99%)', (row) => (row === 0 ? CUT : {})],
  ['Simulated: 34 of 40 invoices fully correct (likely 71% to 93%)', sixWrong, { batch: { target: 'simulator' } }],
  [
    'Sample: 34 of 40 invoices fully correct (likely 71% to 93%)',
    sixWrong,
    { batch: { target: 'simulator', sample: true } },
  ],
  ['Incomplete: 4 of 10 invoices fully correct (likely 17% to 69%)', (row) => (row < 10 ? sixWrong(row) : null)],
  ['Incomplete: 4 of 10 invoices fully correct (likely 17% to 69%)', (row) => (row < 10 ? sixWrong(row) : FAILED)],
  ['Incomplete: No invoices were answered', () => FAILED],
  [
    'Partly labelled: 4 of 10 labelled invoices fully correct (likely 17% to 69%)',
    (row) => (row === 30 ? CUT : sixWrong(row)),
    { labelled: 10 },
  ],
  [
    'Partly labelled: 4 of 10 labelled invoices fully correct (likely 17% to 69%)',
    (row) => ({ ...sixWrong(row), failedChecks: [] }),
    { labelled: 10, checks: CHECKS },
  ],
  ['Unlabelled: 39 of 40 invoices answered in the agreed form', (row) => (row === 0 ? CUT : {}), { labelled: 0 }],
  [
    'Unlabelled: 34 of 40 invoices passed the checks (likely 71% to 93%)',
    (row) => ({ failedChecks: row < 6 ? CHECKS : [] }),
    { labelled: 0, checks: CHECKS },
  ],
  ['Incomplete: No invoices could be scored', undefined, { checks: CHECKS }],
  [
    '34 of 40 invoices fully correct (likely 71% to 93%)',
    (row, _, repeat) => (repeat === row % 3 ? sixWrong(row) : {}),
    { repeats: 3 },
  ],
  [
    'Incomplete: 34 of 40 invoices fully correct (likely 71% to 93%)',
    (row, _, repeat) => (repeat === 1 ? FAILED : sixWrong(row)),
    { repeats: 2 },
  ],
  [
    '34 of 40 waybills fully correct (likely 71% to 93%)',
    (row, variant) => (variant === 1 ? sixWrong(row) : {}),
    { variants: [{ id: 'b' }], report: { variant: 'b', noun: ' waybills ' } },
  ],
])('%s (%#)', (expected, plant, more) => {
  expect(headline(reportWith(plant, more))).toBe(expected);
});

test('every case that the figure leaves out is accounted for, as is every field', () => {
  const report = reportWith((row) => (row < 3 ? null : row < 5 ? FAILED : row === 39 ? CUT : {}), { labelled: 30 });
  expect(cautionsOf(report, report.tallies[0])).toEqual([
    'Of the 40 invoices, the figure leaves out 3 not run, 2 whose call failed and 10 with no expected values (1 of them failed a check or had no usable answer).',
  ]);
  expect(explanationOf(report, report.tallies[0])).toContain('Not compared: Size, Due and Note.');
});

test('a field that is labelled in only a few cases is named among those not compared', () => {
  const rows = range(40).map((row) => [
    `${row}`,
    `Text ${row}`,
    `C${row}`,
    row < 3 ? 'true' : '',
    JSON.stringify(LINES),
  ]);
  const report = reportWith(undefined, { cases: { columns: COLUMNS, rows, files: [], selected: 0 } });
  expect(explanationOf(report, report.tallies[0])).toContain('Not compared: Size, Due, Note and Paid (except in 3).');
});

const mixed = (row) => {
  if (row % 10 === 3) return wrongCode(row);
  if (row === 5 || row === 6) return { json: answer(row, { lines: [{ unit_price: 6, count: 2 }] }) };
  return row === 1 ? { json: answer(row, { code: 'Y', paid: false }) } : {};
};

test('the weakest fields have plain labels, and count a case once however often it is repeated', () => {
  const { weakest } = reportWith(mixed, { repeats: 2 });
  expect(weakest.map(({ label, right }) => [label, right.count, right.of])).toEqual([
    ['Code', 35, 40],
    ['Lines › Unit price', 38, 40],
    ['Paid', 39, 40],
  ]);
});

test('the examples are right ones, and then the clearest case of each common mistake', () => {
  const { examples } = reportWith(mixed);
  expect(
    examples.map(({ row, verdict, mistakes }) => [
      row,
      verdict,
      ...mistakes.map(({ label, actual, expected }) => `${label}: ${actual} for ${expected}`),
    ]),
  ).toEqual([
    [0, 'correct'],
    [21, 'correct'],
    [3, 'wrong', 'Code: X for C3'],
    [5, 'wrong', 'Lines › Unit price (item 1): 6 for 5'],
    [1, 'wrong', 'Code: Y for C1', 'Paid: No for Yes'],
  ]);
  expect(examples[2].draft.messages[0].text).toBe('Read 3: Text 3');
  expect(examples[2].draft.cases).toBeUndefined();
});

test('a case that is wrong in one repeat is no right example, and an unlabelled one is not called correct', () => {
  const { examples } = reportWith((row, _, repeat) => (row === 0 && repeat === 1 ? wrongCode(0) : {}), { repeats: 2 });
  expect(examples.filter(({ row }) => row === 0).map(({ verdict }) => verdict)).toEqual(['wrong']);
  expect(reportWith(undefined, { labelled: 0 }).examples.map(({ verdict }) => verdict)).toEqual([
    'unlabelled',
    'unlabelled',
  ]);
});

test.each([
  [0, 'Same as A on every case'],
  [5, 'No clear difference from A: gains 0, loses 5'],
  [6, 'Worse than A: gains 0, loses 6'],
])('a variant with %i more mistakes: %s', (count, expected) => {
  const report = reportWith((row, variant) => (variant === 1 && row < count ? wrongCode(row) : {}), {
    variants: [{ id: 'b' }],
  });
  expect(comparisonOf(report, report.tallies[1])).toBe(expected);
});

test('the cost is that of an answered case times the volume, and unknown for an unknown model', () => {
  const usage = { input: 1000, output: 200, cacheRead: 0, cacheWrite: 0 };
  const { prices } = reportWith((row) => (row < 10 ? FAILED : { usage }), {
    model: 'claude-haiku-4-5',
    monthlyVolume: 200_000,
    variants: [{ id: 'b', model: 'unknown' }],
  });
  // At $1 and $5 for a million tokens.
  expect(prices[0].monthly).toBeCloseTo(400);
  expect(prices[1]).toBeNull();
});

test.each([
  ['Supplier invoices', '', 'invoices'],
  ['Untitled', 'InvoiceData', 'invoices'],
  ['Invoice review', '', 'invoices'],
  ['Product reviews', '', 'reviews'],
  ['Orders from emails', 'Order', 'emails'],
  ['Insurance policy', '', 'policies'],
  ['Waybills', 'Waybill', 'waybills'],
  ['Agent for refunds and orders', '', 'cases'],
  ['Analysis', 'ExtractionResult', 'cases'],
  ['Rechnungen', 'Rechnung', 'cases'],
])('a draft "%s" with a schema "%s" has %s', (title, schemaTitle, noun) => {
  const output = { enabled: true, schema: JSON.stringify({ title: schemaTitle }) };
  expect(derivedNoun(newDraft({ title, output }))).toBe(noun);
});

test.each([
  ['$tool', 'Tool choice'],
  ['find_order.order_id', 'Find order › Order number'],
  ['lines[].count', 'Lines › Count'],
  ['gone_away', 'Gone away'],
])('the field %s is labelled "%s"', (field, label) => {
  const schema = JSON.stringify({ properties: { order_id: { title: 'Order number' } } });
  expect(fieldLabeller(draftWith(undefined, [], { tools: [{ name: 'find_order', schema }] }))(field)).toBe(label);
});

test.each([
  ['€1,202.50', '€1,157.50', '€1,202.50'],
  ['1.202,50', '€1,157.50', '€1,202.50'],
  ['$1,202.50', '1157.5', '$1,202.50'],
])('a wrong amount and the label %s are shown in one form, unless the currency differs', (cell, actual, expected) => {
  const schema = JSON.stringify({
    type: 'object',
    properties: { total: { type: 'number' }, currency: { type: 'string' } },
  });
  const draft = draftWith(['expected.total'], [[cell]], { output: { enabled: true, schema } });
  const results = [resultWith('{"total":1157.5,"currency":"EUR"}')];
  const { examples } = figuresOf({ at: 0, draft, results }, results.map(new Scorer(draft).lineOf), [], 0);
  expect(examples[0].mistakes).toMatchObject([{ actual, expected }]);
});
