import { expect, test } from 'vitest';
import { eventText } from '../../e2e/support/replies.ts';
import { assemble } from './assemble.ts';
import { usageOf, usageSoFar } from './content.ts';
import { estimateCost } from './cost.ts';
import { text } from './testing.ts';

test.each([
  ['claude-sonnet-5-5', 'global', {}, 0.012],
  ['claude-sonnet-5-5', 'eu', {}, 0.0132],
  ['claude-sonnet-5-5', 'global', { cacheRead: 1000 }, 0.0101],
  ['claude-opus-5-6', 'global', { cacheRead: 1000 }, 0.0202],
  ['claude-fable-5-2', 'global', { cacheRead: 1000 }, 0.0402],
  ['claude-fable-5', 'global', { cacheRead: 1000 }, 0.051],
  ['claude-haiku-5-5', 'global', { cacheRead: 1000 }, 0.00051],
  ['claude-sonnet-5-5', 'global', { cacheWrite: 1000 }, 0.0125],
  ['claude-sonnet-5-5', 'global', { cacheWrite: 1000, cacheWriteHour: 400 }, 0.0131],
  ['claude-sonnet-5-5', 'eu', { webSearches: 3 }, 0.0432],
  ['claude-sonnet-5-5', 'global', { unbilled: true }, 0],
  ['claude-haiku-5-5', 'global', { input: 200_000 }, 0.1025],
])('%s in %s with %j costs $%d', (model, location, more, cost) => {
  const usage = { input: 1000, output: 1000, cacheRead: 0, cacheWrite: 0, ...more };
  expect(estimateCost(usage, { model, location, target: 'vertex' })).toBeCloseTo(cost, 8);
});

const usage = { input_tokens: 100, output_tokens: 1 };

test('one-hour cache writes and web searches are read', () => {
  const counts = {
    ...usage,
    cache_creation_input_tokens: 50,
    cache_creation: { ephemeral_5m_input_tokens: 20, ephemeral_1h_input_tokens: 30 },
    server_tool_use: { web_search_requests: 2 },
  };
  expect(usageOf({ usage: counts })).toMatchObject({ input: 150, cacheWrite: 50, cacheWriteHour: 30, webSearches: 2 });
});

test.each([
  ['cyber', [], true],
  ['cryptanalysis', [], true],
  ['general_harms', [text('')], true],
  [null, [], true],
  ['bio', [], undefined],
  ['frontier_llm', [], undefined],
  ['reasoning_extraction', [], undefined],
  ['unheard_of', [], undefined],
  ['cyber', [text('Sure')], undefined],
  ['cyber', [{ type: 'thinking', thinking: '' }], undefined],
])('a refusal for %s after %j is unbilled: %s', (category, content, unbilled) => {
  expect(usageOf({ usage, content, stop_reason: 'refusal', stop_details: { category } }).unbilled).toBe(unbilled);
});

const usageAfter = (content_block, delta, ...more) =>
  usageSoFar(
    assemble(
      [
        { type: 'message_start', message: { content: [], stop_reason: null, usage } },
        { type: 'content_block_start', index: 0, content_block },
        { type: 'content_block_delta', index: 0, delta },
        ...more,
      ]
        .map(eventText)
        .join(''),
    ),
  );
const long = 'x'.repeat(12_000);

test.each([
  ['text', text(''), { type: 'text_delta', text: long }],
  ['Chinese text', text(''), { type: 'text_delta', text: '合'.repeat(4000) }],
  ['thinking', { type: 'thinking', thinking: '' }, { type: 'thinking_delta', thinking: long }],
  [
    'a tool call',
    { type: 'tool_use', input: {} },
    { type: 'input_json_delta', partial_json: `{"a":"${long.slice(6)}` },
  ],
])('the output of a stream that breaks off in %s is estimated', (_, block, delta) => {
  expect(usageAfter(block, delta)).toMatchObject({ input: 100, output: 4000, estimated: true });
});

test('a count that arrived before the break is no estimate', () => {
  const counted = { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 1500 } };
  const { output, estimated } = usageAfter(text(''), { type: 'text_delta', text: long }, counted);
  expect([output, estimated]).toEqual([1500, undefined]);
});
