import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { jobsOf } from './batch.ts';
import { PATIENCE_MS } from './pace.ts';
import { pendingJobs, runBatch } from './runner.ts';
import { draftWith, resultWith } from './testing.ts';

beforeEach(() => {
  vi.useFakeTimers();
  let seed = 1;
  vi.spyOn(Math, 'random').mockImplementation(() => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  });
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const usageOf = (output) => ({ input: 0, output, cacheRead: 0, cacheWrite: 0 });
const EXCEEDED = { kind: 'quota', cause: 'exceeded' };
const OVERLOADED = { kind: 'overloaded', status: 529 };
const after = (ms) => ({
  kind: 'quota',
  cause: 'rate-limit',
  headers: [['retry-after', String(Math.ceil(ms / 1000))]],
});

/** `refuse` gives the failure of a call, if it fails. Refusals come in 30 ms, and answers in `latency`. */
async function play(count, refuse, { latency = 400, results = [], more, usage = () => usageOf(1), ...options } = {}) {
  const rows = Array.from({ length: count }, (_, row) => [String(row), options.text?.(row) ?? 'x']);
  const batch = { draft: draftWith(['order_id', 'text'], rows, more), target: 'vertex', results };
  const start = Date.now();
  const seen = { calls: [], wasted: 0, widest: 0, results: [], notes: [] };
  let underWay = 0;
  async function send({ cases, model }) {
    const call = { at: Date.now() - start, row: Number(cases.rows[0][0]), model, underWay, nth: seen.calls.length };
    seen.calls.push(call);
    const failure = refuse(call);
    const { headers = [], status = failure ? 429 : 200, ...diagnosis } = failure || { kind: 'ok', usage: usage(call) };
    if (failure) seen.wasted++;
    else seen.widest = Math.max(seen.widest, ++underWay);
    await new Promise((resolve) => setTimeout(resolve, failure ? 30 : latency));
    if (!failure) underWay--;
    return { diagnosis, reply: { status, headers, totalMs: 1 } };
  }
  const running = runBatch(batch, {
    jobs: results.length ? pendingJobs(batch) : jobsOf(batch.draft),
    spendingLimit: 1000,
    send,
    keep: (result) => void seen.results.push(result),
    onThrottle: (note) => seen.notes.push(note),
    ...options,
  }).then((ending) => ({ ending, seconds: (Date.now() - start) / 1000 }));
  await vi.runAllTimersAsync();
  const answered = seen.results.filter(({ kind }) => kind === 'ok').length;
  const spent = seen.results.reduce((sum, { cost }) => sum + cost, 0);
  const pending = pendingJobs({ ...batch, results: [...results, ...seen.results] }).length;
  return { ...(await running), ...seen, answered, spent, pending };
}

function fixedWindow(most, say = after) {
  const used = new Map();
  return ({ at }) => {
    const minute = Math.floor(at / 60_000);
    used.set(minute, (used.get(minute) ?? 0) + 1);
    return used.get(minute) > most && say(60_000 - (at % 60_000));
  };
}

function slidingWindow(most) {
  const times = [];
  return ({ at }) => {
    const wait = (times.at(-most) ?? -60_000) + 60_000 - at;
    return wait > 0 ? after(wait) : void times.push(at);
  };
}

function bucket(perMinute, { size = perMinute, weight = () => 1, say = after } = {}) {
  let [level, last] = [size, 0];
  return (call) => {
    level = Math.min(size, level + ((call.at - last) * perMinute) / 60_000);
    last = call.at;
    if (level < weight(call)) return say(((weight(call) - level) * 60_000) / perMinute);
    level -= weight(call);
  };
}

const atOnce = (most) => (call) => call.underWay >= most && EXCEEDED;
const silently = () => EXCEEDED;

test.each([
  // The limit, the most seconds and wasted calls for 200 cases, and how long an answer takes.
  ['a fixed window of 60 a minute', () => fixedWindow(60), 190, 40],
  ['the same, with slow answers', () => fixedWindow(60), 260, 40, 10_000],
  ['the same, with instant answers', () => fixedWindow(60), 185, 40, 5],
  ['the same, with no retry-after', () => fixedWindow(60, silently), 200, 70],
  ['a sliding window', () => slidingWindow(60), 195, 40],
  ['a token bucket', () => bucket(60), 150, 40],
  ['the same, with slow answers', () => bucket(60), 220, 40, 10_000],
  ['the same, with no burst', () => bucket(60, { size: 1 }), 290, 30],
  ['the same, with no retry-after', () => bucket(60, { say: silently }), 150, 50],
  ['a bucket of 5 a minute', () => bucket(5), 2450, 30],
  ['a bucket of tokens', () => bucket(60_000, { weight: ({ row }) => 200 + ((row * 7) % 5) * 400 }), 150, 60],
  ['8 calls at once', () => atOnce(8), 25, 20],
  ['1 call at once', () => atOnce(1), 200, 120],
  ['every fifth call refused', () => (call) => call.nth % 5 === 4 && after(1000), 100, 50],
  ['one call in ten overloaded', () => (call) => call.nth > 0 && Math.random() < 0.1 && OVERLOADED, 40, 35],
])('under %s, every case is answered: %#', async (_, limit, seconds, wasted, latency) => {
  const played = await play(200, limit(), { latency });
  expect(played).toMatchObject({ ending: { cause: 'done' }, answered: 200, results: { length: 200 } });
  expect(played.seconds).toBeLessThanOrEqual(seconds);
  expect(played.wasted).toBeLessThanOrEqual(wasted);
});

test.each([
  [undefined, 32, 14],
  [8, 8, 51],
  [2, 2, 201],
])('with a concurrency of %s, calls widen from five to %i', async (concurrency, widest, seconds) => {
  const played = await play(1000, () => {}, { concurrency });
  expect(played).toMatchObject({ widest, notes: [] });
  expect(played.calls.filter(({ at }) => at === 400)).toHaveLength(Math.min(5, widest));
  expect(played.seconds).toBeLessThanOrEqual(seconds);
});

test('one throttled reply pauses and narrows all calls, and the user is told until it is over', async () => {
  const { calls, notes } = await play(400, ({ nth }) => nth === 100 && after(7000));
  const since = (from, to) => calls.filter(({ at }) => at > calls[100].at + from && at < calls[100].at + to);
  expect(since(30, 7030)).toEqual([]);
  expect(since(7000, 7400)[0].row).toBe(calls[100].row);
  expect(Math.max(...since(7000, 9000).map(({ underWay }) => underWay))).toBeLessThan(24);
  expect(notes).toEqual([expect.stringMatching(/^Waiting on a rate limit for .*Sonnet/), undefined]);
});

test.each([
  ['a quota of zero', EXCEEDED, 3, 2],
  ['an overload', OVERLOADED, 5, 8],
  ['a rate limit', after(1000), 5, 5],
  ['a limit that asks for an hour', after(3_600_000), 1, 1],
  ['a refusal that asks for no retry', { ...EXCEEDED, headers: [['x-should-retry', 'false']] }, 1, 1],
])('%s that lets nothing through ends the batch promptly', async (_, failure, length, seconds) => {
  const played = await play(50, () => failure);
  expect(played).toMatchObject({ ending: { diagnosis: { kind: failure.kind } }, calls: { length }, pending: 50 });
  expect(played.seconds).toBeLessThan(seconds);
});

test.each([EXCEEDED, OVERLOADED, after(60_000)])('%j that stays shut leaves the rest to resume', async (failure) => {
  const played = await play(50, ({ nth }) => nth >= 10 && failure);
  expect(played).toMatchObject({ ending: { cause: 'set-up' }, answered: 10, pending: 40 });
  expect(played.seconds * 1000 - PATIENCE_MS).toSatisfy((ms) => ms > 0 && ms < 62_000);
});

test.each([
  { kind: 'quota', cause: 'spend-limit', headers: [['x-should-retry', 'true']] },
  { kind: 'permission', cause: 'billing', status: 402 },
])('%j stops the batch at once', async (failure) => {
  const played = await play(100, ({ nth }) => nth >= 10 && failure);
  expect(played).toMatchObject({ ending: { diagnosis: { cause: failure.cause } }, answered: 10, pending: 90 });
  expect(new Set(played.calls.map(({ row }) => row)).size).toBe(played.calls.length);
});

test('a batch that is resumed while its quota is used up waits for it', async () => {
  const results = [resultWith('{}', { usage: usageOf(1) })];
  expect(await play(20, ({ at }) => at < 55_000 && EXCEEDED, { results })).toMatchObject({ answered: 19, pending: 0 });
});

test('a resumed batch goes on past rows that are rejected', async () => {
  const refuse = ({ row }) => row < 6 && { kind: 'bad-request', status: 400 };
  expect(await play(20, refuse, { results: [resultWith('{}')] })).toMatchObject({ answered: 14, pending: 0 });
});

test('a case that is always throttled holds up no other', async () => {
  expect(await play(50, ({ row }) => row === 3 && after(1000))).toMatchObject({ answered: 49, pending: 1 });
});

test.each([
  ['slow', () => fixedWindow(10), 'done', 200],
  ['shut', () => fixedWindow(10, () => after(3_600_000)), 'set-up', 110],
])('a model whose quota is %s does not hold up another', async (_, limit, cause, answered) => {
  const limited = limit();
  const more = { variants: [{ model: 'other' }] };
  const played = await play(100, (call) => call.model === 'other' && limited(call), { more });
  expect(played).toMatchObject({ ending: { cause }, answered });
  expect(played.calls.findLast(({ model }) => model !== 'other').at).toBeLessThan(5000);
});

test.each([
  ['the first', { model: 'other', variants: [{ model: 'claude-sonnet-5-5' }] }],
  ['a later', { variants: [{ model: 'other' }] }],
])('where %s variant has a quota of zero, the others finish', async (_, more) => {
  const played = await play(100, ({ model }) => model === 'other' && EXCEEDED, { more });
  expect(played).toMatchObject({ ending: { diagnosis: EXCEEDED }, answered: 100, pending: 100, wasted: 3 });
  expect(played.notes).toContainEqual(expect.stringMatching(/^No call to other gets through/));
});

test('Stop ends a pause at once', async () => {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), 5000);
  const played = await play(50, fixedWindow(10), { signal: stop.signal });
  expect(played).toMatchObject({ ending: { cause: 'stopped' }, seconds: 5, results: { length: 10 } });
});

test.each([
  [{ kind: 'unknown', status: 408 }, 500],
  [{ kind: 'unknown', status: 409 }, 500],
  [{ kind: 'overloaded', cause: 'server-error', status: 500 }, 500],
  [{ kind: 'unreachable', status: 0 }, 500],
  [{ kind: 'stream-broken', cause: 'overloaded_error', status: 200, usage: usageOf(1) }, 500],
  [{ kind: 'bad-request', status: 400, headers: [['x-should-retry', 'true']] }, 500],
  [
    {
      ...EXCEEDED,
      headers: [
        ['retry-after-ms', '2500'],
        ['retry-after', '9'],
      ],
    },
    2500,
  ],
  [{ ...EXCEEDED, headers: [['retry-after', 'Thu, 01 Jan 1970 00:00:20 GMT']] }, 20_000],
  [{ ...EXCEEDED, headers: [['retry-after', 'soon']] }, 500],
  [{ kind: 'overloaded', cause: 'server-error', status: 500, headers: [['x-should-retry', 'false']] }, undefined],
  [{ kind: 'bad-request', status: 400 }, undefined],
])('%j is sent again after %s ms, less jitter', async (failure, ms) => {
  vi.setSystemTime(0);
  const [, again] = (await play(1, ({ nth }) => nth === 0 && failure)).calls;
  if (ms === undefined) expect(again).toBeUndefined();
  else expect(again.at).toSatisfy((at) => at >= 0.75 * ms && at <= ms + 31);
});

const { settings } = draftWith();
const allowing = (max_tokens) => ({ settings: { ...settings, max_tokens } });

test.each([
  // An output token costs a thousandth of a cent, and an input token a fifth of that.
  ['later answers are long', 0.1, { more: allowing(10_000), usage: ({ row }) => usageOf(row < 60 ? 1 : 10_000) }],
  [
    'extra request parameters allow long answers',
    0.5,
    { more: { extra: '{"max_tokens":50000}' }, usage: ({ row }) => usageOf(row < 60 ? 1 : 50_000) },
  ],
  [
    'later inputs are long',
    0.1,
    {
      more: allowing(10),
      text: (row) => 'word '.repeat(row < 60 ? 1 : 40_000),
      usage: ({ row }) => ({ ...usageOf(0), input: row < 60 ? 1 : 50_000 }),
    },
  ],
  ['the first call was free', 0.1, { more: allowing(10_000), usage: ({ row }) => usageOf(row && 10_000) }],
])('where %s, the spending limit is passed by less than one call', async (_, dearest, options) => {
  const { ending, spent } = await play(120, () => {}, { spendingLimit: 1.05, ...options });
  expect(ending.cause).toBe('spending-limit');
  expect(spent).toSatisfy((dollars) => dollars >= 1.05 && dollars < 1.05 + dearest);
});

test('the default spending limit leaves room for the full width', async () => {
  expect(await play(200, () => {}, { spendingLimit: 5 })).toMatchObject({ widest: 32, answered: 200 });
});

const INVOICES = {
  text: () => 'word '.repeat(2400),
  usage: () => ({ ...usageOf(200), input: 3000 }),
  spendingLimit: 5,
};

test('so it does for 300 invoices, which use half of it', async () => {
  const played = await play(300, () => {}, INVOICES);
  expect(played).toMatchObject({ widest: 32, answered: 300, notes: [] });
  expect(played.seconds).toBeLessThan(1.1 * (await play(300, () => {})).seconds);
});

test('a batch that the spending limit narrows says so once', async () => {
  const played = await play(200, () => {}, { ...INVOICES, more: allowing(64_000) });
  expect(played).toMatchObject({ widest: 8, answered: 200 });
  expect(played.notes).toEqual([expect.stringContaining('lower max_tokens')]);
});
