import { BUDGETS } from '../../schema/subset.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { BudgetRule } from '../rule.ts';
import { checkTally, spread } from './common.ts';

const limit = BUDGETS.optional;

export const optionalLimit: BudgetRule = {
  name: 'optional-limit',
  severity: 'error',
  summary: `A request has at most ${limit} optional properties, over the output schema and all strict tools, at every depth. A warning where only following \`$ref\` takes it over, and on models after 5.5.`,
  evidence: DOCUMENTED.overview,
  example: { schema: spread(5, 5, { type: 'string' }, []) },
  check({ optional }, report, model) {
    const api = (count: number): string =>
      `Schemas contains too many optional parameters (${count}), which would make grammar compilation inefficient. Reduce the number of optional parameters in your tool schemas (limit: ${limit}).`;
    checkTally(
      optional,
      { limit, what: 'optional properties', advice: 'Require some, or turn on Adapt.', api },
      model,
      report,
    );
  },
};
