import type { MatchRule } from '../../../core/draft/draft.ts';
import { editWithUndo } from '../../state/draft.ts';
import { notify } from '../../ui/notices.ts';

const TOLERANCE = /^(\d+\.?\d*|\.\d+) *(%?)$/;

/** A rule whose tolerance is as typed, in the form that a draft keeps. */
function readRule(rule: MatchRule): MatchRule | undefined {
  if (typeof rule === 'string' || typeof rule.within === 'number') return rule;
  const [, amount, percent] = TOLERANCE.exec(rule.within.trim()) ?? [];
  if (amount) return { within: percent ? `${Number(amount)}%` : Number(amount) };
  notify({ text: `“${rule.within}” is not a tolerance. Write an amount such as 0.01, or a share such as 1%.` });
  return undefined;
}

export function setRule(field: string, typed: MatchRule): void {
  const rule = readRule(typed);
  if (!rule) return;
  const words = typeof rule === 'string' ? rule : `within ${rule.within}`;
  editWithUndo(`Set the rule for ${field} to ${words}.`, (draft) => {
    const others = Object.entries(draft.match ?? {}).filter(([other]) => other !== field);
    const rules = rule === 'exact' ? others : [...others, [field, rule] as const];
    return { ...draft, match: rules.length > 0 ? Object.fromEntries(rules) : undefined };
  });
}
