import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newDraft } from '../draft/draft.ts';
import { ANSWER, call, REQUEST, streamed, text } from '../reply/testing.ts';
import { readReply } from './read.ts';
import { receive } from './receive.ts';

const headers = [
  ['content-type', 'text/event-stream'],
  ['set-cookie', 'a=b'],
];
const sent = { draft: newDraft(), request: JSON.stringify(REQUEST) };
const bytesOf = (words) => new TextEncoder().encode(words);

async function take(chunks) {
  let live = {};
  const onProgress = (_, { message, inputs }) => {
    live = { message, inputs: [...inputs.values()] };
  };
  const reply = await receive(async () => ({ status: 200, headers, body: chunks }), { onProgress });
  return { live, body: reply.body, events: reply.eventTimes.length, diagnosis: readReply(sent, reply) };
}

test('chunk boundaries never matter, not even inside a character or a line ending', async () => {
  const inputs = [
    fc.string({ unit: 'binary' }),
    fc.constantFrom('\n', '\r\n'),
    fc.boolean(),
    fc.array(fc.nat(), { maxLength: 60 }),
  ];
  const property = fc.asyncProperty(...inputs, async (words, newline, isCall, offsets) => {
    const value = { name: `é日😀${words}`, plan: 'team' };
    const json = JSON.stringify(value);
    const stream = isCall ? streamed([text(words), call(value)], 'tool_use') : streamed([text(json)], 'end_turn');
    const bytes = bytesOf(stream.replaceAll('\n', newline));
    const cuts = [0, ...offsets.map((offset) => offset % bytes.length).sort((a, b) => a - b)];
    const whole = await take([bytes]);
    expect((whole.diagnosis.output ?? whole.diagnosis.calls[0]).json).toBe(json);
    expect(await take(cuts.map((cut, index) => bytes.slice(cut, cuts[index + 1])))).toEqual(whole);
    expect(await take(Array.from(bytes, (byte) => Uint8Array.of(byte)))).toEqual(whole);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a stream that is cut before its last event is never a success', async () => {
  const bytes = bytesOf(streamed([text(ANSWER)], 'end_turn').trimEnd());
  for (let end = 'event:'.length; end < bytes.length; end++)
    expect((await take([bytes.slice(0, end)])).diagnosis.kind).toBe('stream-broken');
});

test.each([
  [false, 'dropped'],
  [true, 'stopped-by-user'],
])('what had arrived is kept (aborted: %s)', async (aborted, cause) => {
  const stream = streamed([text(ANSWER)], 'end_turn');
  async function* body() {
    yield bytesOf(stream.slice(0, stream.indexOf('event: content_block_stop')));
    throw new Error('reset');
  }
  const reply = await receive(async () => ({ status: 200, headers, body: body() }), { signal: { aborted } });
  expect(reply.headers).toEqual([headers[0]]);
  expect(readReply(sent, reply)).toMatchObject({ kind: 'stream-broken', cause, output: { json: ANSWER } });
});

test('a call that gets no reply is unreachable', async () => {
  const reply = await receive(() => Promise.reject(new Error('offline')));
  expect(readReply(sent, reply)).toMatchObject({ kind: 'unreachable', remedy: 'offline' });
});
