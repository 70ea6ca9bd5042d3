import { asArray } from '../../json/value.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { removeItem, withField } from './common.ts';

export const enumCase: SchemaRule = {
  name: 'enum-case',
  severity: 'warning',
  summary:
    'Models up to 5.5 may change the letter case of an enum value, so values that differ only by case cannot be told apart.',
  evidence: DOCUMENTED.earlierModels,
  example: { ...withField({ type: 'string', enum: ['New York', 'New york'] }), model: 'claude-sonnet-5-5' },
  keywords: ['enum'],
  keyword(site, keyword, report, { isLater }) {
    const values = asArray(site.schema.enum);
    if (isLater) return;
    const seen = new Map<string, string>();
    for (const [index, value] of values.entries()) {
      if (typeof value !== 'string') continue;
      const folded = value.toLowerCase();
      const twin = seen.get(folded) ?? value;
      seen.set(folded, twin);
      if (twin === value) continue;
      const rewrite = (): void => removeItem(site.schema.enum, value);
      report({
        site,
        at: [keyword, index],
        message: `\`${value}\` differs from \`${twin}\` only by case, which this model may not keep. Make them more distinct.`,
        fix: { title: `Keep only \`${twin}\``, safe: false, rewrite },
      });
    }
  },
};
