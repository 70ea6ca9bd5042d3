import { expect, test } from 'vitest';
import { firstStaleThinking } from '../draft/conversation.ts';
import { cannedResult } from '../draft/placeholders.ts';
import { prepareRequest } from '../draft/prepare.ts';
import { object, string } from '../rules/testing.ts';
import { readReply } from '../run/read.ts';
import { gotNoAnswer, isValidResult, jobKey, variantDrafts } from './batch.ts';
import { planBatch } from './plan.ts';
import { pendingJobs, runBatch } from './runner.ts';
import { answerOf, traceCase } from './sources.ts';
import { draftWith } from './testing.ts';
import { draftAsRead } from './turns.ts';

const tool = (name, result, schema = object({ id: string })) => ({
  id: name,
  name,
  description: '',
  strict: true,
  schema: JSON.stringify(schema),
  result,
});
const TOOLS = [tool('find', '{"status": "{{text}}"}'), tool('track', 'In Riga'), tool('cancel')];
const use = (name, input = { id: 'A1' }) => ({ type: 'tool_use', id: `id_${name}`, name, input });
const FINAL = [{ type: 'text', text: '{"status":"In Riga"}' }];
const THINKING = { type: 'thinking', thinking: 'About {{text}}', signature: 'c2ln' };
const THREE_TURNS = [[THINKING, use('find')], [use('track')], FINAL];

function batchOf(more = {}, count = 1) {
  const rows = Array.from({ length: count }, (_, n) => [`A${n + 1}`, 'say "{{order_id}}"']);
  const output = { enabled: true, schema: JSON.stringify(object({ status: string })) };
  const draft = draftWith(['order_id', 'text'], rows, { tools: TOOLS, output, ...more });
  return { id: '', at: 0, draft, target: 'vertex', results: [], runs: new Map() };
}

/** `turns` are the model's, by how many it has had. Each costs a dollar. `status` gives that of the nth call. */
async function play(batch, turns, { status = () => 200, ...options } = {}) {
  const bodies = [];
  const keep = async (result, run) => {
    batch.results = [...batch.results.filter((other) => jobKey(other) !== jobKey(result)), result];
    batch.runs.set(jobKey(result), run);
  };
  async function send(draft) {
    const { request } = prepareRequest(draft, 'vertex');
    const count = bodies.push(JSON.parse(request));
    const content = turns[bodies.at(-1).messages.filter(({ role }) => role === 'assistant').length] ?? turns.at(-1);
    const stop_reason = { tool_use: 'tool_use', server_tool_use: 'pause_turn' }[content.at(-1).type] ?? 'end_turn';
    const reply = { status: status(count), headers: [], totalMs: 7, simulated: false };
    reply.body = JSON.stringify(
      reply.status === 200
        ? { content, stop_reason, usage: { input_tokens: 0, output_tokens: 100_000 } }
        : { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } },
    );
    await new Promise(setImmediate);
    return { draft, request, reply, diagnosis: readReply({ draft, request }, reply) };
  }
  const ending = await runBatch(batch, {
    jobs: pendingJobs(batch),
    spendingLimit: 1000,
    wait: (ms) => (ms < 10_000 ? Promise.resolve() : new Promise(() => {})),
    checkpoints: { save: keep, load: async (job) => batch.runs.get(jobKey(job)) },
    send,
    keep,
    ...options,
  });
  return { bodies, ending, result: batch.results[0], names: batch.results[0]?.toolCalls?.map(({ name }) => name) };
}

const WHOLE = { kind: 'ok', json: FINAL[0].text, turns: 3, cost: 3, ms: 21, usage: { output: 300_000 } };

test('a case goes on to its final JSON, with each turn sent back as it was written', async () => {
  const { result, names, bodies } = await play(batchOf(), THREE_TURNS);
  expect([result, names]).toMatchObject([WHOLE, ['find', 'track']]);
  expect(bodies[2].messages.slice(1).map(({ content }) => content)).toEqual([
    THREE_TURNS[0],
    [{ type: 'tool_result', tool_use_id: 'id_find', content: '{"status": "say \\"{{order_id}}\\""}' }],
    THREE_TURNS[1],
    [{ type: 'tool_result', tool_use_id: 'id_track', content: 'In Riga' }],
  ]);
});

test('so does one whose messages are in the extra request parameters', async () => {
  const extra = '{"messages":[{"role":"user","content":"Find {{order_id}}"}]}';
  const { result, bodies } = await play(batchOf({ extra }), THREE_TURNS);
  expect(result).toMatchObject(WHOLE);
  expect(bodies[2].messages.slice(0, 2).map(({ content }) => content)).toEqual(['Find A1', THREE_TURNS[0]]);
});

const SEARCH = { type: 'server_tool_use', id: 's', name: 'web_search', input: {} };

test.each([
  ['a tool with no result', [[use('find')], [use('cancel')], FINAL], 2, 'tool-call', ['find', 'cancel']],
  ['parallel calls', [[use('find'), use('track')], FINAL], 2, 'ok', ['find', 'track']],
  ['parallel calls, one with no result', [[use('find'), use('cancel')], FINAL], 1, 'tool-call', ['find', 'cancel']],
  ['an invalid call', [[use('find', { id: 1 })], FINAL], 1, 'mismatch', ['find']],
  ['an unknown tool', [[use('find')], [use('other')], FINAL], 2, 'mismatch', ['find', 'other']],
  ['a pause', [[SEARCH], [use('find')], FINAL], 3, 'ok', ['find']],
  ['a loop', [[use('find')]], 10, 'stopped', Array(10).fill('find')],
])('%s', async (_, turns, calls, kind, names) => {
  expect(await play(batchOf(), turns)).toMatchObject({
    bodies: { length: calls },
    result: { kind, cost: calls },
    names,
  });
});

test('with JSON output off, the JSON of a case is still its first call', async () => {
  const batch = batchOf({ output: { enabled: false, schema: '' } });
  const { result } = await play(batch, [[use('find')], [{ type: 'text', text: 'Shipped.' }]]);
  expect(result).toMatchObject({ tool: 'find', json: '{"id":"A1"}', text: 'Shipped.' });
});

const OFF = { output: { enabled: false, schema: '' } };
const choosing = (tool_choice) => ({ settings: { ...batchOf().draft.settings, tool_choice } });

test.each([
  [choosing({ type: 'tool', name: 'find' }), { type: 'auto' }],
  [choosing({ type: 'any' }), { type: 'auto' }],
  [{ ...choosing({ type: 'any' }), ...OFF }, { type: 'any' }],
  [{ ...choosing({ type: 'any' }), ...OFF, tools: TOOLS.slice(0, 2) }, { type: 'auto' }],
  [
    { extra: '{"tool_choice":{"type":"tool","name":"find","disable_parallel_tool_use":true}}' },
    { type: 'auto', disable_parallel_tool_use: true },
  ],
])('a forced call is not forced again where the case could never end: %#', async (more, later) => {
  const { bodies } = await play(batchOf(more), THREE_TURNS);
  expect(bodies[0].tool_choice.type).not.toBe('auto');
  expect(bodies.slice(1).map(({ tool_choice }) => tool_choice)).toEqual([later, later]);
  expect(bodies[2].messages[1].content).toEqual(THREE_TURNS[0]);
});

test('under Adapt, the model gets its own form back and the result holds the user’s', async () => {
  const tools = [tool('find', 'ok', object({ tags: { type: 'object', additionalProperties: string } }))];
  const written = [use('find', { tags: [{ key: 'a', value: 'b' }] })];
  const { result, bodies } = await play(batchOf({ tools, adapt: true }), [written, FINAL]);
  expect(bodies[1].messages[1].content).toEqual(written);
  expect(JSON.parse(result.toolCalls[0].json)).toEqual({ tags: { a: 'b' } });
});

test('each turn has retries of its own, which repeat no earlier turn', async () => {
  const { result, bodies } = await play(batchOf(), THREE_TURNS, { status: (call) => (call % 4 ? 529 : 200) });
  expect(bodies.map(({ messages }) => messages.length).join('')).toBe('111133335555');
  expect(result).toMatchObject(WHOLE);
});

test.each([
  ['the spending limit', () => ({ spendingLimit: 1.5 }), 'spending-limit'],
  ['Stop', (stop) => ({ signal: stop.signal, status: (call) => (call === 2 && stop.abort()) || 200 }), 'stopped'],
  ['an overload', () => ({ status: (call) => (call > 2 ? 529 : 200) }), 'set-up'],
])('after %s between turns, a case goes on where it was', async (_, options, cause) => {
  const batch = batchOf();
  const { ending, result } = await play(batch, THREE_TURNS, options(new AbortController()));
  expect([ending.cause, result.cost, gotNoAnswer(result), isValidResult(result)]).toEqual([cause, 2, true, false]);
  const resumed = await play(batch, THREE_TURNS);
  expect(resumed).toMatchObject({
    bodies: { length: 1 },
    names: ['find', 'track'],
    result: { ...WHOLE, ms: expect.any(Number) },
  });
});

test('many cases under way pass the spending limit by less than one call', async () => {
  const batch = batchOf({}, 40);
  const { ending, bodies } = await play(batch, THREE_TURNS, { spendingLimit: 30.5, concurrency: 20 });
  expect([ending.cause, bodies.length]).toEqual(['spending-limit', 31]);
  expect((await play(batch, THREE_TURNS)).bodies).toHaveLength(120 - 31);
});

test('editing a canned result leaves thinking valid, and editing a description does not', async () => {
  const batch = batchOf();
  await play(batch, THREE_TURNS);
  const [{ draft }] = batch.runs.values();
  const edited = (change) => ({ ...draft, tools: draft.tools.map((each) => ({ ...each, ...change })) });
  expect([{ result: 'x' }, { description: 'x' }].map(edited).map(firstStaleThinking)).toEqual([undefined, 1]);
});

test.each([
  [THREE_TURNS, []],
  [[[use('find')], FINAL], [{ pointer: '/status' }]],
])('values are looked for in the canned results that the model read: %#', async (turns, notFound) => {
  const batch = batchOf();
  const { result } = await play(batch, turns);
  const draft = draftAsRead(variantDrafts(batch.draft), result);
  expect(traceCase({ draft, answer: answerOf(draft, result) }, new Map())).toMatchObject({ notFound });
});

test.each([
  ['{"a": "{{text}}", "n": {{n}}}', '{"a": "6\\" nail", "n": {"b":2}}'],
  ['{{n}}', '{"b":2}'],
  ['Found "{{text}}"', 'Found "6" nail"'],
])('the canned result %s is filled', (result, filled) => {
  const draft = draftWith(['text', 'n'], [['6" nail', '{"b":2}']], { tools: [tool('find', result)] });
  expect(cannedResult(draft, 'find')).toBe(filled);
});

test('a variant changes only the descriptions that it names', () => {
  const tools = [tool('find'), tool('constructor')];
  const [, variant] = variantDrafts(batchOf({ tools, variants: [{ toolDescriptions: { find: 'New' } }] }).draft);
  expect(variant.tools.map(({ description }) => description)).toEqual(['New', '']);
});

function planFor(choices, tools = TOOLS) {
  const rows = choices.map((choice) => ['A1', 'x'.repeat(35_000), choice]);
  return planBatch(draftWith(['order_id', 'text', 'expected.tool'], rows, { tools }), 'vertex');
}

test('the estimate counts the turns that a case should take, each with all before it', () => {
  const plans = ['none', 'cancel > find', 'track', 'find', 'find > track > track', ''].map((choice) =>
    planFor([choice]),
  );
  expect(plans.map(({ turns }) => turns)).toEqual([1, 1, 2, 2, 4, 3]);
  const [one, , short, long] = plans.map(({ cost }) => cost);
  expect(short).toBeGreaterThan(2 * one);
  // The result of `find` holds the row's 10,000 tokens, at $2 a million.
  expect(long - short).toBeCloseTo(0.02, 3);
});

test.each([
  [['find', 'none'], TOOLS, undefined],
  [['find', ''], TOOLS, expect.stringContaining('not checked in 1 case')],
  [['', ''], TOOLS, expect.stringContaining('is not checked.')],
  [['', ''], TOOLS.slice(0, 1), undefined],
])('the choices %j get their caution', (choices, tools, caution) =>
  expect(planFor(choices, tools).caution).toEqual(caution),
);
