import { once } from 'node:events';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { SIMULATED_HEADER } from '../../core/api/protocol.ts';
import { LIMITS } from '../../core/limits.ts';
import { type Formwork, startFormwork } from '../../e2e/support/formwork.ts';
import { ACCESS_TOKEN, type Google, startGoogle } from '../../e2e/support/google.ts';
import { answerWith, sendJson } from '../../e2e/support/replies.ts';
import { failureOf, googleForTest, post, RUN, requestBody } from '../testing.ts';

const MODELS = '/v1/projects/test-project/locations/global/publishers/anthropic/models';

let google: Google;
let app: Formwork;
beforeAll(async () => {
  google = await startGoogle();
  app = await startFormwork({ vertex: google });
});
beforeEach(() => {
  google.calls.length = 0;
  google.onCall = answerWith('{}');
});
afterAll(async () => {
  await app.stop();
  await google.close();
});

/** Resolves to the upstream's side of the next call, which is left unanswered. */
const heldCall = () =>
  new Promise((resolve) => {
    google.onCall = (call, response) => resolve({ call, response });
  });

test.each(['application/json', 'text/plain', 'application/x-www-form-urlencoded', undefined])(
  'bytes pass unchanged both ways as %s',
  async (type) => {
    const sent = Buffer.from([...Buffer.from('{ "2":1, "1":9007199254740993, "__proto__":"合同'), 0xff, 0x22, 0x7d]);
    const answer = Buffer.from([...Buffer.from('{"b" : 1.0}'), 0xfe]);
    google.onCall = (_call, response) => response.end(answer);
    const response = await post(app, RUN, sent, { headers: type ? { 'content-type': type } : {} });
    expect(Buffer.from(await response.arrayBuffer())).toEqual(answer);
    expect(google.calls[0].body).toEqual(sent);
  },
);

test("sends its own headers and none of the client's", async () => {
  await post(app, RUN, requestBody(), { headers: { cookie: 'a=b', authorization: 'Bearer mine' } });
  expect(google.calls[0].headers).toEqual({
    host: google.host,
    connection: 'keep-alive',
    authorization: `Bearer ${ACCESS_TOKEN}`,
    'accept-encoding': 'identity',
    'content-type': 'application/json',
    'content-length': String(requestBody().length),
  });
});

test.each(['run', 'count-tokens'])('%s passes betas on as a header', async (route) => {
  await post(app, RUN.replace('run', route), requestBody(), { headers: { 'anthropic-beta': 'a-1, b-2,a-1' } });
  expect(google.calls[0].headers['anthropic-beta']).toBe('a-1,b-2');
});

test.each(['a;b', 'x-other:1', '"a"', 'é', 'a'.repeat(101), Array.from({ length: 31 }, (_, at) => at).join()])(
  'the betas %s are refused',
  async (betas) => {
    const response = await post(app, RUN, requestBody(), { headers: { 'anthropic-beta': betas } });
    expect(await failureOf(response)).toMatchObject({ status: 400, code: 'bad-request' });
    expect(google.calls).toEqual([]);
  },
);

test.each([
  ['{"stream":true}', 'streamRawPredict'],
  ['{"stream":false,"tools":[{"stream":true}]}', 'rawPredict'],
  ['{"stream":true', 'rawPredict'],
  ['', 'rawPredict'],
])('the body %j goes to %s', async (body, method) => {
  await post(app, '/api/run?model=claude-haiku-4-5%4020251001&location=global', body);
  expect(google.calls[0].url).toBe(`${MODELS}/claude-haiku-4-5@20251001:${method}`);
});

test('tokens are counted under the model name count-tokens', async () => {
  const body = '{"model":"claude-sonnet-5-5","messages":[]}';
  const response = await post(app, RUN.replace('run', 'count-tokens'), body);
  expect(await response.json()).toEqual({ input_tokens: 120 });
  expect(google.calls[0]).toMatchObject({ url: `${MODELS}/count-tokens:rawPredict`, body: Buffer.from(body) });
});

test("a failure stays the upstream's, with the forwarded headers only", async () => {
  const forwarded = { 'retry-after': '7', 'request-id': 'req_1' };
  const dropped = { 'set-cookie': 'a=b', 'access-control-allow-origin': '*', [SIMULATED_HEADER]: 'true' };
  google.onCall = (_call, response) => response.writeHead(429, { ...forwarded, ...dropped }).end('quota');
  const response = await post(app);
  expect([response.status, await response.text(), google.calls.length]).toEqual([429, 'quota', 1]);
  expect(Object.fromEntries(response.headers)).toMatchObject({ ...forwarded, 'cache-control': 'no-store' });
  expect(Object.keys(dropped).filter((name) => response.headers.has(name))).toEqual([]);
});

test('a redirect is neither followed nor passed on', async () => {
  const elsewhere = await googleForTest();
  google.onCall = (_call, response) => response.writeHead(307, { location: elsewhere.origin }).end();
  const response = await post(app);
  expect([response.status, response.headers.get('location'), elsewhere.calls]).toEqual([307, null, []]);
});

test('headers and pieces arrive as they come, and a drop upstream drops the client', async () => {
  const held = heldCall();
  const pending = post(app);
  const { response: upstream } = await held;
  upstream.flushHeaders();
  const reader = (await pending).body.getReader();
  upstream.write('first');
  expect(Buffer.from((await reader.read()).value).toString()).toBe('first');
  upstream.destroy();
  await expect(reader.read()).rejects.toThrow();
});

test.each([
  ['before the reply', false],
  ['in mid-reply', true],
])('a client that leaves %s aborts the call', async (_when, replying) => {
  const held = heldCall();
  const client = new AbortController();
  const pending = post(app, RUN, requestBody(), { signal: client.signal }).catch(() => {});
  const { call, response } = await held;
  if (replying) {
    response.write('first');
    await pending;
  }
  client.abort();
  expect(await call.aborted).toBe(true);
  expect((await fetch(`${app.url}/healthz`)).status).toBe(200);
  expect(app.output.stderr).toBe('');
});

test('a client that does not read holds the upstream back', async () => {
  const megabytes = 128;
  let written = 0;
  google.onCall = async (_call, response) => {
    for (; written < megabytes; written++) if (!response.write(Buffer.alloc(2 ** 20))) await once(response, 'drain');
    response.end();
  };
  const response = await post(app);
  let seen = -1;
  const hasStalled = () => {
    const stalled = seen === written;
    seen = written;
    return stalled;
  };
  await vi.waitUntil(hasStalled, { interval: 200, timeout: 20_000 });
  expect(written).toBeLessThan(megabytes / 2);
  expect((await response.arrayBuffer()).byteLength).toBe(megabytes * 2 ** 20);
});

test('a connection that fails is unreachable, and never simulated', async () => {
  google.onCall = (_call, response) => response.destroy();
  const response = await post(app);
  expect(response.headers.has(SIMULATED_HEADER)).toBe(false);
  expect(await failureOf(response)).toMatchObject({ status: 502, code: 'unreachable' });
});

test('takes a request at the limit, and names the limit for one over it', async () => {
  google.onCall = ({ body }, response) => sendJson(response, 200, body.length);
  expect(await (await post(app, RUN, Buffer.alloc(LIMITS.requestBytes))).json()).toBe(LIMITS.requestBytes);
  const failure = await failureOf(await post(app, RUN, Buffer.alloc(LIMITS.requestBytes + 1)));
  expect(failure).toEqual({ status: 413, code: 'too-large', message: expect.stringContaining('30 MB') });
});

test.each([
  ['location=global', '`model`'],
  ['model=m', '`location`'],
  ['model=a&model=b&location=global', '`model`'],
  ['model=../x&location=global', 'The model must'],
  ['model=m:predict%3F&location=global', 'The model must'],
  ['model=m%0A&location=global', 'The model must'],
  ['model=m&location=other.test/', 'The location must'],
  ['model=m&location=global&target=other', '`target` must'],
  ['model=m&location=global&target=claude', 'FORMWORK_CLAUDE_API_KEY'],
  ['model=m&location=global&simulate=constructor', '`simulate` must'],
  ['model=m&location=global&target=vertex&simulate=quota', 'only with the simulator'],
])('the query %s is refused before any call', async (query, message) => {
  const failure = await failureOf(await post(app, `/api/run?${query}`));
  expect(failure).toEqual({ status: 400, code: 'bad-request', message: expect.stringContaining(message) });
  expect(google.calls).toEqual([]);
});

test.each(['target=simulator', 'simulate=quota'])('with %s nothing reaches Vertex', async (query) => {
  const response = await post(app, `${RUN}&${query}`);
  expect([response.headers.has(SIMULATED_HEADER), google.calls]).toEqual([true, []]);
});
