import { useEffect, useMemo, useState } from 'react';
import type { Batch } from '../../../core/cases/batch.ts';
import type { CheckLines } from '../../../core/cases/check-lines.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { type Scores, scoringFor } from './scoring.ts';

/** `useScores` for pages that may not load the checks. Without `checkLines`, their outcomes are a snapshot's own. */
export function useScoresWith(batch: Batch, draft: Draft | undefined, checkLines: CheckLines | undefined): Scores {
  const { id, results } = batch;
  const scoring = useMemo(() => scoringFor(batch.draft, draft, checkLines), [batch.draft, draft, checkLines]);
  const first = useMemo(() => scoring.start(results), [scoring, results]);
  const [last, setLast] = useState<{ id: string; first: Scores; scores: Scores }>();
  useEffect(() => {
    const stop = new AbortController();
    const show = (scores: Scores | undefined): void => scores && setLast({ id, first, scores });
    if (first.isScoring) void scoring.finish(results, stop.signal).then(show);
    else show(first);
    return () => stop.abort();
  }, [id, scoring, results, first]);
  const isFinished = !first.isScoring || last?.first === first;
  const previous = last?.id === id ? last.scores : undefined;
  return useMemo(() => {
    if (!first.isScoring || !previous) return first;
    return isFinished ? previous : { ...previous, isScoring: true };
  }, [first, previous, isFinished]);
}
