import { Batch, type Job, jobKey } from '../../core/cases/batch.ts';
import { pendingJobs } from '../../core/cases/runner.ts';
import { Draft } from '../../core/draft/draft.ts';
import { Run } from '../../core/run/run.ts';
import { database, storageProblem } from '../platform/storage/database.ts';
import { ofTab } from '../platform/storage/preferences.ts';
import { useDraft } from './draft.ts';

/** Each draft has its own batch on show, so that no audience or snapshot gets another's by accident. */
const shownKey = (): string => `formwork.batch.${useDraft.getState().id}`;
export const shownBatchId = (): string => ofTab.getItem(shownKey()) ?? '';
export const rememberShown = (id: string): void => ofTab.setItem(shownKey(), id);

/** An array sorts after every string, so this covers all of a batch's jobs. */
const rangeOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export async function saveBatch({ results, ...batch }: Batch): Promise<void> {
  const transaction = (await database()).transaction(['batches', 'caseResults'], 'readwrite');
  const writes = results.map((result) =>
    transaction.objectStore('caseResults').put(result, [batch.id, jobKey(result)]),
  );
  await Promise.all([transaction.objectStore('batches').put(batch), ...writes, transaction.done]).catch(
    (error: unknown) => Promise.reject(new Error(`The batch cannot be kept. ${storageProblem(error)}`)),
  );
}

export async function loadBatch(id: string): Promise<Batch | undefined> {
  const stores = await database();
  return Batch.safeParse({
    ...(await stores.get('batches', id)),
    results: await stores.getAll('caseResults', rangeOf(id)),
  }).data;
}

/** Undefined for a batch that came in a snapshot, which carries results and not whole runs. */
export async function loadCaseRun(id: string, job: Job): Promise<Run | undefined> {
  return Run.safeParse(await (await database()).get('caseRuns', [id, jobKey(job)])).data;
}

export async function listBatches(): Promise<{ id: string; at: number; title: string }[]> {
  const all = await (await database()).getAll('batches');
  return all.map(({ id, at, draft }) => ({ id, at, title: draft.title })).sort((a, b) => b.at - a.at);
}

/** Parsing puts the keys in one order. The selected row has no say in a batch. */
const workOf = (draft: Draft): string =>
  JSON.stringify(Draft.safeParse({ ...draft, cases: draft.cases && { ...draft.cases, selected: 0 } }).data);

/** The latest batch of the very same work, if it has calls left to make. */
export async function unfinishedTwin({ draft, target }: Batch): Promise<Batch | undefined> {
  const work = workOf(draft);
  const latest = (await (await database()).getAll('batches'))
    .sort((a, b) => b.at - a.at)
    .find((other) => other.target === target && other.draft.title === draft.title && workOf(other.draft) === work);
  const twin = latest && (await loadBatch(latest.id));
  return twin && pendingJobs(twin).length > 0 ? twin : undefined;
}

export async function deleteBatch(id: string): Promise<void> {
  const stores = await database();
  await Promise.all([
    stores.delete('batches', id),
    stores.delete('caseResults', rangeOf(id)),
    stores.delete('caseRuns', rangeOf(id)),
  ]);
}

export const shownBatchQuery = {
  queryKey: ['shown-batch'],
  queryFn: async (): Promise<Batch | null> => (await loadBatch(shownBatchId())) ?? null,
  gcTime: 0,
  structuralSharing: false,
};
