import { closedObject } from '../../schema/rewrites.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

const at = ['tools', 0, 'defer_loading'];

export const deferredTools: RequestRule = {
  name: 'deferred-tools',
  severity: 'error',
  summary: 'At least one tool, usually the tool search itself, must be without `defer_loading`.',
  evidence: DOCUMENTED.toolSearch,
  example: { body: { tools: [{ name: 'find', input_schema: closedObject([]), defer_loading: true }] } },
  check({ tools }, report) {
    if (tools.length === 0 || tools.some((tool) => tool.defer_loading !== true)) return;
    report({
      at,
      message: 'Every tool has `defer_loading`. At least one must be loaded from the start.',
      fix: { title: 'Load this tool from the start', safe: false, patch: [{ path: at }] },
    });
  },
};
