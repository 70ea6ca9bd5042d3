import { testRule } from '../testing.ts';
import { vertexFeature } from './vertex-feature.ts';

testRule(vertexFeature, {
  valid: [
    { body: { tools: [{ type: 'web_search_20250305' }] } },
    { body: { model: 'claude-sonnet-5-5', mcp_servers: [{}] } },
    { body: { speed: 'standard', inference_geo: null, tools: [{ name: 'a', allowed_callers: ['direct'] }] } },
    { body: { tools: [{ type: 'tool_search_tool_bm25_20251119' }] } },
  ],
  invalid: [
    { body: { container: { skills: [{}] } }, fixed: {} },
    { body: { inference_geo: 'us' }, severity: 'warning' },
    { body: { speed: 'fast' }, severity: 'warning' },
    { body: { diagnostics: {} }, severity: 'warning' },
    { body: { tools: [{ type: 'advisor_20260301' }] } },
    { body: { tools: [{ type: 'mcp_toolset' }] } },
    { body: { tools: [{ type: 'web_search_20260209' }] }, fixed: { tools: [{ type: 'web_search_20250305' }] } },
    { body: { tools: [{ type: 'web_search_20261201' }] }, severity: 'warning' },
    { body: { tools: [{ name: 'a', allowed_callers: ['code_execution_20250825'] }] } },
    { body: { mcp_servers: [{}] }, pointer: '/mcp_servers' },
    { body: { tools: [{ type: 'web_fetch_20250910' }] } },
  ],
});
