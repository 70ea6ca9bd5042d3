import { generateKeyPairSync, sign } from 'node:crypto';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { sendJson } from '../../e2e/support/replies.ts';
import { createApp } from '../app.ts';
import { readSettings } from '../settings.ts';
import { emptySqlite } from '../store/testing.ts';
import { googleForTest } from '../testing.ts';

export const MEMBER = 'member-token-for-tests';
export const VIEWER = 'viewer-token-for-tests';
export const TOKENS = { FORMWORK_ACCESS_TOKEN: MEMBER, FORMWORK_VIEW_TOKEN: VIEWER };
export const AUDIENCE = '/projects/1/locations/us-east5/services/formwork';
export const bearer = (token) => ({ authorization: `Bearer ${token}` });

export const newKey = () => generateKeyPairSync('ec', { namedCurve: 'P-256' });
export const publicPem = ({ publicKey }) => publicKey.export({ type: 'spki', format: 'pem' });
const IAP_KEY = newKey();

/** The header that Identity-Aware Proxy adds. */
export function assertion({ key = IAP_KEY, kid = 'first', alg = 'ES256', age = 0, ...claims } = {}) {
  const iat = Math.floor(Date.now() / 1000) - age;
  const usual = { iss: 'https://cloud.google.com/iap', aud: AUDIENCE, email: 'a@example.com', iat, exp: iat + 600 };
  const signed = [
    { alg, kid },
    { ...usual, ...claims },
  ]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  const signature = sign('sha256', Buffer.from(signed), { key: key.privateKey, dsaEncoding: 'ieee-p1363' });
  return { 'x-goog-iap-jwt-assertion': `${signed}.${alg === 'none' ? '' : signature.toString('base64url')}` };
}

/** The app in this process, with the routes that it declared, a stand-in for Google's keys and a clock that stands still. */
export async function hostedApp(env) {
  const google = await googleForTest();
  google.onCall = (_call, response) => sendJson(response, 200, { first: publicPem(IAP_KEY) });
  vi.stubEnv('NO_PROXY', '127.0.0.1');
  vi.useFakeTimers({ toFake: ['Date'] });
  const quiet = vi.spyOn(process.stderr, 'write').mockReturnValue(true);

  const routes = [];
  const watch = ({ fastify }) =>
    fastify.addHook('onRoute', ({ method, url }) => void routes.push(...[method].flat().map((one) => `${one} ${url}`)));
  subscribe('fastify.initialization', watch);
  const settings = readSettings({ ...(await emptySqlite()), ...env });
  const app = await createApp(settings, fileURLToPath(new URL('../../dist/web', import.meta.url)), {
    iapKeysUrl: `${google.origin}/keys`,
  });
  unsubscribe('fastify.initialization', watch);
  await app.ready();
  onTestFinished(async () => {
    await app.close();
    quiet.mockRestore();
    vi.useRealTimers().unstubAllEnvs();
  });

  function call(route, headers = {}, body = undefined, more = {}) {
    const [method, url] = route.split(' ');
    return app.inject({ method, url, headers, body, ...more });
  }
  const status = async (...args) => (await call(...args)).statusCode;
  const signIn = async (token) => ({
    cookie: (await call('POST /sign-in', {}, { token })).headers['set-cookie'].split(';')[0],
  });
  return { routes, google, call, status, signIn };
}

export const passTime = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);
