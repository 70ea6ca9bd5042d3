import type { Batch } from '../../core/cases/batch.ts';
import { loadBatch } from '../platform/storage/batches.ts';
import { tabStorage } from '../platform/storage/preferences.ts';
import { useDraft } from './draft.ts';

/** Kept per draft, so that a presentation or a snapshot never includes another draft's batch by accident. */
const shownKey = (): string => `formwork.batch.${useDraft.getState().id}`;
export const shownBatchId = (): string => tabStorage.getItem(shownKey()) ?? '';
export const rememberShown = (id: string): void => tabStorage.setItem(shownKey(), id);

export const shownBatchQuery = {
  queryKey: ['shown-batch'],
  queryFn: async (): Promise<Batch | null> => (await loadBatch(shownBatchId())) ?? null,
  gcTime: 0,
  structuralSharing: false,
};
