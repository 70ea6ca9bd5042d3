import { asArray, asObject, asString } from '../../json/value.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

const WEB_SEARCH = 'web_search_20250305';
/** The date of the list of features. Nothing is known of a tool version from after it. */
const LISTED_UNTIL = 'web_search_20260822';

export const vertexFeature: RequestRule = {
  name: 'vertex-feature',
  severity: 'error',
  summary:
    'Vertex has no code execution, web fetch, advisor, Agent Skills, MCP connector, programmatic tool calling or server-side `fallbacks`, and only the first version of web search. It lacks `inference_geo`, fast mode and `diagnostics` too; these get a warning, as its answer to them is not known.',
  evidence: DOCUMENTED.vertex,
  example: { body: { tools: [{ type: 'code_execution_20250825', name: 'code_execution' }] } },
  check({ body, tools, isFirstParty }, report) {
    if (isFirstParty) return;
    const lacks = (key: string, name = `\`${key}\``, severity?: 'warning'): void =>
      report({
        at: [key],
        mark: 'key',
        severity,
        message: `Vertex does not offer ${name}. Remove it.`,
        fix: { title: `Remove \`${key}\``, safe: false, patch: [{ path: [key] }] },
      });
    for (const key of ['mcp_servers', 'fallbacks']) if (body[key]) lacks(key);
    if (body.container) lacks('container', asObject(body.container).skills ? 'Agent Skills' : 'a `container`');
    for (const key of ['inference_geo', 'diagnostics']) if (body[key]) lacks(key, undefined, 'warning');
    if (body.speed === 'fast') lacks('speed', 'fast mode (`speed`)', 'warning');

    tools.forEach((tool, index) => {
      const type = asString(tool.type) ?? '';
      const at = ['tools', index, 'type'];
      if (/^(?:code_execution_|web_fetch_|advisor_|mcp_toolset)/.test(type)) {
        report({ at, message: `Vertex does not offer the tool \`${type}\`. Remove it.` });
      } else if (type.startsWith('web_search_') && type !== WEB_SEARCH) {
        report({
          at,
          severity: type > LISTED_UNTIL ? 'warning' : 'error',
          message: `Vertex offers web search only as \`${WEB_SEARCH}\`.`,
          fix: { title: `Use \`${WEB_SEARCH}\``, safe: false, patch: [{ path: at, value: WEB_SEARCH }] },
        });
      } else if (asArray(tool.allowed_callers).some((caller) => asString(caller)?.startsWith('code_execution_'))) {
        const path = ['tools', index, 'allowed_callers'];
        report({
          at: path,
          message: 'Vertex does not offer programmatic tool calling. Remove `allowed_callers`.',
          fix: { title: 'Remove `allowed_callers`', safe: false, patch: [{ path }] },
        });
      }
    });
  },
};
