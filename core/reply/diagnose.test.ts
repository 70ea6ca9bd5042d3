import { describe, expect, test } from 'vitest';
import { eventText, messageEvents } from '../../e2e/support/replies.ts';
import { exampleBody } from '../rules/example.ts';
import { field, object, string } from '../rules/testing.ts';
import { diagnoseReply } from './diagnose.ts';
import { ANSWER, call, plain, REQUEST, streamed, text } from './testing.ts';

const read = (body, request = REQUEST, more = {}) => diagnoseReply({ request, status: 200, body, ...more });
const CUT = '{"name":"Ad';

describe.each([plain, streamed])('a reply', (write) => {
  test.each([
    ['end_turn', [text(ANSWER)], { kind: 'ok', value: { name: 'Ada', plan: 'team' } }],
    ['end_turn', [text('Looking.'), text(ANSWER), text('\n')], { kind: 'ok', text: 'Looking.' }],
    ['end_turn', [text(`\ufeff${ANSWER}`)], { kind: 'ok', value: { name: 'Ada' } }],
    [
      'end_turn',
      [text('{"name":"A","plan":"Free Tier"}')],
      { kind: 'ok', value: { plan: 'Free tier' }, output: { notes: [{ pointer: '/plan' }] } },
    ],
    [
      'end_turn',
      [text('{"name":1,"plan":"team"}')],
      { kind: 'mismatch', output: { violations: [{ pointer: '/name' }] } },
    ],
    ['end_turn', [text('{"name":"A","name":"B","plan":"team"}')], { kind: 'mismatch' }],
    ['end_turn', [text(`\`\`\`json\n${ANSWER}\n\`\`\``)], { kind: 'invalid-json' }],
    ['end_turn', [text('{"name":"A","plan":"team",}')], { kind: 'invalid-json' }],
    ['end_turn', [], { kind: 'empty' }],
    ['end_turn', [text(' ')], { kind: 'empty' }],
    [
      'tool_use',
      [text('Looking.'), call({ id: 1 }), call({ id: 2 })],
      { kind: 'tool-call', calls: [{ json: '{"id":1}' }, { json: '{"id":2}' }] },
    ],
    ['tool_use', [call({ id: 'one' })], { kind: 'mismatch', cause: 'tool-input' }],
    ['tool_use', [call({}, 'absent')], { kind: 'mismatch', cause: 'tool-input' }],
    [
      'max_tokens',
      [text(CUT)],
      { kind: 'truncated', partial: { name: 'Ad' }, output: { cutAt: '/name' }, actions: [{ maxTokens: 8192 }] },
    ],
    ['max_tokens', [text(ANSWER)], { kind: 'truncated' }],
    ['max_tokens', [text('first I will look')], { kind: 'truncated', text: 'first I will look', output: undefined }],
    ['max_tokens', [], { kind: 'truncated', detail: expect.stringContaining('before the answer began') }],
    ['refusal', [text(ANSWER)], { kind: 'refusal', detail: expect.stringContaining('billed') }],
    ['schema_enforcement_failed', [call({ id: 1 })], { kind: 'enforcement-failed', content: undefined }],
    ['model_context_window_exceeded', [text(CUT)], { kind: 'context-full' }],
    ['stop_sequence', [text(CUT)], { kind: 'stopped', actions: [{ type: 'drop-stop-sequences' }] }],
    ['pause_turn', [], { kind: 'paused', content: '[]' }],
    ['server_timeout', [text(ANSWER)], { kind: 'stopped', cause: 'unknown-reason' }],
  ])(`that is ${write.name} and stops with %s after %j`, (reason, content, expected) => {
    const diagnosis = read(write(content, reason));
    expect(diagnosis).toMatchObject(expected);
    if (reason !== 'end_turn') expect(diagnosis.value).toBeUndefined();
  });

  test(`that is ${write.name} keeps large integers, and needs no schema`, () => {
    const json = '{"a":12345678901234567891}';
    const body = write([text(json)], 'end_turn');
    expect(read(body, exampleBody({ schema: field({ type: 'integer' }) }))).toMatchObject({
      kind: 'ok',
      output: { json },
    });
    expect(read(body, exampleBody({}))).toMatchObject({ kind: 'ok', text: json });
  });
});

test('truncation says what thinking took, and offers no more than the model has', () => {
  const usage = { output_tokens: 4096, output_tokens_details: { thinking_tokens: 4000 } };
  const body = plain([text(CUT)], 'max_tokens', { usage });
  expect(read(body).detail).toContain('4,000 of the 4,096');
  expect(read(body, { ...REQUEST, max_tokens: 100_000 }).actions).toEqual([
    { type: 'more-tokens', maxTokens: 128_000 },
  ]);
  expect(read(body, { ...REQUEST, max_tokens: 128_000 }).actions).toEqual([]);
});

test('a refusal points at the field that asks for reasoning', () => {
  const body = plain([], 'refusal', { stop_details: { type: 'refusal', category: 'reasoning_extraction' } });
  expect(read(body, exampleBody({ schema: object({ chain_of_thought: string }) }))).toMatchObject({
    cause: 'reasoning_extraction',
    actions: [{ type: 'show', pointer: '/output_config/format/schema/properties/chain_of_thought' }],
  });
});

const events = messageEvents([text(ANSWER)], 'end_turn');
const overloaded = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
test.each([
  ['unknown events', [{ type: 'vertex_event' }, ...events], { kind: 'ok' }],
  ['a block that never closes', events.filter(({ type }) => type !== 'content_block_stop'), { kind: 'ok' }],
  ['no end', events.slice(0, 4), { kind: 'stream-broken', cause: 'dropped', partial: { name: 'Ada' } }],
  ['an error', [...events.slice(0, 4), overloaded], { kind: 'stream-broken', cause: 'overloaded_error' }],
])('a stream with %s', (_, list, expected) => expect(read(list.map(eventText).join(''))).toMatchObject(expected));

test.each([
  ['', 'stream-broken'],
  [plain([text(ANSWER)], 'end_turn').slice(0, -30), 'stream-broken'],
  ['OK', 'unknown'],
  ['<html><title>Sign in</title>', 'unknown'],
  ['{}', 'unknown'],
  ['null', 'unknown'],
])('a 200 that is no message: %j', (body, kind) => expect(read(body).kind).toBe(kind));

test('says so when the API accepts what the checker calls an error', () => {
  const request = exampleBody({ schema: { type: 'integer', minimum: 1 } });
  expect(read(plain([text('2')], 'end_turn'), request).disagreement).toContain('unsupported-constraint');
});
