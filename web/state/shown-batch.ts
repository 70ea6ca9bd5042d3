import type { Batch } from '../../core/cases/batch.ts';
import { loadBatch } from '../platform/storage/batches.ts';
import { tabStorage } from '../platform/storage/preferences.ts';
import { ownBatches } from './batch-list.ts';
import { useDraft } from './draft.ts';

/** Kept per draft, so that a presentation or a snapshot never includes another draft's batch by accident. */
const shownKey = (): string => `formwork.batch.${useDraft.getState().id}`;
export const shownBatchId = (): string => tabStorage.getItem(shownKey()) ?? '';
export const rememberShown = (id: string): void => tabStorage.setItem(shownKey(), id);

/** The batch with this id, or else the latest of the open draft. */
export async function loadBatchOrLatest(id: string | null): Promise<Batch | undefined> {
  const chosen = id ? await loadBatch(id) : undefined;
  if (chosen) return chosen;
  const [latest] = await ownBatches();
  return latest && loadBatch(latest.id);
}

export const shownBatchQuery = {
  queryKey: ['shown-batch'],
  queryFn: async (): Promise<Batch | null> => (await loadBatchOrLatest(shownBatchId())) ?? null,
  gcTime: 0,
  structuralSharing: false,
};
