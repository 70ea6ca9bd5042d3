import { closedObject } from '../../schema/rewrites.ts';
import { BUDGETS } from '../../schema/subset.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { BudgetRule } from '../rule.ts';
import { numbered, severityFor } from './common.ts';

const limit = BUDGETS.strictTools;

export const strictToolLimit: BudgetRule = {
  name: 'strict-tool-limit',
  severity: 'error',
  summary: `A request has at most ${limit} strict tools. Other tools do not count. A warning on models after 5.5.`,
  evidence: DOCUMENTED.overview,
  example: {
    body: {
      tools: numbered(limit + 1, closedObject([])).map(([name, input_schema]) => ({
        name,
        strict: true,
        input_schema,
      })),
    },
  },
  check({ strictTools }, report, model) {
    const over = strictTools.slice(limit).map(({ usage }) => [...usage.path.slice(0, 2), 'strict']);
    if (over.length === 0) return;
    const { note, ...severity } = severityFor(model);
    report({
      ...severity,
      at: over[0],
      message: `The request has ${strictTools.length} strict tools, and the limit is ${limit}. Keep \`strict\` for those that need it.${note}`,
      api: `Too many strict tools (${strictTools.length}). The maximum number of strict tools supported is ${limit}. Try reducing the number of tools marked as strict.`,
      fix: {
        title: `Keep only the first ${limit} strict`,
        safe: false,
        patch: over.map((path) => ({ path, value: false })),
      },
    });
  },
};
