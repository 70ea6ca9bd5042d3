import { BUDGETS } from '../../schema/subset.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { BudgetRule } from '../rule.ts';
import { checkTally, spread } from './common.ts';

const limit = BUDGETS.unions;

export const unionLimit: BudgetRule = {
  name: 'union-limit',
  severity: 'error',
  summary: `A request has at most ${limit} properties with \`anyOf\` or a list of types, nullable ones included. A warning where only references or list items take it over, and on models after 5.5.`,
  evidence: DOCUMENTED.overview,
  example: { schema: spread(3, 6, { type: ['string', 'null'] }) },
  check({ unions }, report, model) {
    const api = (count: number): string =>
      `Schemas contains too many parameters with union types (${count} parameters with type arrays or anyOf). This causes exponential compilation cost. Reduce the number of nullable or union-typed parameters (limit: ${limit} parameters with unions).`;
    checkTally(
      unions,
      { limit, what: 'nullable or union properties', advice: 'Give some a single type, or turn on Adapt.', api },
      model,
      report,
    );
  },
};
