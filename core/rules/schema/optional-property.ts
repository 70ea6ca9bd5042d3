import { asArray, asObject } from '../../json/value.ts';
import { closedObject } from '../../schema/rewrites.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { isFragment, quoted } from './common.ts';

const MAX_NAMED = 3;

export const optionalProperty: SchemaRule = {
  name: 'optional-property',
  severity: 'hint',
  summary: 'Models after 5.5 may skip an optional property even when the input has its value.',
  evidence: DOCUMENTED.laterModels,
  example: {
    model: 'claude-sonnet-5-6',
    schema: closedObject(
      [
        ['city', { type: 'string' }],
        ['unit', { type: 'string' }],
      ],
      ['city'],
    ),
  },
  keywords: ['properties'],
  keyword(site, _keyword, report, { isLater }) {
    if (!isLater) return;
    const optional = site.children.filter((child) => child.isOptional);
    if (optional.length === 0 || isFragment(site)) return;
    const names =
      quoted(optional.slice(0, MAX_NAMED).map(({ name }) => name)) + (optional.length > MAX_NAMED ? ' and more' : '');
    const rewrite = (): void => {
      site.schema.required = [
        ...new Set([...asArray(site.schema.required), ...Object.keys(asObject(site.schema.properties))]),
      ];
    };
    report({
      site: optional[0],
      mark: 'key',
      message: `This model may skip ${names} even when the input has the value. Required and nullable is more reliable.`,
      fix: { title: 'Require every property', safe: false, rewrite },
    });
  },
};
