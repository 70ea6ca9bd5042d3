import { expect, test } from 'vitest';
import { draftFromBody } from '../import/request.ts';
import { exampleBody } from '../rules/example.ts';
import { assistant, object, user } from '../rules/testing.ts';
import { analyse } from './analyse.ts';
import { fixInDraft } from './fix.ts';

const cache_control = { type: 'ephemeral' };
const tool = (more) => ({ name: 'find', description: 'Finds.', input_schema: object({}), ...more });
const search = { type: 'tool_search_tool_regex_20251119', name: 'tool_search_tool_regex' };
const call = assistant([{ type: 'tool_use', id: 'a', name: 'find', input: {} }]);

test.each([
  ['cache-control', { tools: [tool({ defer_loading: true, cache_control }), search] }],
  ['cache-control', { system: Array(5).fill({ type: 'text', text: 'Rule', cache_control }) }],
  ['deferred-tools', { tools: [tool({ defer_loading: true })] }],
  ['vertex-feature', { tools: [tool(), { type: 'web_search_20260209', name: 'web_search' }] }],
  ['tool-result', { messages: [user('Go'), call, user([{ type: 'tool_result', tool_use_id: 'a', is_error: true }])] }],
])('the fix for %s reaches the part of the draft that holds the fault', async (rule, body) => {
  const { draft } = await draftFromBody(exampleBody({ body: { max_tokens: 4096, ...body } }));
  const { findings } = analyse(draft, 'vertex');
  expect(findings).toMatchObject([{ rule }]);
  expect(analyse(fixInDraft(draft, findings[0]), 'vertex').findings).toEqual([]);
});
