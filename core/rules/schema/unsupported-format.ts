import { FORMATS } from '../../schema/subset.ts';
import { observed } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { apiType, describeInstead, withField } from './common.ts';

const SPELLINGS = new Map([
  ['url', 'uri'],
  ['datetime', 'date-time'],
  ['date_time', 'date-time'],
  ['guid', 'uuid'],
  ['uuid4', 'uuid'],
  ['e-mail', 'email'],
  ['host-name', 'hostname'],
]);

export const unsupportedFormat: SchemaRule = {
  name: 'unsupported-format',
  severity: 'error',
  summary: `Only ten formats are accepted: ${[...FORMATS].map((format) => `\`${format}\``).join(', ')}.`,
  evidence: observed('2026-10-18'),
  example: withField({ type: 'string', format: 'color' }),
  keywords: ['format'],
  keyword(site, _keyword, report) {
    const { format } = site.schema;
    if (typeof format !== 'string' || FORMATS.has(format)) return;
    const meant = SPELLINGS.get(format.toLowerCase()) ?? format.toLowerCase();
    const rewrite = (): void => void Object.assign(site.schema, { format: meant });
    report({
      site,
      at: ['format'],
      message: `The API does not know the format \`${format}\`. ${FORMATS.has(meant) ? `Write \`${meant}\`.` : 'Put it in the description, or use a `pattern`.'}`,
      api: `For '${apiType(site, 'string')}' type, format '${format}' is not supported`,
      fix: FORMATS.has(meant)
        ? { title: `Change it to \`${meant}\``, safe: true, rewrite }
        : describeInstead(site, ['format']),
    });
  },
};
