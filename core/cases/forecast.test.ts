import { describe, expect, test } from 'vitest';
import { workOf } from './compared-drafts.ts';
import { caseRates, monthlyCost } from './forecast.ts';
import { chooseVariant, describeChoice } from './forecast-choice.ts';
import { forecastNotes } from './forecast-notes.ts';
import { jobCommand, jobRegion, jobSelection } from './job-command.ts';
import { Scorer } from './scorer.ts';
import { draftWith, resultWith } from './testing.ts';

const SYSTEM = 'x'.repeat(14_000);
const table = (count, more) =>
  draftWith(
    ['order_id', 'text', 'expected.code'],
    Array.from({ length: count }, (_, row) => [String(row), 'text', 'A']),
    { model: 'claude-sonnet-5', system: SYSTEM, ...more },
  );
const call = (row, usage, more) =>
  resultWith('{}', { row, usage: { input: 5000, output: 500, cacheRead: 0, cacheWrite: 0, ...usage }, ...more });
const ratesFor = (results, more, target = 'vertex') => caseRates({ draft: table(3, more), results, target })[0];
const inCents = (cost) =>
  Object.fromEntries(Object.entries(cost).map(([key, value]) => [key, value && Number(value.toFixed(2))]));
const month = (rates, volume = 200_000) => inCents(monthlyCost(rates, volume));

// Sonnet 5 is $2 in and $10 out, so 5,000 and 500 tokens cost $0.015.
const PLAIN = [call(0), call(1)];
const CACHED = [call(0, { cacheWrite: 4000 }), call(1, { cacheRead: 4000 }), call(2, { cacheRead: 4000 })];

describe('a month of 200,000 cases', () => {
  test('tokens measured with caching on are converted back for the other columns', () => {
    // Warm: 1,000 × $2 + 4,000 × $0.20 + 500 × $10 a million is $0.0078. A job: $3,000 × 0.5 × 1.1.
    expect(month(ratesFor(CACHED, { cache: true }))).toEqual({ online: 3000, cached: 1560, job: 1650, best: 1560 });
  });

  test.each([
    ['a multi-region', PLAIN, { location: 'eu' }, 'vertex', { online: 3300, job: 1650 }],
    ['the Claude API', PLAIN, { location: 'eu' }, 'claude', { online: 3000, job: 1500 }],
    ['a failed call', [...PLAIN, call(2, { output: 1 }, { kind: 'quota' })], {}, 'vertex', { online: 3000 }],
    // ($0.015 + $0.025) / 2
    ['a truncated answer', [call(0), call(1, { output: 1500 }, { kind: 'truncated' })], {}, 'vertex', { online: 4000 }],
    [
      'uneven repeats',
      [call(0), call(0, {}, { repeat: 1 }), call(1, { output: 1500 })],
      {},
      'vertex',
      { online: 4000 },
    ],
    [
      'an unbilled refusal',
      [call(0), call(1, { unbilled: true }, { kind: 'refusal' })],
      {},
      'vertex',
      { online: 1500 },
    ],
    // (50,000 × $0.10 + 500 × $0.50 + 150,000 × $0.50 + 500 × $2.50) / 2 a million is $0.04075.
    [
      'one long case',
      [call(0, { input: 50_000 }), call(1, { input: 150_000 })],
      { model: 'claude-haiku-5-5' },
      'vertex',
      { online: 8150 },
    ],
    // No single call is long: 150,000 × $0.10 + 500 × $0.50.
    [
      'three turns',
      [call(0, { input: 150_000 }, { turns: 3 })],
      { model: 'claude-haiku-5-5' },
      'vertex',
      { online: 3050, job: undefined },
    ],
  ])('with %s', (_, results, more, target, expected) =>
    expect(month(ratesFor(results, more, target))).toMatchObject(expected),
  );
});

test('at a low volume the cache expires between cases, and is a loss', () => {
  // 864 a month is 0.1 in five minutes, so 1 − e^−0.1 = 9.516% are warm at $0.0078. The rest are cold at $0.017.
  expect(month(ratesFor(CACHED, { cache: true }), 864)).toMatchObject({ online: 12.96, cached: 13.93, best: 12.96 });
});

test('the later turns of a case always read the cache', () => {
  const turns = [call(0, { input: 10_000, cacheWrite: 4000, cacheRead: 4000 }, { turns: 2 })];
  // Both have 2,000 × $2 and 500 × $10. Then 8,000 × $0.20, or 4,000 × $2.50 and 4,000 × $0.20.
  expect(ratesFor(turns, { cache: true }).cached).toMatchObject({
    warm: expect.closeTo(0.0106, 8),
    cold: expect.closeTo(0.0198, 8),
  });
});

const ROW_WRITES = [call(0, { cacheWrite: 5000 }), call(1, { cacheWrite: 5000 })];

test.each([
  ['estimated', PLAIN, {}],
  ['unconfirmed', PLAIN, { model: 'claude-sonnet-5-5' }],
  ['under', [call(0, { input: 600 })], { system: 'Read.' }],
  ['nothing-shared', PLAIN, { system: '' }],
  ['prompt-omitted', PLAIN, { system: '', inputOmitted: true }],
  ['no-table', PLAIN, { cases: undefined }],
  ['not-cached', PLAIN, { cache: true }],
  ['never-read', ROW_WRITES, { cache: true }],
  ['never-read', CACHED, { extra: '{"cache_control":{"type":"ephemeral"}}' }],
])('caching that is %s never lowers the cost that variants are ranked by', (expected, results, more) => {
  const rates = ratesFor(results, more);
  expect(rates.cached.basis ?? rates.cached).toBe(expected);
  expect(month(rates).best).toBe(month(rates).online);
});

test('an unknown model or no answer gives no figure, and unknown batch support is marked', () => {
  expect(ratesFor(PLAIN, { model: 'claude-next' })).toBe('no-price');
  expect(ratesFor([])).toBe('no-answers');
  const isListed = (model, target) => ratesFor(PLAIN, { model }, target).job.isListed;
  expect([isListed('claude-haiku-5-5'), isListed('claude-haiku-5-5', 'claude'), isListed('claude-sonnet-4-6')]).toEqual(
    [false, true, true],
  );
});

test('the notes name simulated tokens, unconfirmed prices and the share of cache hits', () => {
  const batch = { draft: table(3, { model: 'claude-sonnet-5-5', cache: true }), results: CACHED, target: 'simulator' };
  expect(forecastNotes(batch, caseRates(batch), 864).map(({ text }) => text)).toEqual([
    expect.stringMatching(/^Simulated/),
    expect.stringContaining('list prices'),
    expect.stringMatching(/5 minutes.*10% of them.*unconfirmed for Sonnet 5\.5/),
    expect.stringContaining('unconfirmed'),
  ]);
});

test('the volume does not make a batch other work', () =>
  expect(workOf(table(2, { monthlyVolume: 5, messages: [] }))).toBe(workOf(table(2, { messages: [] }))));

/** Each variant gets its first `wrong` cases wrong. */
function choose(count, wrong, costs, { draft: more, change = (result) => result } = {}) {
  const draft = table(count, { variants: wrong.slice(1).map((_, id) => ({ id: String(id) })), ...more });
  const scorer = new Scorer(draft);
  const results = wrong.flatMap((misses, variant) =>
    draft.cases.rows.flatMap((_, row) =>
      change(resultWith(`{"code":"${row < misses ? 'B' : 'A'}"}`, { row, variant })),
    ),
  );
  const choice = chooseVariant(
    draft,
    results.map((result) => scorer.lineOf(result)),
    costs,
  );
  return { ...choice, ...describeChoice(choice, draft) };
}

test.each([
  // Five lost and none won happens by chance one time in 16, and six one time in 32.
  [[0, 5], [10, 1], 1],
  [[0, 6], [10, 1], 0],
  [[6, 0], [1, 10], 1],
  [[0, 2, 12], [10, 5, 1], 1],
  // C is within chance of A, but not of B.
  [[4, 0, 8], [5, 10, 1], 0],
  [[3, 0], [1, 1], 1],
])('with %j wrong of 40 at the costs %j, variant %d is chosen', (wrong, costs, variant) =>
  expect(choose(40, wrong, costs)).toMatchObject({ kind: 'chosen', variant }),
);

test('a choice that is behind says so', () =>
  expect(choose(40, [0, 2, 12], [10, 5, 1]).detail).toMatch(
    /B is behind.*loses 2 and wins 0 of 40.*C is measurably worse.*loses 12/,
  ));

const unlabelled = { columns: ['order_id', 'text'], rows: Array(40).fill(['1', 'a']), files: [], selected: 0 };
const failed = (result) => ({ ...result, kind: 'quota', json: undefined });

test.each([
  ['too-few', 19, [10, 1], {}],
  ['too-few', 5, [10, 1], { change: (result) => [0, 1, 2, 3, 4].map((repeat) => ({ ...result, repeat })) }],
  ['no-labels', 40, [10, 1], { draft: { cases: unlabelled } }],
  ['simulated', 40, [10, 1], { change: (result) => ({ ...result, simulated: true }) }],
  ['no-price', 40, [10, undefined], {}],
  ['incomplete', 40, [10, 1], { change: (result) => (result.row < 30 ? result : []) }],
  ['incomplete', 40, [10, 1], { change: (result) => (result.variant && result.row > 30 ? failed(result) : result) }],
])('no variant is named: %s', (kind, count, costs, options) =>
  expect(choose(count, [0, 0], costs, options)).toMatchObject({ kind, title: 'No variant is recommended' }),
);

test.each([
  ['claude-sonnet-5-5', 'global', 'us-east5'],
  ['claude-sonnet-5-5', 'eu', 'europe-west1'],
  ['claude-opus-5-5', 'us', 'us-east5'],
  ['claude-sonnet-4-6', 'asia-southeast1', 'asia-southeast1'],
  ['claude-opus-5-5', 'asia-southeast1', undefined],
  ['claude-haiku-5-5', 'global', undefined],
])('a job of %s from %s runs in %s', (model, location, region) => expect(jobRegion(model, location)).toBe(region));

test('a file’s name stays one word of the command', () =>
  expect(jobCommand({ file: "-it's $HOME.formwork.yaml", table: 'a.csv', target: 'claude' })).toBe(
    "formwork run './-it'\\''s $HOME.formwork.yaml' --cases a.csv --target claude --batch",
  ));

const MEASURED = { model: 'claude-opus-5-5', system: 'Be brief.' };

test.each([
  [{ variants: [{ effort: 'low' }, MEASURED], repeats: 3 }, '--variant C --repeats 1', false],
  [{ ...MEASURED, variants: [{ effort: 'low' }] }, '--variant A', false],
  [{ ...MEASURED, location: 'eu' }, '', false],
  [{ system: 'Be brief.' }, '--model claude-opus-5-5', false],
  [{ variants: [{ ...MEASURED, system: 'Edited.' }] }, '--variant A --model claude-opus-5-5', true],
])('from a draft with %j, the measured variant is run by "%s"', (more, flags, lacksChanges) => {
  const selection = jobSelection(draftWith(['text'], [], more), draftWith(['text'], [], MEASURED));
  expect({ ...selection, flags: selection.flags.join(' ') }).toEqual({ flags, lacksChanges });
});
