import { jsonText } from '../../schema/rewrites.ts';
import type { Site } from '../../schema/walk.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { Fix, SchemaRule } from '../rule.ts';
import { reshape, withField } from './common.ts';

export const cutRecursion = (site: Site): Fix =>
  reshape(site, 'Carry the nested value as JSON text in a string', false, () => jsonText(site.schema.description));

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
  document({ references, sites }, report) {
    const toRoot = sites
      .filter((site) => site.definition && site.enforced && site.reference === '#')
      .map((site) => ({ site, names: [String(site.definition?.name), '#'] }));
    for (const { site, names } of [...references.circles, ...toRoot]) {
      report({
        site,
        at: ['$ref'],
        mark: 'value',
        message: `The API refuses recursion (${names.join(' → ')}). Write out as many levels as you need, or turn on Adapt.`,
        api: `Invalid schema: Circular reference detected in schema definitions: ${names.join(' -> ')}. Self-referencing or mutually-referencing definitions are not supported.`,
        fix: cutRecursion(site),
      });
    }
  },
};
