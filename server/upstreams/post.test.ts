import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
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
  const { origin, close } = await listenOnLoopback(server);
  onTestFinished(close);
  return { origin, tunnels };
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
