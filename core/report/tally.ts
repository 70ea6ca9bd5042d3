import { caseVerdicts } from '../cases/accuracy.ts';
import { isValidResult } from '../cases/batch.ts';
import { attemptsOfRow, type LineAttempt } from '../cases/compared-batches.ts';
import { compareCases } from '../cases/comparison.ts';
import type { Line, Verdict } from '../cases/line.ts';
import type { Tally } from './report.ts';

/** One case under one variant. `answers` are its repeats that the model answered. */
export type JudgedCase = { row: number; verdict: Verdict; isLabelled: boolean; answers: Line[] };

/** By row, for the lines of one variant. */
export function judgeCases(lines: Line[]): Map<number, JudgedCase> {
  const cases = new Map<number, JudgedCase>();
  // Without the scores of the valid answers, only the misses of the others would be counted.
  const isKnown = !lines.some(({ isUnscored }) => isUnscored);
  for (const [row, verdict] of caseVerdicts(lines))
    cases.set(row, {
      row,
      verdict: isKnown || verdict === 'no-answer' ? verdict : 'pending',
      isLabelled: false,
      answers: [],
    });
  for (const line of lines) {
    const judged = cases.get(line.result.row);
    if (!judged || line.verdict === 'no-answer') continue;
    judged.answers.push(line);
    judged.isLabelled ||= line.checked.length > 0 || line.isUnscored || line.isIncomplete === true;
  }
  return cases;
}

/** Passing the checks does not make a case correct, so they are the basis only where nothing is labelled. */
function basisOf(cases: JudgedCase[]): Tally['basis'] {
  if (cases.some(({ isLabelled }) => isLabelled)) return 'labels';
  return cases.some(({ answers }) => answers.some(({ failedChecks }) => failedChecks)) ? 'checks' : 'form';
}

type Size = { cases: number; repeats: number };

export function tallyCases(judged: Map<number, JudgedCase>, size: Size): Omit<Tally, 'name'> {
  const all = [...judged.values()];
  const answered = all.filter(({ verdict }) => verdict !== 'no-answer');
  const basis = basisOf(answered);
  const isCounted = ({ isLabelled }: JudgedCase): boolean => isLabelled || basis !== 'labels';
  const counted = answered.filter(isCounted);
  const scored = counted.filter(({ verdict }) => verdict !== 'pending');
  const having = (cases: JudgedCase[], test: (line: Line) => unknown): number =>
    cases.filter(({ answers }) => answers.some(test)).length;
  return {
    basis,
    passed: { count: scored.filter(({ verdict }) => verdict !== 'wrong').length, of: scored.length },
    unlabelled: answered.length - counted.length,
    unscored: counted.length - scored.length,
    unanswered: all.length - answered.length,
    unrun: Math.max(0, size.cases - all.length),
    unlabelledFailures: answered.filter((each) => !isCounted(each) && each.verdict === 'wrong').length,
    shortOfRepeats: answered.filter(({ answers }) => answers.length < size.repeats).length,
    unusable: having(scored, ({ result }) => !isValidResult(result)),
    damaged: having(answered, ({ result }) => result.suspects?.length),
  };
}

const attemptsIn = (cases: Map<number, JudgedCase>): LineAttempt[] =>
  [...cases.values()].flatMap(({ row, isLabelled, verdict, answers }) =>
    isLabelled && verdict !== 'pending' ? attemptsOfRow(String(row), row, answers) : [],
  );

/** Undefined if the two variants answered no labelled case in common. */
export function compareWith(own: Map<number, JudgedCase>, other: Map<number, JudgedCase>): Tally['versus'] {
  const { cases, paired, isWithinChance } = compareCases(attemptsIn(other), attemptsIn(own));
  return paired > 0 ? { better: cases.fixed.length, worse: cases.broken.length, isWithinChance } : undefined;
}
