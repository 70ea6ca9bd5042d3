import { useMemo } from 'react';
import type { Batch } from '../../../core/cases/batch.ts';
import { inCaseOrder, type Line, Scorer } from '../../../core/cases/scorer.ts';
import type { Draft } from '../../../core/draft/draft.ts';

/** While `isScoring`, the lines are the previous ones, or not all there, or wait for their checks. */
export type Scores = { scorer: Scorer; lines: Line[]; isScoring: boolean };

/** Scores a batch's answers under the rules, checks and expected values of `draft`, or else under its own. */
export function useScores(batch: Batch, draft?: Draft): Scores {
  const scorer = useMemo(() => new Scorer(batch.draft, draft), [batch.draft, draft]);
  const { results } = batch;
  return useMemo(
    () => ({ scorer, lines: results.toSorted(inCaseOrder).map(scorer.lineOf), isScoring: false }),
    [scorer, results],
  );
}
