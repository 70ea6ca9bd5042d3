import { toleranceOf } from '../../../core/cases/match-rules.ts';
import type { MatchRule } from '../../../core/draft/draft.ts';
import { editWithUndo } from '../../state/draft.ts';
import { notify } from '../../ui/notices.ts';
import { inheritedRule } from './field-rows.ts';

/** A rule whose tolerance is as typed, in the form that a draft keeps. */
function readRule(rule: MatchRule): MatchRule | undefined {
  if (typeof rule === 'string' || typeof rule.within === 'number') return rule;
  const tolerance = toleranceOf(rule.within);
  if (tolerance) return { within: tolerance.isPercent ? `${tolerance.amount}%` : tolerance.amount };
  notify({ text: `“${rule.within}” is not a tolerance. Write an amount such as 0.01, or a percentage such as 1%.` });
  return undefined;
}

export function setRule(field: string, typed: MatchRule): void {
  const rule = readRule(typed);
  if (!rule) return;
  const words = typeof rule === 'string' ? rule : `within ${rule.within}`;
  editWithUndo(`Set the rule for ${field} to ${words}.`, (draft) => {
    const others = Object.entries(draft.match ?? {}).filter(([other]) => other !== field);
    const rules = rule === 'exact' && !inheritedRule(draft.match, field) ? others : [...others, [field, rule] as const];
    return { ...draft, match: rules.length > 0 ? Object.fromEntries(rules) : undefined };
  });
}
