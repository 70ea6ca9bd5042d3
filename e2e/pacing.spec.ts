import { CHANNEL_HEADER } from '../core/api/channel.ts';
import { CONCURRENCY } from '../core/cases/runner.ts';
import { holdAfter, load, numbered, progress } from './support/cases.ts';
import { expect, test } from './support/playground.ts';
import { answerWith, CONTACT, failWith } from './support/replies.ts';

test('a batch widens past the browser’s six connections, leaves one free, and cancels all its calls', async ({
  vertex: app,
  google,
  page,
}) => {
  const answered = 60;
  google.onCall = (call, response) =>
    google.calls.length <= answered && setTimeout(answerWith(CONTACT), 200, call, response);
  await load(app, numbered(150));
  await app.button('Run 150 cases').click();
  await expect.poll(() => google.calls.length).toBe(answered + CONCURRENCY);
  expect(await page.evaluate(async () => (await fetch('/api/config')).status)).toBe(200);
  await app.button('Stop').click();
  await app.button('Stop now').click();
  await expect(page.getByText(`Cancelled ${CONCURRENCY} calls in progress`)).toBeVisible();
  const held = google.calls.slice(answered);
  expect(await Promise.all(held.map(({ aborted }) => aborted))).toEqual(Array(CONCURRENCY).fill(true));
});

test('a throttled batch says that it waits, and finishes', async ({ vertex: app, google, page }) => {
  let isShut = true;
  google.onCall = (call, response) =>
    isShut && google.calls.length > 10
      ? failWith(429, 'Quota exceeded for aiplatform')(call, response.setHeader('retry-after', '1'))
      : answerWith(CONTACT)(call, response);
  await load(app, numbered(40));
  await app.button('Run 40 cases').click();
  await expect(page.getByText('Waiting on a rate limit')).toBeVisible();
  isShut = false;
  await expect(progress(app)).toHaveText('All 40 done');
  await expect(page.getByText('Waiting on a rate limit')).toBeHidden();
});

for (const [name, route, handler] of [
  ['opens no channel', '**/api/channels', (route) => route.fulfill({ body: 'A proxy’s page' })],
  [
    'answers from another instance',
    '**/api/run?*',
    (route) => route.continue({ headers: { ...route.request().headers(), [CHANNEL_HEADER]: 'elsewhere/1' } }),
  ],
])
  test(`where the server ${name}, a batch goes five at a time`, async ({ vertex: app, google, page }) => {
    await page.route(route, handler);
    const release = holdAfter(google, 20);
    await load(app, numbered(60));
    await app.button('Run 60 cases').click();
    await expect(progress(app)).toHaveText('20 of 60 done');
    expect(await page.evaluate(async () => (await fetch('/api/config')).status)).toBe(200);
    expect(google.calls).toHaveLength(25);
    release();
    await expect(progress(app)).toHaveText('All 60 done');
    expect(google.calls).toHaveLength(60);
  });

test('a batch goes on after its channel is cut', async ({ vertex: app, google, page }) => {
  // Stands for a proxy that ends long responses.
  await page.evaluate(() => {
    const usual = fetch;
    const cut = new AbortController();
    addEventListener('cut', () => cut.abort());
    window.fetch = (path, options) =>
      usual(path, path === '/api/channels' && !cut.signal.aborted ? { ...options, signal: cut.signal } : options);
  });
  const release = holdAfter(google, 1);
  await load(app, numbered(30));
  await app.button('Run 30 cases').click();
  await expect.poll(() => google.calls.length).toBe(6);
  await page.evaluate(() => dispatchEvent(new Event('cut')));
  expect(await Promise.all(google.calls.slice(1, 6).map(({ aborted }) => aborted))).toEqual(Array(5).fill(true));
  release();
  await expect(progress(app)).toHaveText('All 30 done');
  expect(google.calls).toHaveLength(35);
});
