import { observed } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { describeInstead, remove, withField } from './common.ts';
import { isWellFormed } from './invalid-schema.ts';

export const stringLength: SchemaRule = {
  name: 'string-length',
  severity: 'warning',
  summary:
    '`minLength` and `maxLength` are documented as rejected, yet seven independent probes were accepted. Whether they are enforced is unknown.',
  evidence: observed('2026-11'),
  example: withField({ type: 'string', maxLength: 40 }),
  keywords: ['minLength', 'maxLength'],
  keyword(site, keyword, report) {
    if (!isWellFormed(site, keyword) || (site.types.length > 0 && !site.types.includes('string'))) return;
    report({
      site,
      at: [keyword],
      message: `\`${keyword}\` is documented as unsupported. It has been accepted in practice, but may not be enforced, so put it in the description.`,
      fix:
        keyword === 'minLength' && site.schema.minLength === 0
          ? remove(site, keyword)
          : describeInstead(site, [keyword]),
    });
  },
};
