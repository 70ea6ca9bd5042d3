import { useDeferredValue, useMemo } from 'react';
import type { Batch } from '../../../../core/cases/batch.ts';
import { type Figures, figuresOf } from '../../../../core/report/build.ts';
import type { Scores } from '../../scores/scoring.ts';

/** Undefined until every answer is scored, as a figure over some of them would mislead. */
export function useFigures(batch: Batch, scores: Scores, variant: number): Figures | undefined {
  // Deferred, so that counting is not in one task with scoring.
  const settled = useDeferredValue<Scores | null>(scores, null);
  return useMemo(
    () => (settled && !settled.isScoring ? figuresOf(batch, settled.lines, settled.scorer.checks, variant) : undefined),
    [batch, settled, variant],
  );
}
