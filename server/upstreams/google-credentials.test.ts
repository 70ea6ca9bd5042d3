import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SIMULATED_HEADER } from '../../core/api/protocol.ts';
import { writeCredentials } from '../../e2e/support/environment.ts';
import {
  ACCESS_TOKEN,
  grantMetadataToken,
  grantToken,
  METADATA_TOKEN,
  SUBJECT_TOKEN,
} from '../../e2e/support/google.ts';
import { answerWith, sendJson } from '../../e2e/support/replies.ts';
import { failureOf, formworkForTest, googleForTest, PROMPT, post, RUN } from '../testing.ts';

const NO_FILE = { GOOGLE_APPLICATION_CREDENTIALS: undefined };

async function start(env = {}) {
  const google = await googleForTest();
  return { google, app: await formworkForTest({ vertex: google, env }) };
}

test('exchanges the credentials on the first run only, and logs no secret', async () => {
  const { google, app } = await start({ GOOGLE_CLOUD_QUOTA_PROJECT: 'payer' });
  const config = await (await fetch(`${app.url}/api/config`)).json();
  expect(config).toEqual({
    targets: ['vertex', 'simulator'],
    project: 'test-project',
    vertexOrigin: google.origin,
    canRun: true,
    access: 'none',
  });
  expect(google.credentialCalls).toEqual([]);

  await post(app);
  await post(app);
  expect(google.credentialCalls).toHaveLength(1);
  expect(Object.fromEntries(new URLSearchParams(String(google.credentialCalls[0].body)))).toMatchObject({
    subject_token: SUBJECT_TOKEN,
    scope: 'https://www.googleapis.com/auth/cloud-platform',
  });
  expect(google.calls[1].headers).toMatchObject({
    authorization: `Bearer ${ACCESS_TOKEN}`,
    'x-goog-user-project': 'payer',
  });
  await app.stop();
  expect(JSON.stringify(app.output)).not.toMatch(new RegExp([ACCESS_TOKEN, SUBJECT_TOKEN, PROMPT].join('|')));
});

test('takes a token from the metadata server, as on Cloud Run', async () => {
  const { google, app } = await start({ ...NO_FILE, K_SERVICE: 'formwork' });
  google.onMetadata = grantMetadataToken;
  await post(app);
  expect(google.calls[0].headers.authorization).toBe(`Bearer ${METADATA_TOKEN}`);
});

test('without a project, credentials that are there are left alone', async () => {
  const { google, app } = await start({ FORMWORK_PROJECT: undefined });
  expect(await (await fetch(`${app.url}/api/config`)).json()).toEqual({
    targets: ['simulator'],
    canRun: true,
    access: 'none',
  });
  expect((await post(app)).headers.has(SIMULATED_HEADER)).toBe(true);
  expect((await failureOf(await post(app, `${RUN}&target=vertex`))).message).toContain('FORMWORK_PROJECT');
  expect([google.credentialCalls, google.calls]).toEqual([[], []]);
});

test('missing credentials are named, and signing in needs no restart', async () => {
  const { google, app } = await start(NO_FILE);
  expect(await failureOf(await post(app))).toEqual({
    status: 401,
    code: 'credentials-missing',
    message: expect.stringContaining('gcloud auth application-default login'),
  });
  await writeCredentials(join(app.home, 'gcloud'), google);
  expect((await post(app)).status).toBe(200);
});

test('a damaged credential file is named but not quoted', async () => {
  const { app } = await start();
  await writeFile(join(app.home, 'application_default_credentials.json'), '{"type":"external_account","key":"SECRET"}');
  const { code, message } = await failureOf(await post(app));
  expect(code).toBe('credentials-missing');
  expect(message).toContain('GOOGLE_APPLICATION_CREDENTIALS');
  expect(message + app.output.stderr).not.toContain('SECRET');
});

const refuse = (status, error) => (_call, response) =>
  sendJson(response, status, { ...error, error_description: `about ${SUBJECT_TOKEN}` });

test.each([
  ['invalid_grant', 'credentials-expired', refuse(400, { error: 'invalid_grant' })],
  ['invalid_rapt', 'credentials-expired', refuse(400, { error: 'access_denied', error_subtype: 'invalid_rapt' })],
  ['invalid_client', 'credentials-missing', refuse(401, { error: 'invalid_client' })],
  ['an outage', 'unreachable', refuse(503, { error: 'unavailable' })],
  ['a dropped connection', 'unreachable', (_call, response) => response.destroy()],
])('%s in the exchange is %s, and is tried afresh', async (_cause, code, handler) => {
  const { google, app } = await start();
  google.onToken = handler;
  const failure = await failureOf(await post(app));
  expect(failure.code).toBe(code);
  expect(failure.message + app.output.stderr).not.toContain(SUBJECT_TOKEN);
  expect(google.calls).toEqual([]);
  google.onToken = grantToken;
  expect((await post(app)).status).toBe(200);
});

test('a token that Vertex refuses is not used again', async () => {
  const { google, app } = await start();
  google.onCall = (_call, response) => sendJson(response, 401, { error: { status: 'UNAUTHENTICATED' } });
  expect((await post(app)).status).toBe(401);
  google.onCall = answerWith('{}');
  await post(app);
  expect(google.credentialCalls).toHaveLength(2);
});

test('a request for a token that hangs is given up, and the next run tries afresh', { timeout: 60_000 }, async () => {
  const sources = [
    ['onToken', grantToken, {}],
    ['onMetadata', grantMetadataToken, { ...NO_FILE, K_SERVICE: 'formwork' }],
  ];
  await Promise.all(
    sources.map(async ([handler, grant, env]) => {
      const { google, app } = await start(env);
      google[handler] = () => {};
      for (const response of await Promise.all([post(app), post(app)]))
        expect(await failureOf(response)).toMatchObject({ code: 'unreachable', reason: 'token-request' });
      google[handler] = grant;
      expect((await post(app)).status).toBe(200);
    }),
  );
});
