import { closedObject } from '../../schema/rewrites.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { withField } from './common.ts';

const LONG_TEXT = /description|summary|text|body|content|notes?$|explanation|details|comment/i;

export const trailingText: SchemaRule = {
  name: 'trailing-text',
  severity: 'hint',
  summary:
    'Models after 5.5 may end a list after one item when each item ends in long free text. Judged by the last property’s name.',
  evidence: DOCUMENTED.laterModels,
  example: {
    ...withField({
      type: 'array',
      items: closedObject([
        ['id', { type: 'integer' }],
        ['summary', { type: 'string' }],
      ]),
    }),
    model: 'claude-sonnet-5-6',
  },
  keywords: ['items'],
  keyword(site, keyword, report, document) {
    const [items] = document.isLater && document.usage.use === 'output' ? site.under(keyword) : [];
    const last =
      items && (document.references.targets.get(items) ?? items).children.findLast(({ isProperty }) => isProperty);
    if (
      !last?.types.includes('string') ||
      (last.schema.enum ?? last.schema.format ?? last.schema.pattern) ||
      !LONG_TEXT.test(String(last.name))
    )
      return;
    report({
      site,
      at: [keyword],
      mark: 'key',
      message: `Each item ends in free text, so this model may stop after the first. Require \`${last.name}\` and put a short required field after it.`,
    });
  },
};
