import { expect, test } from 'vitest';
import { sendJson } from '../../e2e/support/replies.ts';
import { SNAPSHOT } from '../store/testing.ts';
import { formworkForTest, post, RUN, requestBody } from '../testing.ts';
import {
  AUDIENCE,
  assertion,
  bearer,
  hostedApp,
  MEMBER,
  newKey,
  passTime,
  publicPem,
  TOKENS,
  VIEWER,
} from './testing.ts';
import { SESSION_SECONDS, Token } from './tokens.ts';

const OPEN = /^(?:GET|HEAD|POST) \/(?:healthz|sign-in|sign-out)$/;
const UNDECLARED = ['GET /', 'GET /s/id', 'GET /index.html', 'GET /api/none', 'GET /%61pi/config', 'PUT /api/run'];
const IAP = { FORMWORK_IAP_AUDIENCE: AUDIENCE };

async function expectRefusedEverywhere({ routes, status }, identities) {
  expect(routes).toEqual(expect.arrayContaining(['GET /healthz', 'POST /api/run', 'GET /*']));
  for (const [name, headers] of Object.entries(identities)) {
    for (const route of [...routes.filter((declared) => !OPEN.test(declared)), ...UNDECLARED]) {
      expect(await status(route, headers), `${name}: ${route}`).toBe(401);
    }
  }
  expect(await status('GET /healthz')).toBe(200);
}

test('with tokens, every route refuses a missing, expired or forged identity', async () => {
  const app = await hostedApp(TOKENS);
  const expired = await app.signIn(MEMBER);
  passTime(SESSION_SECONDS);
  const valid = await app.signIn(MEMBER);
  await expectRefusedEverywhere(app, {
    missing: {},
    expired,
    prolonged: { cookie: expired.cookie.replace(/\.\d+\./, '.9999999999.') },
    unsigned: { cookie: valid.cookie.replace(/[^.]+$/, '') },
    'from an earlier token': { cookie: new Token('an-earlier-access-token', 'member').newSession(false) },
    'promoted by a viewer': { cookie: new Token(VIEWER, 'member').newSession(false) },
    'a wrong token': bearer(`${MEMBER}x`),
    'IAP, which is off': assertion(),
  });
  for (const headers of [valid, bearer(MEMBER)])
    expect(await app.status(`POST ${RUN}`, headers, requestBody())).toBe(200);
});

test('with IAP, every route refuses a missing, expired or forged identity', async () => {
  const app = await hostedApp(IAP);
  await expectRefusedEverywhere(app, {
    missing: {},
    expired: assertion({ age: 660 }),
    'not yet valid': assertion({ age: -600 }),
    endless: assertion({ exp: undefined }),
    'another audience': assertion({ aud: `${AUDIENCE}-2` }),
    'no audience': assertion({ aud: undefined }),
    'another issuer': assertion({ iss: 'https://accounts.google.com' }),
    'another key': assertion({ key: newKey() }),
    'an unknown key': assertion({ kid: 'constructor' }),
    unsigned: assertion({ alg: 'none' }),
    garbled: { 'x-goog-iap-jwt-assertion': 'a.b.c' },
    'only the unsigned header': { 'x-goog-authenticated-user-email': 'accounts.google.com:a@example.com' },
  });
  expect(await app.status(`POST ${RUN}`, assertion(), requestBody())).toBe(200);
  expect(app.google.calls).toHaveLength(1);
});

test("IAP's new keys are fetched, and the last ones serve while Google is down", async () => {
  const { google, status } = await hostedApp(IAP);
  const key = newKey();
  const down = (_call, response) => sendJson(response, 404, {});
  const rotated = (_call, response) => sendJson(response, 200, { second: publicPem(key) });
  for (const [handler, wait, expected] of [
    [down, 0, 502],
    [google.onCall, 31, 401],
    [rotated, 31, 200],
    [down, 7200, 200],
  ]) {
    google.onCall = handler;
    passTime(wait);
    expect(await status('GET /api/config', assertion({ key, kid: 'second' }))).toBe(expected);
  }
});

test('a viewer opens snapshots, and can neither run nor store', async () => {
  const { routes, call, status, signIn } = await hostedApp(TOKENS);
  const { id } = (await call('POST /api/snapshots', bearer(MEMBER), SNAPSHOT)).json();
  for (const viewer of [bearer(VIEWER), await signIn(VIEWER)]) {
    for (const route of routes.filter((declared) => declared.includes(' /api/'))) {
      const isAllowed = /^(?:GET|HEAD) \/api\/(?:config|snapshots\/:id)$/.test(route);
      expect(await status(route.replace(':id', id), viewer), route).toBe(isAllowed ? 200 : 403);
    }
    expect((await call('GET /api/config', viewer)).json()).toEqual({ targets: [], canRun: false, access: 'token' });
  }
});

test('at a public address the cookie is secure, links name it, and other origins are refused', async () => {
  const origin = 'https://formwork.example.com';
  const own = { host: 'formwork.example.com', origin };
  const { call, status } = await hostedApp({ ...TOKENS, FORMWORK_PUBLIC_URL: origin });
  const cookie = (await call('POST /sign-in', own, { token: ` ${MEMBER}\n` })).headers['set-cookie'];
  expect(cookie).toMatch(/; HttpOnly; SameSite=Lax; Secure$/);
  expect(cookie).not.toContain(MEMBER);
  expect((await call('POST /api/snapshots', { ...own, cookie }, SNAPSHOT)).json().url).toContain(`${origin}/s/`);
  for (const other of [{ origin: 'https://other.example.com' }, { host: 'other.example.com' }]) {
    expect(await status('POST /api/snapshots', { ...own, cookie, ...other }, SNAPSHOT)).toBe(403);
  }
  for (const body of [undefined, {}, { token: [MEMBER] }]) expect(await status('POST /sign-in', own, body)).toBe(401);
});

test('beyond loopback, a token calls the allowed models only', async () => {
  const env = { ...TOKENS, FORMWORK_MODELS: 'claude-sonnet-5-5, claude-haiku-4-5' };
  const app = await formworkForTest({ args: ['--host', '0.0.0.0'], env });
  expect((await post(app)).status).toBe(401);
  for (const [path, model, fields, expected] of [
    ['run', 'claude-sonnet-5-5', {}, 200],
    ['run', 'claude-haiku-4-5@20251001', {}, 200],
    ['run', 'claude-opus-4-6', {}, 403],
    ['run', 'claude-sonnet-5-5', { model: 'claude-opus-4-6' }, 403],
    ['count-tokens', 'claude-sonnet-5-5', { model: 'claude-opus-4-6' }, 403],
  ]) {
    const address = `/api/${path}?model=${model}&location=global`;
    expect((await post(app, address, requestBody(fields), { headers: bearer(MEMBER) })).status, address).toBe(expected);
  }
});

test('signing out clears the cookie, and only the page itself can ask for it', async () => {
  const app = await hostedApp(TOKENS);
  for (const session of [await app.signIn(MEMBER), await app.signIn(VIEWER), {}]) {
    const { statusCode, headers } = await app.call('POST /sign-out', { ...session, 'sec-fetch-site': 'same-origin' });
    expect([statusCode, headers['set-cookie']]).toEqual([
      204,
      expect.stringMatching(/^formwork_session=; Max-Age=0; Path=\/;/),
    ]);
    for (const [route, from] of [
      ['POST /sign-out', { origin: 'https://other.example' }],
      ['POST /sign-out', { 'sec-fetch-site': 'cross-site' }],
      ['POST /sign-out', { 'sec-fetch-site': 'same-site' }],
      ['GET /sign-out', {}],
    ])
      expect((await app.call(route, { ...session, ...from })).headers['set-cookie']).toBeUndefined();
  }
  expect((await app.call('GET /sign-in?signed-out')).body).toContain('You are signed out');
  expect((await app.call('GET /sign-in?signed-out', await app.signIn(MEMBER))).body).not.toContain('signed out');
});
