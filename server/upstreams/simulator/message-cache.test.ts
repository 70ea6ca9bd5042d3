import { afterEach, expect, test, vi } from 'vitest';
import { inputUsage, MAX_ENTRIES } from './message-cache.ts';
import { parseRequest } from './request.ts';
import { CONTACT, output, simulate } from './testing.ts';

afterEach(() => vi.useRealTimers());

const MINUTE = 60_000;
/** Each test has text of its own, as the cache outlives a test. */
const marked = (name, tokens, ttl) => [
  { type: 'text', text: name.padEnd(4 * tokens, '.'), cache_control: { type: 'ephemeral', ttl } },
];
const user = (content) => [{ role: 'user', content }];

function outcome(fields, model = 'claude-sonnet-5') {
  const usage = inputUsage(parseRequest({ messages: user('Hi'), ...fields }, { model, location: 'global' }));
  return [usage.cache_read_input_tokens && 'read', usage.cache_creation_input_tokens && 'write']
    .filter(Boolean)
    .join(' and ');
}

test('the first call writes, the next reads, streamed or not, and the total stays the same', async () => {
  const system = marked('wire', 2000);
  const first = (await simulate({ system, messages: user('One'), stream: false })).json.usage;
  const { events } = await simulate({ system, messages: user('Two'), stream: true });
  const written = first.cache_creation_input_tokens;
  expect(written).toBeGreaterThanOrEqual(2000);
  expect(first).toMatchObject({ cache_read_input_tokens: 0, cache_creation: { ephemeral_5m_input_tokens: written } });
  expect(events[0].message.usage).toMatchObject({
    input_tokens: first.input_tokens,
    cache_creation_input_tokens: 0,
    cache_read_input_tokens: written,
  });
  const count = await simulate({ system, messages: user('One') }, { method: 'countTokens' });
  expect(first.input_tokens + written).toBe(count.json.input_tokens);
});

test.each([
  ['claude-sonnet-5', 1000, ''],
  ['claude-sonnet-5', 1030, 'write'],
  ['claude-haiku-4-5@20251001', 4000, ''],
  ['claude-haiku-4-5@20251001', 4100, 'write'],
  ['claude-sonnet-5-5', 500, ''],
])('%s with %d tokens: %j', (model, tokens, expected) =>
  expect(outcome({ system: marked('minimum', tokens) }, model)).toBe(expected),
);

test.each([
  [undefined, [4, 4, 6], ['read', 'read', 'write']],
  ['1h', [59, 59, 61], ['read', 'read', 'write']],
])('with a ttl of %s, a hit renews the entry and a pause ends it', (ttl, pauses, expected) => {
  vi.useFakeTimers();
  const fields = { system: marked(`ttl ${ttl}`, 2000, ttl) };
  outcome(fields);
  const outcomes = pauses.map((minutes) => {
    vi.advanceTimersByTime(minutes * MINUTE);
    return outcome(fields);
  });
  expect(outcomes).toEqual(expected);
});

test('another model, schema or tool loses the cache, and another effort only that of the messages', () => {
  const fields = { system: marked('changes', 2000), messages: user(marked('changes', 100)) };
  expect([
    outcome(fields),
    outcome(fields, 'claude-opus-5'),
    outcome({ ...fields, ...output() }),
    outcome({ ...fields, tools: [{ name: 'find', input_schema: CONTACT }] }),
    outcome({ ...fields, output_config: { effort: 'low' } }),
  ]).toEqual(['write', 'write', 'write', 'write', 'read and write']);
});

test('the automatic marker writes for every case, and reads only as a conversation goes on', () => {
  const fields = { system: 'automatic'.padEnd(8000), cache_control: { type: 'ephemeral' } };
  const more = [...user('One'), { role: 'assistant', content: 'Yes' }, ...user('More')];
  expect([user('One'), user('Two'), more].map((messages) => outcome({ ...fields, messages }))).toEqual([
    'write',
    'write',
    'read and write',
  ]);
});

test('a full cache forgets the oldest entry', () => {
  const send = (index) => outcome({ system: marked(`full ${index}`, 520) }, 'claude-opus-5');
  for (let index = 0; index <= MAX_ENTRIES; index++) send(index);
  expect([send(1), send(0)]).toEqual(['read', 'write']);
});
