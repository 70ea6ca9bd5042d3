import { brief } from '../../json/stringify.ts';
import { isScalar, type Json } from '../../json/value.ts';
import { hasType, listedValues, typeNameOf } from '../../schema/types.ts';
import { DOCUMENTED, observed } from '../evidence.ts';
import type { Fix, SchemaRule } from '../rule.ts';
import { describeInstead, remove, withField } from './common.ts';
import { isWellFormed } from './invalid-schema.ts';

export const enumMismatch = (value: Json | undefined, type: string): string =>
  `Invalid schema: Enum value ${value === null ? 'None' : brief(value).replaceAll('"', "'")} does not match declared type '${type}'`;

export const enumValues: SchemaRule = {
  name: 'enum-values',
  severity: 'error',
  summary:
    '`enum` needs at least one value. It and `const` take only strings, numbers, booleans and null, of the declared type.',
  evidence: DOCUMENTED.rules,
  example: withField({ type: 'string', enum: [] }),
  keywords: ['enum', 'const'],
  keyword(site, keyword, report) {
    const { schema, types } = site;
    if (!isWellFormed(site, keyword) || (!isWellFormed(site, 'type') && schema.type !== undefined)) return;
    const values = listedValues({ [keyword]: schema[keyword] }) ?? [];
    const at = [keyword];
    if (values.length === 0) {
      const evidence = observed('2026-06-14', 'https://github.com/home-assistant/core/issues/173771');
      report({
        site,
        at,
        evidence,
        message: 'No value fits an empty `enum`. List the values, or remove it.',
        api: 'Invalid schema: Enum must be a non-empty array',
        fix: remove(site, keyword, false),
      });
    } else if (!values.every(isScalar)) {
      report({
        site,
        at,
        message: `\`${keyword}\` cannot hold objects or arrays. Describe their shape, and list the values in the description.`,
        fix: describeInstead(site, at),
      });
    } else if (typeof schema.type === 'string') {
      const fitting = values.filter((value) => hasType(value, types));
      const stray = values.find((value) => !hasType(value, types));
      if (stray === undefined) return;
      const keepsNull = stray === null || fitting.length === 0;
      const fix: Fix = keepsNull
        ? remove(site, 'type', false)
        : {
            title: 'Remove the values that cannot occur',
            safe: true,
            rewrite: () => void Object.assign(schema, { enum: fitting }),
          };
      const message = `\`${brief(stray)}\` is of type ${typeNameOf(stray)}, not ${schema.type}. Remove the value, or remove \`type\`.`;
      report({
        site,
        at,
        evidence: observed(),
        severity: keyword === 'enum' ? 'error' : 'warning',
        message,
        api: enumMismatch(stray, schema.type),
        fix,
        likelyMistake: fitting.length === 0 ? 'misplaced' : undefined,
      });
    }
  },
};
