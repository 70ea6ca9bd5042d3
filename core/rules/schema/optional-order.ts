import { asObject, entriesOf, replaceEntries } from '../../json/value.ts';
import { closedObject } from '../../schema/rewrites.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';

export const optionalOrder: SchemaRule = {
  name: 'optional-order',
  severity: 'warning',
  summary:
    'Models up to 5.5 write keys in schema order and cannot go back, so an optional key listed before a required one may be skipped and lost.',
  evidence: DOCUMENTED.earlierModels,
  example: {
    model: 'claude-sonnet-5-5',
    schema: closedObject(
      [
        ['nickname', { type: 'string' }],
        ['name', { type: 'string' }],
      ],
      ['name'],
    ),
  },
  keywords: ['required'],
  keyword(site, _keyword, report, { isLater }) {
    const firstOptional = site.children.findIndex((child) => child.isOptional);
    if (isLater || firstOptional < 0) return;
    const later = site.children.find((child, index) => index > firstOptional && child.isProperty && !child.isOptional);
    const optional = site.children[firstOptional];
    if (!later) return;
    const rewrite = (): void => {
      const properties = asObject(site.schema.properties);
      replaceEntries(
        properties,
        entriesOf(properties).sort(([a], [b]) => Number(site.required.has(b)) - Number(site.required.has(a))),
      );
    };
    report({
      site: optional,
      mark: 'key',
      message: `The optional \`${optional?.name}\` comes before the required \`${later.name}\`, so the model may skip it for good. List optional keys last.`,
      fix: { title: 'List the required properties first', safe: true, rewrite },
    });
  },
};
