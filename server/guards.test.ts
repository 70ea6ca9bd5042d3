import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Formwork, startFormwork } from '../e2e/support/formwork.ts';
import { RUN, rawRequest, requestBody } from './testing.ts';

let app: Formwork;
beforeAll(async () => {
  app = await startFormwork();
});
afterAll(() => app.stop());

const run = (headers, path = RUN) => rawRequest(app, path, { method: 'POST', headers, body: requestBody() });

test.each([
  { host: 'rebound.test' },
  { host: 'localhost.rebound.test:80' },
  { host: 'rebound.test', origin: 'http://rebound.test' },
  { origin: 'https://other.test' },
  { origin: 'null' },
  { origin: 'http://127.0.0.1:1' },
  { 'sec-fetch-site': 'cross-site' },
  { 'sec-fetch-site': 'same-site' },
])('the API rejects %j', async (headers) => {
  for (const { status, body } of [await run(headers), await rawRequest(app, '/api/config', { headers })]) {
    expect([status, JSON.parse(body).formwork.code]).toEqual([403, 'forbidden']);
  }
});

test('an escaped path is guarded too', async () => {
  expect((await run({ 'sec-fetch-site': 'cross-site' }, RUN.replace('api', '%61pi'))).status).toBe(403);
});

test('the page itself, a forwarded port and programs are let in', async () => {
  expect((await run({ origin: app.url, 'sec-fetch-site': 'same-origin' })).status).toBe(200);
  expect((await run({ host: 'localhost:8080', origin: 'http://localhost:8080' })).status).toBe(200);
  expect((await run({ host: '[::1]:8080' })).status).toBe(200);
});

test('other sites may link to the page, but not under their own name', async () => {
  expect((await rawRequest(app, '/', { headers: { 'sec-fetch-site': 'cross-site' } })).status).toBe(200);
  expect((await rawRequest(app, '/', { headers: { host: 'rebound.test' } })).status).toBe(403);
});

test('the page and relayed replies carry a strict content security policy', async () => {
  for (const { headers } of [await rawRequest(app, '/'), await run({})]) {
    const policy = headers['content-security-policy'];
    expect(policy.split(';')).toEqual(expect.arrayContaining(["default-src 'self'", "script-src 'self'"]));
    expect(policy).not.toMatch(/unsafe-eval|upgrade-insecure-requests|https?:|\*/);
    expect(headers['x-content-type-options']).toBe('nosniff');
  }
});
