import { once } from 'node:events';
import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { DELETE_KEY_HEADER } from '../../core/api/protocol.ts';
import { LIMITS } from '../../core/limits.ts';
import { REQUEST_SHAPES, SNAPSHOT_SHAPES } from '../../e2e/support/large-bodies.ts';
import { emptySqlite, opened, share } from '../store/testing.ts';
import { failureOf, formworkForTest, googleForTest, post, RUN, rawRequest } from '../testing.ts';

const SAVE = '/api/snapshots';
const CHUNKED = { 'transfer-encoding': 'chunked' };
const snapshotOf = SNAPSHOT_SHAPES['non-Latin text'].make;

/** Declares the largest snapshot, and sends none of it. Resolves once the server has seen the request. */
async function stall(app) {
  const headers = { 'content-length': LIMITS.snapshotBytes, expect: '100-continue' };
  const upload = request(app.url + SAVE, { method: 'POST', headers, agent: false }).on('error', () => {});
  onTestFinished(() => upload.destroy());
  const answered = new Promise((resolve) => upload.on('response', resolve));
  await once(upload, 'continue');
  return { answered, leave: () => upload.destroy() };
}
const stallMany = (app, length) => Promise.all(Array.from({ length }, () => stall(app)));

test('past the queue large bodies get 503, smaller ones go on, and those who leave free their shares', async () => {
  const app = await formworkForTest();
  const stalled = await stallMany(app, 70);
  expect((await Promise.race(stalled.map(({ answered }) => answered))).statusCode).toBe(503);
  const body = snapshotOf(2e6);
  for (const headers of [{}, CHUNKED]) {
    const refused = await rawRequest(app, SAVE, { method: 'POST', headers, body });
    expect(refused).toMatchObject({ status: 503, headers: { 'retry-after': '5' } });
    for (const bytes of [100, 500_000])
      expect((await rawRequest(app, SAVE, { method: 'POST', headers, body: snapshotOf(bytes) })).status).toBe(200);
  }
  expect((await post(app)).status).toBe(200);
  for (const { leave } of stalled) leave();
  await expect.poll(async () => (await post(app, SAVE, body)).status, { timeout: 10_000 }).toBe(200);
  expect(app.output.stderr).toBe('');
});

test('those who are not signed in take no share', async () => {
  const token = 'a-token-of-sixteen-characters';
  const app = await formworkForTest({ env: { FORMWORK_ACCESS_TOKEN: token } });
  await stallMany(app, 70);
  const headers = { authorization: `Bearer ${token}` };
  expect((await post(app, SAVE, snapshotOf(2e6), { headers })).status).toBe(200);
});

test('a body of unknown length arrives whole, and is refused past the limit', async () => {
  const google = await googleForTest();
  const app = await formworkForTest({ vertex: google });
  const send = (path, body) => rawRequest(app, path, { method: 'POST', headers: CHUNKED, body });
  for (const bytes of [100, 300_000, 6e6]) {
    const body = Buffer.from(REQUEST_SHAPES['non-Latin lines'].make(bytes));
    expect((await send(RUN, body)).status).toBe(200);
    expect(google.calls.at(-1).body.equals(body)).toBe(true);
  }
  expect((await send(RUN, Buffer.alloc(LIMITS.requestBytes + 1))).status).toBe(413);
  expect(String((await send(SAVE, Buffer.alloc(LIMITS.snapshotBytes + 1e6))).body)).toContain('32 MB');
});

test.each([
  [SAVE, 'millions of numbers', SNAPSHOT_SHAPES, /3,000,000 values/],
  [SAVE, 'millions of empty objects', SNAPSHOT_SHAPES, /1,000,000 arrays and objects/],
  [SAVE, 'deep nesting', SNAPSHOT_SHAPES, /1,000,000 arrays and objects/],
  [SAVE, 'millions of bad items', SNAPSHOT_SHAPES, /eventTimes\.0`/],
  [RUN, 'millions of numbers', REQUEST_SHAPES, /500,000 JSON values/],
])('%s refuses %s with the reason', async (path, name, shapes, message) => {
  const app = await formworkForTest({ env: { NODE_OPTIONS: '--max-old-space-size=512' } });
  const { make, status } = shapes[name];
  expect(await failureOf(await post(app, path, make(30e6)))).toMatchObject({
    status,
    message: expect.stringMatching(message),
  });
});

test('a large request is simulated as a stream too', async () => {
  const app = await formworkForTest();
  const response = await post(app, RUN, REQUEST_SHAPES['a PDF'].make(5e6).replace('{', '{"stream":true,'));
  expect(await response.text()).toMatch(/^event: message_start.*event: message_stop/s);
});

test('readers who do not read hold one copy between them, and a deleted link opens for nobody new', async () => {
  const app = await formworkForTest();
  const body = SNAPSHOT_SHAPES.attachments.make(30e6);
  const { id, deleteKey } = await share(app, body);
  const url = `${app.url}${SAVE}/${id}`;
  const idle = await Promise.all(Array.from({ length: 20 }, () => fetch(url)));
  expect((await opened(app, id)) === body).toBe(true);
  await fetch(url, { method: 'DELETE', headers: { [DELETE_KEY_HEADER]: deleteKey } });
  expect((await fetch(url)).status).toBe(404);
  await Promise.all(idle.map((response) => response.body.cancel()));
});

test('readers who leave free their shares', async () => {
  const app = await formworkForTest();
  const body = SNAPSHOT_SHAPES.attachments.make(30e6);
  const { id } = await share(app, body);
  for (let round = 0; round < 4; round++) await (await fetch(`${app.url}${SAVE}/${id}`)).body.cancel();
  expect((await opened(app, id)) === body).toBe(true);
  expect(app.output.stderr).toBe('');
});

test('large snapshots that are acknowledged around SIGTERM are there after a restart', async () => {
  const env = await emptySqlite();
  const app = await formworkForTest({ env });
  const body = snapshotOf(3e6);
  const saves = Array.from({ length: 8 }, () => share(app, body));
  await Promise.race(saves);
  const exit = app.signal('SIGTERM');
  const links = (await Promise.allSettled(saves)).flatMap(({ value }) => value ?? []);
  expect((await exit).code).toBe(0);
  expect(links.length).toBeGreaterThan(1);
  const next = await formworkForTest({ env });
  for (const { id } of links) expect((await opened(next, id)) === body).toBe(true);
});
