import { asObject, entriesOf, replaceEntries } from '../../json/value.ts';
import { namesExplanation, namesVerdict } from '../../schema/explanations.ts';
import { closedObject } from '../../schema/rewrites.ts';
import { INFERRED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';

export const verdictOrder: SchemaRule = {
  name: 'verdict-order',
  severity: 'hint',
  summary:
    'The model writes fields in order, so a reason that follows its verdict can only defend what is already written. Both are recognised by their English names.',
  evidence: INFERRED,
  example: {
    schema: closedObject([
      ['decision', { type: 'string', enum: ['allow', 'deny'] }],
      ['reason', { type: 'string' }],
    ]),
  },
  keywords: ['properties'],
  keyword(site, keyword, report) {
    if (site.children.length < 2) return;
    const fields = site.under(keyword);
    // A reason chosen from a list is one more verdict.
    const reasonAt = fields.findIndex(({ name, schema }) => namesExplanation(String(name)) && !schema.enum);
    const verdict = fields.slice(0, Math.max(reasonAt, 0)).find(({ name }) => namesVerdict(String(name)));
    if (!verdict) return;
    const reason = String(fields[reasonAt]?.name);
    const rewrite = (): void => {
      const properties = asObject(site.schema.properties);
      const entries = entriesOf(properties);
      const moved = entries.filter(([name]) => name === reason);
      replaceEntries(
        properties,
        entries.flatMap((entry) =>
          entry[0] === reason ? [] : entry[0] === verdict.name ? [...moved, entry] : [entry],
        ),
      );
    };
    report({
      site: verdict,
      mark: 'key',
      message: `The model writes \`${verdict.name}\` first, so \`${reason}\` cannot inform it. Put \`${reason}\` before \`${verdict.name}\`.`,
      fix: { title: `Move \`${reason}\` before \`${verdict.name}\``, safe: true, rewrite },
    });
  },
};
