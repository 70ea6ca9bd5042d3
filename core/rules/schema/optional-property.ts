import { asArray, asObject } from '../../json/value.ts';
import { closedObject } from '../../schema/rewrites.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { isFragment, quoted } from './common.ts';

const MAX_NAMED = 3;

export const optionalProperty: SchemaRule = {
  name: 'optional-property',
  severity: 'hint',
  summary:
    'Google’s guide says to list every property of a strict tool in `required`, though optional ones are accepted. Models after 5.5 may skip an optional property even when the input has its value.',
  evidence: DOCUMENTED.google,
  example: {
    use: 'tool',
    schema: closedObject(
      [
        ['city', { type: 'string' }],
        ['unit', { type: 'string' }],
      ],
      ['city'],
    ),
  },
  keywords: ['properties'],
  keyword(site, _keyword, report, { isLater, usage }) {
    if (!isLater && usage.use !== 'tool') return;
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
      evidence: isLater ? DOCUMENTED.laterModels : undefined,
      message: isLater
        ? `This model may skip ${names} even when the input has the value. Required and nullable is more reliable.`
        : `Google’s guide asks for every property in \`required\`. Leaving ${names} optional works all the same.`,
      fix: { title: 'Require every property', safe: false, rewrite },
    });
  },
};
