import type { Parsed } from '../../json/parse.ts';
import { equal } from '../../json/value.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { FindingDetails, RuleInfo } from '../rule.ts';

export const duplicateKey: RuleInfo = {
  name: 'duplicate-key',
  severity: 'warning',
  summary: 'A key appears twice in one object. Only the last counts, so the earlier one is silently lost.',
  evidence: DOCUMENTED.json,
};

export function duplicateFindings({ duplicates }: Parsed): FindingDetails[] {
  return duplicates.map(({ member, earlier, next, path }) => ({
    message: `\`${member.key}\` appears twice in this object, and only this later one counts. Remove or rename one.`,
    at: path,
    range: { start: member.keyStart, end: member.keyEnd },
    fix: {
      title: `Remove the earlier \`${member.key}\``,
      safe: equal(earlier.value, member.value),
      deletes: [{ start: earlier.keyStart, end: next.keyStart }],
    },
  }));
}
