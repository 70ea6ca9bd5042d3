import { isNearMiss } from '../../../core/cases/accuracy.ts';
import type { Line } from '../../../core/cases/line.ts';
import type { MatchRule } from '../../../core/draft/draft.ts';
import { formatNumber } from '../../../core/wording.ts';

export type RuleName = Extract<MatchRule, string> | 'within';

export const ruleName = (rule: MatchRule): RuleName => (typeof rule === 'string' ? rule : 'within');

const TOLERATED: [RuleName, string[]][] = [
  ['loose', ['case', 'punctuation']],
  ['similar', ['spelling']],
  ['any-order', ['order']],
  ['within', ['rounding']],
];

/** The differences that these rules accept, as "case, punctuation or order". */
export const differencesOf = (rules: RuleName[]): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    TOLERATED.flatMap(([rule, words]) => (rules.includes(rule) ? words : [])),
  );

/** Counts the cases of one variant that are wrong by near misses alone, in every repeat. */
export function nearMissNote(lines: Line[]): string | undefined {
  const wrong = lines.filter(({ verdict }) => verdict === 'wrong');
  const far = new Set(wrong.filter((line) => !isNearMiss(line)).map(({ result }) => result.row));
  const close = wrong.filter(({ result }) => !far.has(result.row));
  const { size } = new Set(close.map(({ result }) => result.row));
  if (size === 0) return undefined;
  const rules = new Set<RuleName>();
  for (const { misses } of close) for (const { near } of misses) if (near) rules.add(ruleName(near.rule));
  return `${formatNumber(size)} more ${size === 1 ? 'differs' : 'differ'} only in ${differencesOf([...rules])}`;
}
