import { isNearMiss } from '../../../core/cases/accuracy.ts';
import { variantLetter } from '../../../core/cases/batch.ts';
import type { LineAttempt } from '../../../core/cases/compared-batches.ts';
import type { Attempt, ComparedCase, Comparison, Outcome } from '../../../core/cases/comparison.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';
import type { BatchSummary } from '../../platform/storage/batches.ts';
import { batchName } from '../../state/batch-list.ts';
import { differencesOf, ruleName } from '../scores/near-misses.ts';
import type { Side } from './useSides.ts';

const OUTCOME_NAMES: Record<Outcome, string> = {
  fixed: 'Fixed',
  broken: 'Broken',
  'still-wrong': 'Still wrong',
  'still-correct': 'Still correct',
  unlabelled: 'Unlabelled',
  unanswered: 'Unanswered',
  added: 'Added',
  removed: 'Removed',
};

type Cases = Comparison<LineAttempt>['cases'];

const isJudgedByChecks = ({ before, after }: ComparedCase<LineAttempt>): boolean =>
  [before, after].some((side) => side?.verdict === 'correct' && side.line?.checked.length === 0);

/** “Correct” is kept for cases with expected values. */
export const outcomeName = (outcome: Outcome, cases: Cases): string =>
  outcome === 'still-correct' && cases[outcome].some(isJudgedByChecks) ? 'Still passing' : OUTCOME_NAMES[outcome];

export function checksNote({ cases }: Comparison<LineAttempt>): string | undefined {
  const { length } = [...cases.fixed, ...cases.broken, ...cases['still-correct']].filter(isJudgedByChecks);
  return length > 0 ? `Judged by the checks alone: ${pluralize(length, 'case')} with no expected values.` : undefined;
}

/** Such as “4 of the 5 broken differ only in order”. */
export function nearNote({ cases }: Comparison<LineAttempt>): string | undefined {
  const notes = (['broken', 'fixed'] as const).flatMap((outcome) => {
    const wrong = cases[outcome].flatMap(({ before, after }) => (outcome === 'broken' ? after : before)?.line ?? []);
    const close = wrong.filter(isNearMiss);
    if (close.length === 0) return [];
    const rules = close.flatMap(({ misses }) => misses.flatMap(({ near }) => (near ? ruleName(near.rule) : [])));
    const verb = outcome === 'fixed' ? 'differed' : close.length === 1 ? 'differs' : 'differ';
    return `${formatNumber(close.length)} of the ${formatNumber(wrong.length)} ${outcome} ${verb} only in ${differencesOf(rules)}.`;
  });
  return notes.join(' ') || undefined;
}

export const batchLabel = (batch: BatchSummary): string =>
  `${batchName(batch)}${batch.sample ? ' (not from calls)' : batch.target === 'simulator' ? ' (simulated)' : ''}`;

/** Such as “since Batch 1”, or “from variant A to B”. */
export function sidesNote(before: Side, after: Side): string {
  const [from, to] = [variantLetter(before.variant), variantLetter(after.variant)];
  if (before.batch.id === after.batch.id) return `from variant ${from} to ${to}`;
  const name = `“${batchName(before.batch)}”${before.batch.draft.variants?.length ? `, variant ${from}` : ''}`;
  const relation = before.batch.at < after.batch.at ? 'since' : 'against the later';
  return `${after.batch.draft.variants?.length ? `in variant ${to} ` : ''}${relation} ${name}`;
}

export function chanceNote({ cases, pValue, isWithinChance }: Comparison<Attempt>): string | undefined {
  const gain = cases.fixed.length - cases.broken.length;
  if (cases.fixed.length + cases.broken.length === 0) return undefined;
  const p = pValue < 0.001 ? 'p < 0.001' : `p = ${Number(pValue.toPrecision(2))}`;
  return isWithinChance
    ? `Not statistically significant (${p}).`
    : `${gain > 0 ? 'Better' : 'Worse'}, statistically significant (${p}).`;
}

export function apartNote({ cases }: Comparison<Attempt>): string | undefined {
  const counts = (['added', 'removed', 'unanswered', 'unlabelled'] as const)
    .filter((outcome) => cases[outcome].length > 0)
    .map((outcome) => `${formatNumber(cases[outcome].length)} ${outcome}`);
  return counts.length > 0 ? `Not compared: ${counts.join(', ')}.` : undefined;
}

export function simulatedNote(before: Side, after: Side): string | undefined {
  if (after.batch.sample) return 'Both sides are samples, not from any model.';
  const simulated = [before, after].filter(({ batch }) => batch.target === 'simulator').length;
  if (simulated === 0) return undefined;
  return simulated === 1
    ? 'One side is simulated and the other real, so this says nothing about your change.'
    : 'Both sides are simulated, so this says nothing about a model.';
}
