import { queryOptions, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Batch } from '../../core/cases/batch.ts';
import { queryClient } from '../platform/config.ts';
import { type BatchSummary, listBatches, updateBatch } from '../platform/storage/batches.ts';
import { moment } from '../ui/format.ts';
import { type DraftState, useDraft } from './draft.ts';

export const batchesQuery = queryOptions({ queryKey: ['batches'], queryFn: () => listBatches() });
export const refreshBatches = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['batches'] });

export const batchName = ({ name, at }: Pick<Batch, 'name' | 'at'>): string => name || `Batch of ${moment(at)}`;

/** A copy made for a second tab has its original's batches. A message's random id marks the draft that it is in. */
const marksOf = ({ id, copyOf, draft }: DraftState): string[] => [
  id,
  ...(copyOf ? [copyOf] : []),
  ...draft.messages.map((message) => message.id),
];

/** A batch of the first release names no draft, so it belongs to those that have one of its messages. */
const batchMarks = ({ draftIds, messageIds }: BatchSummary): string[] => draftIds ?? messageIds;
const hasMark = (batch: BatchSummary, marks: string[]): boolean => batchMarks(batch).some((id) => marks.includes(id));

/** The drafts that a batch started now belongs to. Until it is edited, a copy stands for its original. */
export function openDraftIds(): string[] {
  const { id, untouched, copyOf } = useDraft.getState();
  return untouched && copyOf ? [id, copyOf] : [id];
}

/** The open draft's batches, the latest first. */
export async function ownBatches(): Promise<BatchSummary[]> {
  const marks = marksOf(useDraft.getState());
  return (await listBatches()).filter((batch) => hasMark(batch, marks));
}

/** Makes a batch one of the open draft's too. */
export async function adoptBatch(id: string): Promise<void> {
  const own = openDraftIds();
  const batch = (await listBatches()).find((other) => other.id === id);
  if (batch) await updateBatch(id, { draftIds: [...new Set([...batchMarks(batch), ...own])] });
  await refreshBatches();
}

export async function renameBatch(id: string, name: string): Promise<void> {
  if (name.trim() === '') return;
  await updateBatch(id, { name: name.trim() });
  await refreshBatches();
}

/** The open draft's batches and the others, each the latest first. */
export function useBatchList(): { own: BatchSummary[]; others: BatchSummary[] } {
  const { data } = useQuery(batchesQuery);
  const marks = useDraft(useShallow(marksOf));
  return useMemo(
    () => ({
      own: data?.filter((batch) => hasMark(batch, marks)) ?? [],
      others: data?.filter((batch) => !hasMark(batch, marks)) ?? [],
    }),
    [data, marks],
  );
}

export const useIsOfOtherDraft = (batch: Batch | undefined): boolean =>
  useBatchList().others.some(({ id }) => id === batch?.id);

/** A sample batch's variants are compared only with each other. */
export const mayCompare = (a: Pick<Batch, 'id' | 'sample'>, b: Pick<Batch, 'id' | 'sample'>): boolean =>
  a.id === b.id || !(a.sample || b.sample);

/** The last batch of the same draft before this one. Simulated and real answers are never paired unasked. */
export function batchBefore(id: string, latestFirst: BatchSummary[]): BatchSummary | undefined {
  const batch = latestFirst.find((other) => other.id === id);
  return (
    batch &&
    latestFirst.find(
      (other) =>
        other.at < batch.at &&
        mayCompare(batch, other) &&
        (other.target === 'simulator') === (batch.target === 'simulator'),
    )
  );
}

export const batchesOfSameDraft = (batch: BatchSummary, all: BatchSummary[]): BatchSummary[] =>
  all.filter((other) => hasMark(other, batchMarks(batch)));
