import type { Draft } from '../draft/draft.ts';
import { type Accuracy, accuracyOf, caseVerdicts } from './accuracy.ts';
import type { Baseline } from './baseline.ts';
import type { LineAttempt } from './compared-batches.ts';
import type { Comparison } from './comparison.ts';
import type { Line, Verdict } from './line.ts';

/** What decides whether wrong cases fail a run. With neither, each one does. `minCorrect` is from 0 to 1. */
export type Gate = { baseline?: Baseline; minCorrect?: number };

export type JudgedCase = {
  row: number;
  /** One for each repeat that was run. */
  lines: Line[];
  /** Undefined if it was not run. */
  verdict?: Verdict;
  /** Every repeat was answered and scored. */
  isComplete: boolean;
  /** It was right in the baseline, and no longer is. */
  isBroken: boolean;
  /** It is wrong, and the gate does not allow that. */
  failsRun: boolean;
};

export type JudgedVariant = {
  variant: number;
  lines: Line[];
  cases: JudgedCase[];
  accuracy: Accuracy;
  comparison?: Comparison<LineAttempt>;
  isBelowFloor: boolean;
};

export type Judgement = { gate: Gate; variants: JudgedVariant[]; hasPassed: boolean };

/** 0.7% is not quite 7 / 1000 in floating point. */
const ROUNDING = 1e-12;

/** Reads `0.9` or `90%`. */
export function readShare(text: string): number | undefined {
  const [, digits, percent] = /^(\d+\.?\d*|\.\d+) ?(%)?$/.exec(text.trim()) ?? [];
  const share = Number(digits) / (percent ? 100 : 1);
  return share <= 1 ? share : undefined;
}

export const isScored = ({ verdict }: Line): boolean => verdict !== 'no-answer' && verdict !== 'pending';

function judgeVariant(draft: Draft, all: Line[], variant: number, { baseline, minCorrect }: Gate): JudgedVariant {
  const lines = all.filter(({ result }) => result.variant === variant);
  const accuracy = accuracyOf(lines);
  const { count, of } = accuracy.cases;
  const isBelowFloor = minCorrect !== undefined && (of === 0 || count / of < minCorrect - ROUNDING);
  const allowsWrong = (baseline !== undefined || minCorrect !== undefined) && !isBelowFloor;
  const verdicts = caseVerdicts(lines);
  const byRow = Array.from({ length: draft.cases?.rows.length ?? 1 }, (): Line[] => []);
  // A list that is pushed to reserves room for many more, which counts at 500,000 rows.
  for (const line of lines)
    if (byRow[line.result.row]) byRow[line.result.row] = byRow[line.result.row]?.concat(line) ?? [];
  const comparison = baseline?.compare(byRow, variant);
  const broken = new Set(comparison?.cases.broken.map(({ after }) => after?.row));
  const cases = byRow.map((own, row) => ({
    row,
    lines: own,
    verdict: verdicts.get(row),
    isComplete: own.filter(isScored).length === (draft.repeats ?? 1),
    isBroken: broken.has(row),
    failsRun: broken.has(row) || (verdicts.get(row) === 'wrong' && !allowsWrong),
  }));
  return { variant, lines, cases, accuracy, comparison, isBelowFloor };
}

/** Whether a run of `draft` passes. The summary, the JUnit report and the exit code all come from this. */
export function judge(draft: Draft, lines: Line[], gate: Gate): Judgement {
  const variants = Array.from({ length: (draft.variants?.length ?? 0) + 1 }, (_, variant) =>
    judgeVariant(draft, lines, variant, gate),
  );
  const hasPassed = variants.every(
    ({ cases, isBelowFloor }) => !isBelowFloor && cases.every(({ isComplete, failsRun }) => isComplete && !failsRun),
  );
  return { gate, variants, hasPassed };
}
