import { API_VERSIONS } from '../../api/endpoint.ts';
import { brief } from '../../json/stringify.ts';
import { DOCUMENTED, observed } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

export const apiVersion: RequestRule = {
  name: 'api-version',
  severity: 'error',
  summary:
    'A Vertex body needs `anthropic_version`: `vertex-2023-10-16` or `2026-10-21`. The newer one rejects documents in assistant turns and citations on user text. A body with `model` is in the Claude API’s form and needs none.',
  evidence: DOCUMENTED.vertex,
  example: { body: { anthropic_version: undefined } },
  check({ body, isFirstParty, blocks, messages }, report) {
    const version = body.anthropic_version;
    const at = ['anthropic_version'];
    const fix = { title: `Use \`${API_VERSIONS[0]}\``, safe: true, patch: [{ path: at, value: API_VERSIONS[0] }] };
    if (version === undefined) {
      const evidence = observed(undefined, 'https://github.com/jordigilh/kubernaut/issues/686');
      if (!isFirstParty)
        report({
          at,
          evidence,
          message: 'Vertex needs `anthropic_version` in the body.',
          api: 'anthropic_version: Field required',
          fix,
        });
    } else if (!API_VERSIONS.some((known) => known === version)) {
      report({
        at,
        severity: 'warning',
        message: `\`${brief(version)}\` is not a version that Vertex documents.`,
        fix,
      });
    }
    if (version !== API_VERSIONS[1]) return;
    for (const { block, path } of blocks) {
      const role = messages[Number(path[1])]?.role;
      if (role === 'assistant' && block.type === 'document')
        report({ at: path, message: `Version \`${version}\` rejects documents in an assistant turn.`, fix });
      if (role === 'user' && block.type === 'text' && block.citations)
        report({
          at: [...path, 'citations'],
          message: `Version \`${version}\` rejects citations on a user’s text.`,
          fix,
        });
    }
  },
};
