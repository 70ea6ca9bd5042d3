import { useMemo } from 'react';
import { attemptsOf, type LineAttempt } from '../../../core/cases/compared-batches.ts';
import { type Comparison, compareCases } from '../../../core/cases/comparison.ts';
import { useIsOfOtherDraft } from '../../state/batch-list.ts';
import { useDraft } from '../../state/draft.ts';
import { useScores } from '../scores/useScores.ts';
import type { Side } from './useSides.ts';

/** Both sides are scored under the same rules and labels. Undefined until they are. */
export function useComparison(before: Side, after: Side): Comparison<LineAttempt> | undefined {
  const open = useDraft(({ draft }) => draft);
  const present = useIsOfOtherDraft(after.batch) ? after.batch.draft : open;
  const earlier = useScores(before.batch, present);
  const later = useScores(after.batch, present);
  const isScoring = earlier.isScoring || later.isScoring;
  return useMemo(
    () =>
      isScoring
        ? undefined
        : compareCases(
            attemptsOf(before.batch.draft, earlier.lines, before.variant),
            attemptsOf(after.batch.draft, later.lines, after.variant),
          ),
    [isScoring, before.batch.draft, earlier.lines, before.variant, after.batch.draft, later.lines, after.variant],
  );
}
