import { patternProblems } from '../../schema/pattern-support.ts';
import { observed } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { withField } from './common.ts';

export const unanchoredPattern: SchemaRule = {
  name: 'unanchored-pattern',
  severity: 'hint',
  summary: 'A pattern with no `^` or `$` matches any text that merely contains it, and has been seen to go unenforced.',
  evidence: observed('2026-10-18'),
  example: withField({ type: 'string', pattern: '[A-Z]{3}' }),
  keywords: ['pattern'],
  keyword(site, _keyword, report) {
    const { schema } = site;
    const { pattern } = schema;
    if (typeof pattern !== 'string' || /^\(*\^|\$\)*$/.test(pattern) || patternProblems(pattern).length > 0) return;
    const rewrite = (): void => {
      schema.pattern = pattern.includes('|') ? `^(${pattern})$` : `^${pattern}$`;
    };
    report({
      site,
      at: ['pattern'],
      mark: 'value',
      message:
        'This pattern matches any text that contains it. Anchor it with `^` and `$` if it describes the whole value.',
      fix: { title: 'Anchor the pattern', safe: false, rewrite },
    });
  },
};
