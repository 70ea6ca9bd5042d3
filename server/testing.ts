import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { startFormwork } from '../e2e/support/formwork.ts';
import { startGoogle } from '../e2e/support/google.ts';

export const PROMPT = 'Extract the contact from: Ada Lovelace, ada@example.com';
export const RUN = '/api/run?model=claude-sonnet-5-5&location=global';

export const requestBody = (fields = {}) =>
  JSON.stringify({
    anthropic_version: 'vertex-2023-10-16',
    max_tokens: 8192,
    messages: [{ role: 'user', content: PROMPT }],
    ...fields,
  });

export const post = (app, path = RUN, body = requestBody(), init = {}) =>
  fetch(app.url + path, { method: 'POST', body, ...init });

/** Unlike `fetch`, sends any header, and leaves the path and the reply's bytes as they are. */
export function rawRequest(app, path, { method = 'GET', headers = {}, body = undefined } = {}) {
  return new Promise((resolve, reject) => {
    request(app.url, { path, method, headers }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await buffer(response) }),
    )
      .on('error', reject)
      .end(body);
  });
}

export async function failureOf(response) {
  return { status: response.status, ...(await response.json()).formwork };
}

export async function googleForTest() {
  const google = await startGoogle();
  onTestFinished(google.close);
  return google;
}

export async function formworkForTest(options) {
  const app = await startFormwork(options);
  onTestFinished(app.stop);
  return app;
}

export async function fileForTest(content) {
  const folder = await mkdtemp(join(tmpdir(), 'formwork-file-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, 'input.json');
  await writeFile(file, content);
  return file;
}
