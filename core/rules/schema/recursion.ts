import { DOCUMENTED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { withField } from './common.ts';
import { cutRecursion } from './cut-recursion.ts';

export const recursion: SchemaRule = {
  name: 'recursion',
  severity: 'error',
  summary: 'A definition cannot refer to itself, directly or through others.',
  evidence: DOCUMENTED.rules,
  example: {
    schema: {
      $ref: '#/$defs/Node',
      $defs: { Node: withField({ type: 'array', items: { $ref: '#/$defs/Node' } }, 'children').schema },
    },
  },
  document(document, report) {
    const { references, sites } = document;
    const toRoot = sites
      .filter((site) => site.definition && site.enforced && site.reference === '#')
      .map((site) => ({ site, names: [String(site.definition?.name), '#'] }));
    for (const { site, names } of [...references.circles, ...toRoot]) {
      report({
        site,
        at: ['$ref'],
        mark: 'value',
        message: `The API rejects recursion (${names.join(' → ')}). Write out as many levels as you need, or turn on Adapt.`,
        api: `Invalid schema: Circular reference detected in schema definitions: ${names.join(' -> ')}. Self-referencing or mutually-referencing definitions are not supported.`,
        fix: cutRecursion(site, document),
      });
    }
  },
};
