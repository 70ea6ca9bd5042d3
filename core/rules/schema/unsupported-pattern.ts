import { patternProblems } from '../../schema/pattern-support.ts';
import { DOCUMENTED, INFERRED, observed } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { describeInstead, withField } from './common.ts';

export const unsupportedPattern: SchemaRule = {
  name: 'unsupported-pattern',
  severity: 'error',
  summary:
    'Patterns cannot hold backreferences, lookarounds, `\\b`, named groups, a count of 2,000 or more, or any count on `.` or a negated class. Counts above 500, counts on groups that repeat, inline flags and `\\p{…}` are untried, and get a warning.',
  evidence: DOCUMENTED.rules,
  example: withField({ type: 'string', pattern: '^(?!x)[a-z]+$' }),
  keywords: ['pattern'],
  keyword(site, _keyword, report) {
    const { pattern } = site.schema;
    const problems = typeof pattern === 'string' ? patternProblems(pattern) : [];
    // One fix covers every unsupported part, so only the worst is reported.
    const problem = problems.find(({ certain }) => certain) ?? problems[0];
    if (!problem) return;
    const { start, end, what, certain, api } = problem;
    const others = problems.length > 1 ? ` ${problems.length - 1} more of its parts may be rejected too.` : '';
    report({
      site,
      at: ['pattern'],
      mark: { start, end },
      severity: certain ? 'error' : 'warning',
      evidence: certain ? (api ? observed('2026-11') : undefined) : INFERRED,
      message: `${what} ${certain ? 'is' : 'may be'} rejected. Simplify the pattern, or put it in the description.${others}`,
      api,
      fix: describeInstead(site, ['pattern']),
    });
  },
};
