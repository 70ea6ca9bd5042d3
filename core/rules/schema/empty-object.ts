import { closedObject } from '../../schema/rewrites.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { isFragment, isObjectSite, withField } from './common.ts';

export const emptyObject: SchemaRule = {
  name: 'empty-object',
  severity: 'warning',
  summary:
    'A closed object with no properties is accepted, but can only ever be `{}`. A tool with no parameters is fine.',
  evidence: DOCUMENTED.troubleshooting,
  example: withField(closedObject([])),
  keywords: ['additionalProperties'],
  keyword(site, _keyword, report, { usage }) {
    const { schema } = site;
    if (
      schema.additionalProperties !== false ||
      site.children.length > 0 ||
      schema.$ref !== undefined ||
      !isObjectSite(site)
    )
      return;
    if (isFragment(site) || (!site.parent && usage.use === 'tool')) return;
    report({
      site,
      message:
        'This object can only ever be `{}`. List its properties or, for a map, use a list of `{key, value}` entries.',
    });
  },
};
