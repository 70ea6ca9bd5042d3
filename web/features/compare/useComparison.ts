import { useMemo } from 'react';
import { compareBatches, type LineAttempt } from '../../../core/cases/compared-batches.ts';
import type { Comparison } from '../../../core/cases/comparison.ts';
import { useIsOfOtherDraft } from '../../state/batch-list.ts';
import { useDraft } from '../../state/draft.ts';
import { useScores } from '../scores/useScores.ts';
import type { Side } from './useSides.ts';

/** Both sides are scored under the same rules and labels. Undefined until they are. */
export function useComparison(before: Side, after: Side): Comparison<LineAttempt> | undefined {
  const open = useDraft(({ draft }) => draft);
  const present = useIsOfOtherDraft(after.batch) ? after.batch.draft : open;
  const later = useScores(after.batch, present);
  // By way of the later side, so that a case that has left the table has the same labels on both.
  const earlier = useScores(before.batch, later.scorer.draft);
  const isScoring = earlier.isScoring || later.isScoring;
  return useMemo(
    () =>
      isScoring
        ? undefined
        : compareBatches(
            { draft: before.batch.draft, lines: earlier.lines, variant: before.variant },
            { draft: after.batch.draft, lines: later.lines, variant: after.variant },
          ),
    [isScoring, before.batch.draft, earlier.lines, before.variant, after.batch.draft, later.lines, after.variant],
  );
}
