import { closedObject } from '../../schema/rewrites.ts';
import { BUDGETS } from '../../schema/subset.ts';
import { describeSite } from '../budgets.ts';
import { observed } from '../evidence.ts';
import type { BudgetRule } from '../rule.ts';
import { numbered } from './common.ts';

export const tooComplex: BudgetRule = {
  name: 'too-complex',
  severity: 'warning',
  summary:
    'The API also has a complexity limit that it does not disclose. This estimate warns at 13 optional or nullable properties in one object, at a union of 8 rich objects, and at a score of 72 (1 a property, 1.5 a union, 3 an array, 0.3 an enum value).',
  evidence: observed('2026-09-27', 'https://github.com/anthropics/anthropic-sdk-python/issues/1185'),
  example: { schema: closedObject(numbered(16, { type: ['string', 'null'] })) },
  check({ risk, optional, unions }, report) {
    // Past a stated limit, that limit's finding is the one to act on.
    if (risk.level < 1 || optional.certain > BUDGETS.optional || unions.certain > BUDGETS.unions) return;
    const [crowded] = risk.crowded;
    const [union] = risk.richUnions;
    const culprit = crowded ?? union ?? risk.parts[0];
    const cause = crowded
      ? `This object has ${crowded.times} optional or nullable properties. Split it, or require some.`
      : union
        ? `This union has ${union.times} rich branches. Flatten it, or use a tool for each.`
        : `The heaviest parts are ${risk.parts
            .slice(0, 3)
            .map((part) =>
              part.site.parent || part.document.usage.label ? `\`${describeSite(part)}\`` : 'the top level',
            )
            .join(', ')}. Cut some, or split the request.`;
    const message = `The API may reject this request as too complex (an estimate). ${cause}`;
    report(
      {
        site: culprit?.site,
        message,
        api: 'Schema is too complex for compilation. Try reducing the number of tools or simplifying tool schemas.',
      },
      culprit?.document,
    );
  },
};
