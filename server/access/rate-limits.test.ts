import { expect, test } from 'vitest';
import { jobsOf } from '../../core/cases/batch.ts';
import { runBatch } from '../../core/cases/runner.ts';
import { draftWith } from '../../core/cases/testing.ts';
import { diagnoseReply } from '../../core/index.ts';
import { GUESSES_A_MINUTE, REQUESTS_A_MINUTE } from './rate-limits.ts';
import { AUDIENCE, assertion, bearer, hostedApp, MEMBER, passTime, TOKENS } from './testing.ts';

const repeat = (count, work) => Promise.all(Array.from({ length: count }, work));

test("one user's limit leaves the others alone, and ends when it says", async () => {
  const { call, status } = await hostedApp({ FORMWORK_IAP_AUDIENCE: AUDIENCE });
  const busy = assertion();
  expect(new Set(await repeat(REQUESTS_A_MINUTE, () => status('GET /api/config', busy)))).toEqual(new Set([200]));
  const refused = await call('GET /api/config', busy);
  expect(refused.json().formwork.code).toBe('rate-limited');
  expect(await status('GET /api/config', assertion({ email: 'b@example.com' }))).toBe(200);
  passTime(Number(refused.headers['retry-after']));
  expect(await status('GET /api/config', busy)).toBe(200);
});

test('a user whose calls are at the limit can still use the page', async () => {
  const { status } = await hostedApp(TOKENS);
  const statuses = await repeat(REQUESTS_A_MINUTE + 1, () => status('POST /api/run', bearer(MEMBER)));
  expect(statuses.filter((each) => each === 429)).toHaveLength(1);
  expect(await status('GET /api/config', bearer(MEMBER))).toBe(200);
});

test('a batch of 5,000 instant calls is slowed, and finishes', async () => {
  const { call, signIn } = await hostedApp(TOKENS);
  const member = await signIn(MEMBER);
  const draft = draftWith(
    ['text'],
    Array.from({ length: 5000 }, () => ['x']),
  );
  const [kinds, waits] = [[], []];
  const ending = await runBatch(
    { draft, target: 'simulator', results: [] },
    {
      jobs: jobsOf(draft),
      spendingLimit: 1,
      keep: ({ kind }) => void kinds.push(kind),
      wait: async (ms) => void passTime(waits[waits.push(ms) - 1] / 1000),
      async send() {
        // Calls to a model have the same limit, and this route is the quickest.
        const { statusCode: status, headers, body } = await call('GET /api/config', member);
        const diagnosis = status === 200 ? { kind: 'ok' } : diagnoseReply({ request: {}, status, body });
        return { diagnosis, reply: { status, headers: Object.entries(headers) } };
      },
    },
  );
  expect(ending).toEqual({ cause: 'done' });
  expect(kinds).toEqual(Array(5000).fill('ok'));
  expect(waits[0]).toBe(60_000);
});

test.each([
  ['the form', ({ status }, token, more) => status('POST /sign-in', {}, { token }, more), 204],
  ['a header', ({ status }, token, more) => status('GET /api/config', bearer(token), undefined, more), 200],
])('guesses through %s are limited for their address, even when they come at once', async (_, attempt, accepted) => {
  const app = await hostedApp(TOKENS);
  const session = await app.signIn(MEMBER);
  // A whole office may share one address.
  expect(new Set(await repeat(200, () => attempt(app, MEMBER)))).toEqual(new Set([accepted]));
  const statuses = await repeat(200, (_, n) => attempt(app, n === 199 ? MEMBER : `guess-${n}`));
  expect(statuses.filter((status) => status === 401)).toHaveLength(GUESSES_A_MINUTE);
  expect(statuses.at(-1)).toBe(429);
  expect(await attempt(app, MEMBER, { remoteAddress: '127.0.0.2' })).toBe(accepted);
  expect(await app.status('GET /api/config', session)).toBe(200);
  passTime(60);
  expect(await attempt(app, MEMBER)).toBe(accepted);
});

test('behind a proxy, a caller cannot choose the address that is counted', async () => {
  const { status } = await hostedApp({ ...TOKENS, FORMWORK_PUBLIC_URL: 'https://formwork.example.com' });
  const guess = (forwarded) => status('GET /api/config', { ...bearer('guess'), 'x-forwarded-for': forwarded });
  await repeat(GUESSES_A_MINUTE, (_, n) => guess(`198.51.100.${n}, 192.0.2.1`));
  expect([await guess('192.0.2.1'), await guess('192.0.2.2')]).toEqual([429, 401]);
});
