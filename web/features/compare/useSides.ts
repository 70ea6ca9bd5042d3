import { useQuery } from '@tanstack/react-query';
import type { Batch } from '../../../core/cases/batch.ts';
import { type BatchSummary, loadBatch } from '../../platform/storage/batches.ts';
import { batchBefore, batchesOfSameDraft, mayCompare, useBatchList } from '../../state/batch-list.ts';
import { type SideChoice, useSideChoices } from '../../state/compared-sides.ts';

export type Side = { batch: Batch; variant: number };

type Sides = {
  after: Side;
  /** Undefined where there is nothing to compare with unasked. */
  baseline?: SideChoice;
  /** The baseline, once it is loaded. */
  before?: Side;
  isUnreadable: boolean;
  /** The batches of the same draft, and the others. */
  related: BatchSummary[];
  unrelated: BatchSummary[];
};

/** Unless the user chooses, a batch is compared with the one before it, and a first batch's variant B with its A. */
export function useSides(batch: Batch): Sides {
  const { own, others } = useBatchList();
  const choice = useSideChoices((choices) => choices[batch.id]);
  const all = [...own, ...others].filter((other) => mayCompare(batch, other));
  const foreign = others.find(({ id }) => id === batch.id);
  const related = (foreign ? batchesOfSameDraft(foreign, others) : own).filter((other) => mayCompare(batch, other));
  const previous = batchBefore(batch.id, related);
  const variant = choice?.variant ?? (!previous && batch.draft.variants?.length ? 1 : 0);
  const chosen = choice?.baseline;
  const isUsable = all.some(({ id }) => id === chosen?.id) && (chosen?.id !== batch.id || chosen.variant !== variant);
  const usual = previous
    ? { id: previous.id, variant: variant < previous.variants ? variant : 0 }
    : variant > 0
      ? { id: batch.id, variant: 0 }
      : undefined;
  const baseline = isUsable ? chosen : usual;
  const otherId = baseline?.id === batch.id ? undefined : baseline?.id;
  const { data, isError } = useQuery({
    queryKey: ['batches', 'compared', otherId],
    queryFn: async () => (await loadBatch(otherId ?? '')) ?? null,
    enabled: otherId !== undefined,
    gcTime: 0,
    structuralSharing: false,
  });
  const loaded = otherId ? data : batch;
  return {
    after: { batch, variant },
    baseline,
    before: baseline && loaded ? { batch: loaded, variant: baseline.variant } : undefined,
    isUnreadable: isError || loaded === null,
    related,
    unrelated: all.filter((other) => !related.includes(other)),
  };
}
