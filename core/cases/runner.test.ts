import { expect, onTestFinished, test, vi } from 'vitest';
import { jobsOf } from './batch.ts';
import { csv } from './output.ts';
import { pendingJobs, runBatch, STOP_GRACE_MS } from './runner.ts';
import { isFailure, Scorer } from './scorer.ts';
import { coverageNote, disagreements, variantFigures } from './statistics.ts';
import { draftWith } from './testing.ts';

const DOLLAR = { input: 0, output: 100_000, cacheRead: 0, cacheWrite: 0 };
const OK = { kind: 'ok', usage: { ...DOLLAR, output: 1 } };

/** `script` gives the diagnosis for a case's number and the count of calls so far. */
async function play(count, script, { spendingLimit = 5, results = [], keep, ...more } = {}) {
  const draft = draftWith(
    ['order_id', 'text', 'expected.code'],
    Array.from({ length: count }, (_, n) => [String(n), '=1+1', 'a']),
    more,
  );
  const batch = { id: '', at: 0, draft, target: 'vertex', results };
  const seen = { calls: [], waits: [], atOnce: [], results: [] };
  let underWay = 0;
  const ending = await runBatch(batch, {
    jobs: jobsOf(draft),
    spendingLimit,
    wait: async (ms) => void seen.waits.push(ms),
    keep: keep ?? ((result) => void seen.results.push(result)),
    async send(sent) {
      const row = Number(sent.cases.rows[0][0]);
      const { headers = [], ...diagnosis } = script(row, seen.calls.push(row), sent);
      seen.atOnce.push(++underWay);
      await new Promise(setImmediate);
      underWay--;
      return {
        diagnosis: { title: '', ...diagnosis },
        reply: { status: diagnosis.usage ? 200 : 429, headers, totalMs: 1, simulated: false },
      };
    },
  });
  return { ...seen, ending, draft, pending: pendingJobs({ ...batch, results: seen.results }) };
}

test('the first call of each schema goes alone, and the rest start with five at a time', async () => {
  const { atOnce, results } = await play(10, () => OK, {
    variants: [{ schema: '{"type":"string"}' }, { effort: 'low' }],
  });
  expect(atOnce.slice(0, 8)).toEqual([1, 1, 1, 2, 3, 4, 5, 5]);
  expect(results).toHaveLength(30);
});

test('with prompt caching, so does the first call of each variant', async () => {
  const { atOnce } = await play(10, () => OK, { cache: true, variants: [{ system: 'Other' }, { effort: 'low' }] });
  expect(atOnce.slice(0, 5)).toEqual([1, 1, 1, 1, 2]);
});

test.each([
  [{ kind: 'org-policy' }, 1],
  [{ kind: 'unknown', cause: 'not-api' }, 1],
  [{ kind: 'quota', cause: 'exceeded' }, 3],
  [{ kind: 'bad-request' }, 3],
  [{ kind: 'unreachable' }, 5],
])('%j from the start stops the batch after %i calls', async (diagnosis, calls) => {
  expect(await play(20, () => diagnosis)).toMatchObject({ calls: { length: calls }, ending: { cause: 'set-up' } });
});

test('waits double, and a case that keeps failing does not stop the others', async () => {
  const { waits, ending } = await play(3, (row) => (row === 1 ? { kind: 'overloaded', cause: 'server-error' } : OK));
  expect(waits.map((ms) => Math.ceil(Math.log2(ms / 250)))).toEqual([1, 2, 3, 4]);
  expect(ending.cause).toBe('done');
});

test('it pauses at the spending limit, calls under way included', async () => {
  expect(await play(20, () => ({ kind: 'ok', usage: DOLLAR }), { spendingLimit: 3 })).toMatchObject({
    calls: { length: 3 },
    ending: { cause: 'spending-limit' },
    pending: { length: 17 },
  });
});

test('figures count what is valid, expected, empty and agreed, and an export runs no formula', async () => {
  const script = (row, _, { model }) =>
    row === 2
      ? { ...OK, kind: 'truncated', stopReason: 'max_tokens' }
      : {
          ...OK,
          stopReason: 'end_turn',
          output: {
            json: JSON.stringify({ code: row === 1 && model === 'other' ? '@b' : 'a', size: 'Small', lines: -1 }),
          },
        };
  const { draft, results } = await play(3, script, { variants: [{ model: 'other' }], repeats: 2 });
  const scorer = new Scorer(draft);
  const lines = results.map(scorer.lineOf);
  expect(variantFigures(lines.filter(({ result }) => result.variant === 1))).toMatchObject({
    valid: { count: 4, of: 6 },
    stops: [
      ['end_turn', 4],
      ['max_tokens', 2],
    ],
  });
  expect(disagreements(lines)).toEqual(new Map([[1, new Set([0])]]));
  expect(csv(draft, scorer.columns, lines)).toMatch(/"'=1\+1".*"'@b",Small,,,,-1,/);
});

test('a rerun that gets no answer leaves the earlier one', async () => {
  const { results } = await play(1, () => OK);
  expect(await play(1, () => ({ kind: 'credentials' }), { results })).toMatchObject({
    results: [],
    ending: { cause: 'set-up' },
  });
});

test('a case that stopped the batch is resumed last', async () => {
  const { pending } = await play(3, () => ({ kind: 'unreachable' }));
  expect(pending.map(({ row }) => row)).toEqual([1, 2, 0]);
});

test('a result that cannot be kept stops the batch', async () => {
  let calls = 0;
  await expect(play(50, () => ++calls && OK, { keep: () => Promise.reject(new Error('Full')) })).rejects.toThrow(
    'Full',
  );
  expect(calls).toBeLessThanOrEqual(6);
});

const answering = (code) => ({ ...OK, output: { json: JSON.stringify({ code }) } });

test.each(['overloaded', 'stream-broken', 'bad-request', 'unknown', 'quota', 'credentials'])(
  'a call lost as %s does not count against the model',
  async (kind) => {
    const { draft, results } = await play(4, (row) => (row === 3 ? { kind } : answering(row === 0 ? 'b' : 'a')));
    const lines = results.map(new Scorer(draft).lineOf);
    expect(variantFigures(lines)).toMatchObject({ valid: { count: 3, of: 3 } });
    expect(lines.filter(isFailure)).toHaveLength(1);
    expect(coverageNote(lines, 10)).toBe('Figures cover 3 of 10 calls: 1 got no answer, 6 not run.');
  },
);

test('an unbilled refusal costs nothing, and an estimate is marked', async () => {
  const { draft, results } = await play(2, (row) => ({
    kind: 'refusal',
    usage: { ...DOLLAR, [row ? 'estimated' : 'unbilled']: true },
  }));
  const lines = results.map(new Scorer(draft).lineOf);
  expect(lines.map((line) => variantFigures([line]))).toMatchObject([
    { cost: 0, isEstimated: false },
    { cost: 1, isEstimated: true },
  ]);
});

test('the CSV holds an answer that is plain text', async () => {
  const { draft, results } = await play(1, () => ({ ...OK, text: 'Plain, words' }));
  const scorer = new Scorer(draft);
  expect(csv(draft, scorer.columns, results.map(scorer.lineOf))).toMatch(/,answer_text,.*\r\n.*,"Plain, words",/);
});

test.each([
  ['ignores it', () => new Promise(() => {}), []],
  [
    'had begun to answer',
    (_, signal) =>
      new Promise((resolve) =>
        signal.addEventListener('abort', () => resolve({ diagnosis: { kind: 'stopped', usage: DOLLAR }, reply: {} })),
      ),
    [{ cause: 'cancelled', cost: 1 }],
  ],
])('after its grace, Stop cancels a call that %s', async (_, send, kept) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const batch = { id: '', at: 0, draft: draftWith(), target: 'vertex', results: [] };
  const [controller, results, ended] = [new AbortController(), [], vi.fn()];
  const keep = (result) => void results.push(result);
  runBatch(batch, { jobs: jobsOf(batch.draft), spendingLimit: 5, signal: controller.signal, send, keep }).then(ended);
  controller.abort();
  await vi.advanceTimersByTimeAsync(STOP_GRACE_MS - 1);
  expect(ended).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1000);
  expect(ended).toHaveBeenCalledWith({ cause: 'stopped', abandoned: 1 });
  expect(results).toMatchObject(kept);
  expect(pendingJobs({ ...batch, results })).toHaveLength(1);
});
