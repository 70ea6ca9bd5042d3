import { readdirSync } from 'node:fs';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Formwork, startFormwork } from '../../e2e/support/formwork.ts';
import { rawRequest } from '../testing.ts';

let app: Formwork;
let page: Awaited<ReturnType<typeof rawRequest>>;
beforeAll(async () => {
  app = await startFormwork();
  page = await rawRequest(app, '/');
});
afterAll(() => app.stop());

test('page routes get the page, which is never served stale', async () => {
  const routed = await rawRequest(app, '/some/where?from=a.b');
  expect(routed.body).toEqual(page.body);
  for (const { status, headers } of [page, routed]) {
    expect([status, headers['cache-control']]).toEqual([200, 'no-cache']);
    expect(headers['content-type']).toContain('text/html');
  }
});

test.each(['/s/abc', '/s/abc?from=a.b', '/view'])('%s gets the viewer', async (path) => {
  const { status, body } = await rawRequest(app, path);
  expect([status, body]).toEqual([200, (await rawRequest(app, '/view.html')).body]);
});

test.each([
  ['br', brotliDecompressSync],
  ['gzip', gunzipSync],
])('hashed assets are immutable and come as %s', async (encoding, decompress) => {
  const [script] = /\/assets\/[^"]+\.js/.exec(page.body);
  const { headers, body } = await rawRequest(app, script, { headers: { 'accept-encoding': encoding } });
  expect(headers).toMatchObject({ 'content-encoding': encoding, 'cache-control': expect.stringMatching(/immutable/) });
  expect(decompress(body).equals((await rawRequest(app, script)).body)).toBe(true);
});

test.each([
  ['/assets/gone.js', 404],
  ['/api/nothing', 404],
  ['/api/run', 404],
  ['/../node/cli.js', 400],
  ['/%zz', 400],
])('%s is a failure, not the page', async (path, status) => {
  const response = await rawRequest(app, path);
  expect([response.status, Object.keys(JSON.parse(response.body))]).toEqual([status, ['formwork']]);
});

test('only the import and PDF workers may compile WebAssembly', async () => {
  const allowed = [];
  for (const file of readdirSync('dist/web', { recursive: true }).filter((name) => /\.(?:js|html)$/.test(name))) {
    const { headers } = await rawRequest(app, `/${file.replaceAll('\\', '/')}`);
    if (headers['content-security-policy'].includes('wasm')) allowed.push(file);
  }
  expect(allowed.sort()).toEqual([expect.stringContaining('import.worker'), expect.stringContaining('pdf.worker')]);
});
