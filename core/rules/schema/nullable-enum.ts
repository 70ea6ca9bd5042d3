import { asArray, isScalar } from '../../json/value.ts';
import { hasType } from '../../schema/types.ts';
import { observed } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { withField } from './common.ts';
import { enumMismatch } from './enum-values.ts';

export const nullableEnum: SchemaRule = {
  name: 'nullable-enum',
  severity: 'error',
  summary: 'A list of types beside `enum` is valid JSON Schema, but the API rejects it. The values alone say the same.',
  evidence: observed('2026-08-21', 'https://github.com/BerriAI/litellm/pull/37882'),
  example: withField({ type: ['string', 'null'], enum: ['low', 'high', null] }),
  keywords: ['enum'],
  keyword(site, _keyword, report) {
    const { schema, types } = site;
    const values = asArray(schema.enum);
    if (!Array.isArray(schema.type) || values.length === 0 || !values.every(isScalar)) return;
    const fitting = values.filter((value) => hasType(value, types));
    // Null in `type` but not in `enum` allows no null, though it was almost surely meant to.
    const addsNull = types.includes('null') && !values.includes(null);
    const rewrite = (): void => {
      delete schema.type;
      if (addsNull || fitting.length < values.length) schema.enum = addsNull ? [...fitting, null] : fitting;
    };
    report({
      site,
      at: ['type'],
      message: `The API rejects a list of types beside \`enum\`. Remove \`type\`${addsNull ? ' and list null among the values' : ''}, or use \`anyOf\`.`,
      api: enumMismatch(values[0], `[${types.map((type) => `'${type}'`).join(', ')}]`),
      fix: { title: addsNull ? 'Remove `type` and add null to the values' : 'Remove `type`', safe: !addsNull, rewrite },
    });
  },
};
