import { asString } from '../../json/value.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

export const vertexFeature: RequestRule = {
  name: 'vertex-feature',
  severity: 'error',
  summary: 'Vertex has no code execution, web fetch, MCP connector or server-side `fallbacks`.',
  evidence: DOCUMENTED.vertex,
  example: { body: { tools: [{ type: 'code_execution_20250825', name: 'code_execution' }] } },
  check({ body, tools, isFirstParty }, report) {
    if (isFirstParty) return;
    for (const key of ['mcp_servers', 'fallbacks'].filter((name) => body[name]))
      report({ at: [key], mark: 'key', message: `Vertex does not offer \`${key}\`. Remove it.` });
    tools.forEach(({ type }, index) => {
      if (/^(?:code_execution|web_fetch)_/.test(asString(type) ?? ''))
        report({ at: ['tools', index, 'type'], message: `Vertex does not offer the tool \`${type}\`. Remove it.` });
    });
  },
};
