import type { Parsed } from '../../json/parse.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { FindingDetails, RuleInfo } from '../rule.ts';

export const syntax: RuleInfo = {
  name: 'syntax',
  severity: 'error',
  summary: 'The text is not JSON. Comments and trailing commas can be removed by a fix; a byte order mark is ignored.',
  evidence: DOCUMENTED.json,
};

export function syntaxFindings({ error, extras }: Parsed): FindingDetails[] {
  if (error) return [{ message: error.message, range: { start: error.start, end: error.end } }];
  return extras.map(({ kind, start, end }) => ({
    message: `JSON does not allow a ${kind}. Remove it.`,
    range: { start, end },
    fix: { title: `Remove the ${kind}`, safe: true, deletes: [{ start, end }] },
  }));
}
