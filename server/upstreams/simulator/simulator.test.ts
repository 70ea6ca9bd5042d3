import { text } from 'node:stream/consumers';
import { Validator } from '@cfworker/json-schema';
import { expect, test } from 'vitest';
import { SIMULATED_HEADER } from '../../../core/api/protocol.ts';
import { requestBody } from '../../testing.ts';
import { simulator } from './simulator.ts';
import { CONTACT, closed, output, simulate, TOOLS } from './testing.ts';

const lastBlock = async (...args) => (await simulate(...args)).json.content.at(-1);
const user = (content) => ({ role: 'user', content });

test('answers a schema with a valid value, which depends on the prompt alone', async () => {
  const { text } = await lastBlock(output());
  expect(new Validator(structuredClone(CONTACT)).validate(JSON.parse(text)).errors).toEqual([]);
  expect((await lastBlock({ ...output(), max_tokens: 999 })).text).toBe(text);
  expect((await lastBlock({ ...output(), messages: [user('Another prompt')] })).text).not.toBe(text);
});

test('keeps the order of keys and the digits of numbers', async () => {
  const schema = `{"type":"object","properties":{"2":{"const":9007199254740993},"1":{"const":"a"}},"required":["2","1"],"additionalProperties":false}`;
  const { text } = await lastBlock(requestBody(output('SCHEMA')).replace('"SCHEMA"', schema));
  expect(text).toBe('{"2":9007199254740993,"1":"a"}');
});

test('with no schema it says that it is simulated', async () => {
  expect((await lastBlock({})).text).toContain('no model read your prompt');
});

const TOOL_LOOP = [
  user('Weather?'),
  { role: 'assistant', content: [{ type: 'tool_use', id: 'toolu_1', name: 'get_weather', input: {} }] },
  user([{ type: 'tool_result', tool_use_id: 'toolu_1', content: 'Sunny' }]),
];

test.each([
  [{}, 'get_weather'],
  [{ tool_choice: { type: 'tool', name: 'get_time' } }, 'get_time'],
  [{ tool_choice: { type: 'none' } }, undefined],
  [{ messages: TOOL_LOOP }, undefined],
  [{ messages: TOOL_LOOP, tool_choice: { type: 'any' } }, 'get_time'],
])('with tools and %j it calls %s', async (fields, name) => {
  const { json } = await simulate({ ...output(), tools: TOOLS, ...fields }, { model: 'claude-opus-4-7' });
  expect([json.content[0].name, json.stop_reason]).toEqual([name, name ? 'tool_use' : 'end_turn']);
});

test.each([
  ['claude-sonnet-5-5', undefined, ''],
  ['claude-sonnet-5-5', { type: 'adaptive', display: 'summarized' }, 'No model read this prompt.'],
  ['claude-sonnet-5-5', { type: 'between_tools' }, undefined],
  ['claude-sonnet-4-6', undefined, undefined],
  ['claude-sonnet-4-6', { type: 'enabled', budget_tokens: 1024 }, 'No model read this prompt.'],
])('%s with thinking %j thinks %j', async (model, thinking, thought) => {
  expect((await simulate({ thinking }, { model })).json.content[0].thinking).toBe(thought);
});

test('stops at max_tokens, with the start of the same answer', async () => {
  const whole = (await simulate(output())).json;
  const max_tokens = whole.usage.output_tokens - 3;
  const cut = (await simulate({ ...output(), max_tokens })).json;
  expect([cut.stop_reason, cut.usage.output_tokens]).toEqual(['max_tokens', max_tokens]);
  expect(whole.content[1].text.startsWith(cut.content[1].text)).toBe(true);
  expect((await simulate({ ...output(), max_tokens: max_tokens + 3 })).json.stop_reason).toBe('end_turn');
});

test('streams small pieces, with pings, and splits no character', async () => {
  const { events } = await simulate({ ...output(closed({ mood: { const: '😀'.repeat(30) } })), stream: true });
  const pieces = events.flatMap(({ delta }) => delta?.text ?? []);
  expect(pieces.length).toBeGreaterThan(3);
  expect(pieces.every((piece) => piece.isWellFormed())).toBe(true);
  expect(JSON.parse(pieces.join(''))).toEqual({ mood: '😀'.repeat(30) });
  expect(events).toContainEqual({ type: 'ping' });
});

test('a signal stops the stream', async () => {
  const stop = new AbortController();
  const call = { model: 'claude-sonnet-5-5', location: 'global', body: Buffer.from(requestBody({ stream: true })) };
  const { body } = await simulator.send({ ...call, signal: stop.signal });
  stop.abort();
  await expect(text(body)).rejects.toThrow(/abort/);
});

test.each([
  [
    output({ ...CONTACT, additionalProperties: undefined }),
    "output_config.format.schema: For 'object' type, 'additionalProperties' must be explicitly set to false",
  ],
  [{ anthropic_version: undefined }, 'anthropic_version: Field required'],
  [{ tools: TOOLS, tool_choice: { type: 'any' } }, 'tool_choice: type "tool" and "any" are not supported'],
  ['{"max_tokens": 1,}', 'not valid JSON'],
  ['[]', ''],
])("refuses a bad request in the API's words (%#)", async (fields, message) => {
  const { status, headers, json } = await simulate(fields);
  expect([status, headers[SIMULATED_HEADER]]).toEqual([400, 'true']);
  expect(json.error).toEqual({ type: 'invalid_request_error', message: expect.stringContaining(message) });
});

test("a region that lacks the model is refused in Google's shape", async () => {
  const { error } = (await simulate({}, { location: 'us-east5' })).json;
  expect(error).toEqual({ code: 400, status: 'FAILED_PRECONDITION', message: expect.stringContaining('us-east5') });
});

test('counts the tokens that a run reports, and checks the schema as it does', async () => {
  const count = (fields) =>
    simulate({ model: 'claude-sonnet-5-5', max_tokens: undefined, ...fields }, { method: 'countTokens' });
  const { input_tokens } = (await simulate(output())).json.usage;
  expect((await count(output())).json).toEqual({ input_tokens });
  expect((await count(output({ type: 'object' }))).status).toBe(400);
});

test('a schema whose every value is vast gets a message', async () => {
  const level = (n) => ({ $ref: `#/$defs/d${n}` });
  const doubling = Array.from({ length: 40 }, (_, n) => [`d${n}`, closed({ a: level(n + 1), b: level(n + 1) })]);
  const $defs = { ...Object.fromEntries(doubling), d40: { type: 'string' } };
  const { headers, json } = await simulate(output({ ...closed({ root: level(0) }), $defs }));
  expect([headers[SIMULATED_HEADER], json.formwork?.code]).toEqual(['true', 'too-large']);
});
