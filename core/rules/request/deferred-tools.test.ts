import { testRule } from '../testing.ts';
import { deferredTools } from './deferred-tools.ts';

const search = { type: 'tool_search_tool_regex_20251119', name: 'tool_search_tool_regex' };
const deferred = { name: 'find', defer_loading: true };

testRule(deferredTools, {
  valid: [{ body: { tools: [] } }, { body: { tools: [search, deferred] } }],
  invalid: [{ body: { tools: [{ ...search, defer_loading: true }, deferred] }, fixed: { tools: [search, deferred] } }],
});
