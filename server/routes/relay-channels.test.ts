import { Readable } from 'node:stream';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { CHANNEL_HEADER, encodeFrame, framesIn } from '../../core/api/channel.ts';
import { type Formwork, startFormwork } from '../../e2e/support/formwork.ts';
import { type Google, startGoogle } from '../../e2e/support/google.ts';
import { post, RUN, requestBody } from '../testing.ts';
import { CALLS_A_CHANNEL } from './relay-channels.ts';

let google: Google;
let app: Formwork;
let held = [];
beforeAll(async () => {
  google = await startGoogle();
  app = await startFormwork({ vertex: google });
});
beforeEach(() => {
  held = [];
  google.onCall = (call, response) => held.push({ call, response });
});
afterAll(async () => {
  await app.stop();
  await google.close();
});

const untilHeld = (count) => vi.waitFor(() => expect(held).toHaveLength(count), 10_000);

async function openChannel() {
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  const response = await post(app, '/api/channels', null, { signal: controller.signal });
  const id = response.headers.get(CHANNEL_HEADER);
  const frames = framesIn(response.body);
  const next = async () => (await frames.next()).value;
  expect((await next()).type).toBe('ping');
  return {
    next,
    close: () => controller.abort(),
    call: (number, body = requestBody(), path = RUN) =>
      post(app, path, body, { headers: { [CHANNEL_HEADER]: `${id}/${number}` } }),
    cancel: (number) => fetch(`${app.url}/api/channels/${id}/calls/${number}`, { method: 'DELETE' }),
  };
}

test.each([1, 4, 10, 1000])('frames are read whole from chunks of %i bytes', async (size) => {
  const frames = [0, 1, 300].map((length, call) => ({ type: 'data', call, bytes: new Uint8Array(length).fill(call) }));
  const all = Buffer.concat(frames.map(({ type, call, bytes }) => encodeFrame(type, call, bytes)));
  const chunks = Array.from({ length: Math.ceil(all.length / size) }, (_, n) => all.subarray(n * size, (n + 1) * size));
  expect(await Readable.from(framesIn(chunks)).toArray()).toEqual(frames);
});

test('replies stream down a channel side by side, with their bytes unchanged', async () => {
  const channel = await openChannel();
  const sent = Buffer.from([0x7b, 0xff, 0x7d]);
  for (const number of [1, 2]) {
    expect((await channel.call(number, sent)).status).toBe(202);
    await untilHeld(number);
  }
  expect(held[0].call.body).toEqual(sent);
  held[1].response.writeHead(429, { 'retry-after': '3', 'set-cookie': 'a=b' }).write(Buffer.from([0xfe, 0]));
  const head = await channel.next();
  expect([head.call, JSON.parse(Buffer.from(head.bytes))]).toEqual([
    2,
    { status: 429, headers: { 'retry-after': '3' } },
  ]);
  expect(await channel.next()).toEqual({ type: 'data', call: 2, bytes: new Uint8Array([0xfe, 0]) });
  held[0].response.end();
  expect([await channel.next(), await channel.next()]).toMatchObject([
    { type: 'head', call: 1 },
    { type: 'end', call: 1 },
  ]);
  held[1].response.destroy();
  expect(await channel.next()).toMatchObject({ type: 'broken', call: 2 });
});

test('a call that gets no reply comes down as the usual failure', async () => {
  const channel = await openChannel();
  google.onCall = (_call, response) => response.destroy();
  await channel.call(1);
  const [head, body] = [await channel.next(), await channel.next()].map(({ bytes }) => JSON.parse(Buffer.from(bytes)));
  expect([head.status, body.formwork.code]).toEqual([502, 'unreachable']);
});

test('a call is cancelled on its own, even ahead of its request, and closing cancels the rest', async () => {
  const channel = await openChannel();
  await channel.cancel(3);
  await channel.call(3);
  for (const number of [1, 2]) {
    await channel.call(number);
    await untilHeld(number);
  }
  expect((await channel.cancel(1)).status).toBe(204);
  expect(await held[0].call.aborted).toBe(true);
  expect(held[1].response.destroyed).toBe(false);
  channel.close();
  expect(await held[1].call.aborted).toBe(true);
  expect(held).toHaveLength(2);
});

test('a bad request, an unknown channel and a full one are answered as usual', async () => {
  const channel = await openChannel();
  expect((await channel.call(1, requestBody(), '/api/run')).status).toBe(400);
  for (let number = 0; number < CALLS_A_CHANNEL; number++) await channel.call(number);
  await untilHeld(CALLS_A_CHANNEL);
  google.onCall = (_call, response) => response.end('direct');
  const unknown = await post(app, RUN, requestBody(), { headers: { [CHANNEL_HEADER]: 'elsewhere/1' } });
  for (const response of [unknown, await channel.call(CALLS_A_CHANNEL)])
    expect([await response.text(), response.headers.has(CHANNEL_HEADER)]).toEqual(['direct', false]);
});
