import type { Batch } from '../../../../core/cases/batch.ts';
import { type Figures, figureSteps } from '../../../../core/report/build.ts';
import type { Scores } from '../../scores/scoring.ts';
import { useSliced } from '../../scores/useSliced.ts';

/** Undefined until every answer is scored, as a figure over some of them would mislead. */
export function useFigures(batch: Batch, scores: Scores, variant: number): Figures | undefined {
  const { isScoring, lines, scorer } = scores;
  const figures = useSliced(batch, () => (isScoring ? undefined : figureSteps(batch, lines, scorer.checks, variant)), [
    scores,
    variant,
  ]);
  return isScoring ? undefined : figures;
}
