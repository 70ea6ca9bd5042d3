import { testRule } from '../testing.ts';
import { vertexFeature } from './vertex-feature.ts';

testRule(vertexFeature, {
  valid: [
    { body: { tools: [{ type: 'web_search_20250305' }] } },
    { body: { model: 'claude-sonnet-5-5', mcp_servers: [{}] } },
  ],
  invalid: [
    { body: { mcp_servers: [{}] }, pointer: '/mcp_servers' },
    { body: { tools: [{ type: 'web_fetch_20250910' }] } },
  ],
});
