import { DOCUMENTED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { withField } from './common.ts';
import { cutRecursion } from './cut-recursion.ts';

export const rootReference: SchemaRule = {
  name: 'root-reference',
  severity: 'warning',
  summary:
    'Models up to 5.5 accept `"$ref": "#"` outside the definitions, then write something empty or invalid there, with no error. What later models do is unknown.',
  evidence: DOCUMENTED.earlierModels,
  example: withField({ type: 'array', items: { $ref: '#' } }, 'children'),
  keywords: ['$ref'],
  keyword(site, keyword, report, document) {
    if (site.reference !== '#' || site.definition) return;
    const outcome = document.isLater
      ? 'may be rejected, or answered with something empty'
      : 'is accepted, but the answer here comes out empty or invalid';
    const message = `A reference to the root ${outcome}. Write out as many levels as you need, or turn on Adapt.`;
    report({ site, at: [keyword], mark: 'value', message, fix: cutRecursion(site, document) });
  },
};
