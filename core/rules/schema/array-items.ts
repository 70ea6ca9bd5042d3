import { INFERRED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { isFragment, withField } from './common.ts';

export const arrayItems: SchemaRule = {
  name: 'array-items',
  severity: 'hint',
  summary: 'What the API makes of an array without `items` is unknown. `items: {}` is accepted.',
  evidence: INFERRED,
  example: withField({ type: 'array' }),
  site(site, report) {
    const { schema } = site;
    if (
      !site.types.includes('array') ||
      site.children.length > 0 ||
      (schema.items ?? schema.$ref) !== undefined ||
      isFragment(site)
    )
      return;
    const rewrite = (): void => {
      schema.items = {};
    };
    report({
      site,
      message: 'This array does not say what it holds. Give it `items`.',
      fix: { title: 'Allow any items', safe: true, rewrite },
    });
  },
};
