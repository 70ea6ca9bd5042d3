import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { ACCESS_TOKEN, grantMetadataToken, METADATA_TOKEN } from '../../e2e/support/google.ts';
import { listenOnLoopback } from '../../e2e/support/loopback.ts';
import { failureOf, formworkForTest, googleForTest, post, RUN } from '../testing.ts';

/** Whatever it is asked for, the proxy leads to the stand-in. */
async function startProxy(target) {
  const tunnels = [];
  const server = createServer().on('connect', (request, client) => {
    tunnels.push(request.url);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(client, connect(Number(new URL(target.origin).port), '127.0.0.1'), client, () => {});
    onTestFinished(() => void client.destroy());
  });
  const { origin, host, close } = await listenOnLoopback(server);
  onTestFinished(close);
  return { origin, host, tunnels };
}

async function runThrough(variables) {
  const target = await googleForTest();
  const proxy = await startProxy(target);
  const env = { FORMWORK_CLAUDE_API_KEY: 'sk-test', FORMWORK_CLAUDE_URL: target.origin, ...variables(proxy, target) };
  const response = await post(await formworkForTest({ env }), `${RUN}&target=claude`, '{"model":"claude-sonnet-5-5"}');
  return { target, proxy, response };
}

test('HTTP_PROXY carries a whole call', async () => {
  const { target, proxy, response } = await runThrough(({ origin }) => ({ HTTP_PROXY: origin }));
  expect([response.status, proxy.tunnels, target.calls.length]).toEqual([200, [target.host], 1]);
});

test('HTTPS_PROXY is asked for a tunnel, in which nothing is sent without TLS', async () => {
  const { target, proxy, response } = await runThrough(({ origin }, { host }) => ({
    HTTPS_PROXY: origin,
    FORMWORK_CLAUDE_URL: `https://${host}`,
  }));
  expect([proxy.tunnels, target.calls]).toEqual([[target.host], []]);
  expect(await failureOf(response)).toMatchObject({
    code: 'unreachable',
    message: expect.stringContaining(target.host),
  });
});

test('NO_PROXY goes around the proxy', async () => {
  const { proxy, response } = await runThrough(({ origin }) => ({ HTTP_PROXY: origin, NO_PROXY: '127.0.0.1' }));
  expect([response.status, proxy.tunnels]).toEqual([200, []]);
});

/** Vertex and the sign-in are two stand-ins, so that the tunnels tell them apart. */
async function signInThrough(variables) {
  const [signIn, vertex] = [await googleForTest(), await googleForTest()];
  signIn.onMetadata = grantMetadataToken;
  const proxy = await startProxy(signIn);
  const env = { FORMWORK_VERTEX_URL: vertex.origin, NO_PROXY: vertex.host, ...variables(proxy, signIn, vertex) };
  await post(await formworkForTest({ vertex: signIn, env }));
  return { isProxied: proxy.tunnels.includes(signIn.host), token: vertex.calls[0]?.headers.authorization };
}

test.each([
  ['HTTPS_PROXY', true, ({ origin }) => ({ HTTPS_PROXY: origin })],
  ['a proxy without a scheme', true, ({ host }) => ({ https_proxy: host })],
  ['HTTP_PROXY without a scheme', true, ({ host }) => ({ HTTP_PROXY: host })],
  ['NO_PROXY=*', false, ({ origin }) => ({ HTTPS_PROXY: origin, NO_PROXY: '*' })],
  ['NO_PROXY with spaces', false, ({ origin }) => ({ HTTPS_PROXY: origin, NO_PROXY: 'localhost 127.0.0.1' })],
  ['NO_PROXY with a port', false, ({ origin }, { host }) => ({ HTTPS_PROXY: origin, no_proxy: host })],
])('with %s, whether the sign-in uses the proxy is %s', async (_, isProxied, variables) => {
  expect(await signInThrough(variables)).toEqual({ isProxied, token: `Bearer ${ACCESS_TOKEN}` });
});

test('the metadata server is never asked through the proxy', async () => {
  const onCloudRun = { GOOGLE_APPLICATION_CREDENTIALS: undefined, K_SERVICE: 'formwork' };
  expect(await signInThrough(({ origin }) => ({ ...onCloudRun, HTTPS_PROXY: origin, HTTP_PROXY: origin }))).toEqual({
    isProxied: false,
    token: `Bearer ${METADATA_TOKEN}`,
  });
});
