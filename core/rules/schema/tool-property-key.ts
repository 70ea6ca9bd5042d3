import { asArray, asObject } from '../../json/value.ts';
import { freeName, plainName, renameKey } from '../../schema/rewrites.ts';
import { TOOL_PROPERTY_KEY } from '../../schema/subset.ts';
import { observed } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { withField } from './common.ts';

export const toolPropertyKey: SchemaRule = {
  name: 'tool-property-key',
  severity: 'error',
  summary:
    'The top-level properties of every tool, strict or not, are named with up to 64 letters, digits, `_`, `.` and `-`.',
  evidence: observed(),
  example: { ...withField({ type: 'string' }, 'first name'), use: 'tool' },
  everywhere: true,
  document({ usage, sites: [root] }, report) {
    if (usage.use !== 'tool' || !root) return;
    const { schema } = root;
    const properties = asObject(schema.properties);
    const given = new Set<string>();
    for (const site of root.under('properties')) {
      const name = String(site.name);
      if (TOOL_PROPERTY_KEY.test(name)) continue;
      const isTaken = (candidate: string): boolean => given.has(candidate) || Object.hasOwn(properties, candidate);
      // Names with no ASCII in them all come out alike, and counting up from 2 for each would take long.
      const base = plainName(name, () => false);
      const plain = freeName(given.has(base) ? `${base}_${given.size + 1}` : base, isTaken);
      given.add(plain);
      const rewrite = (): void => {
        renameKey(properties, name, plain);
        if (root.required.has(name))
          schema.required = asArray(schema.required).map((other) => (other === name ? plain : other));
      };
      report({
        site,
        mark: 'key',
        message: 'A tool’s parameter is named with up to 64 ASCII letters, digits, `_`, `.` and `-`. Rename it.',
        api: `input_schema.properties: Property keys should match pattern '${TOOL_PROPERTY_KEY.source}'`,
        fix: { title: `Rename it to \`${plain}\``, safe: false, renames: true, reshapes: true, rewrite },
      });
    }
  },
};
