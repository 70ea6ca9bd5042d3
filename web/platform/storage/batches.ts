import { Batch, type CaseResult, type Job, jobKey } from '../../../core/cases/batch.ts';
import { workOf } from '../../../core/cases/compared-drafts.ts';
import { pendingJobs } from '../../../core/cases/runner.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { Run } from '../../../core/run/run.ts';
import { database, type StoredBatch, storageProblem, write } from './database.ts';

/** An array sorts after every string, so this covers all of a batch's jobs. */
const rangeOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export async function saveBatch({ results, ...batch }: Batch & StoredBatch): Promise<void> {
  await write(['batches', 'caseResults'], (transaction) =>
    Promise.all([
      transaction.objectStore('batches').put(batch),
      ...results.map((result) => transaction.objectStore('caseResults').put(result, [batch.id, jobKey(result)])),
    ]),
  ).catch((error: unknown) => Promise.reject(new Error(`The batch cannot be saved. ${storageProblem(error)}`)));
}

export async function saveCaseResult(id: string, result: CaseResult, run: Run): Promise<void> {
  const key: [string, string] = [id, jobKey(result)];
  await write(['caseResults', 'caseRuns'], (transaction) => {
    const writes = [
      transaction.objectStore('caseResults').put(result, key),
      transaction.objectStore('caseRuns').put(run, key),
    ];
    // Committed at once, so that a paid result outlives a page that closes now.
    transaction.commit();
    return Promise.all(writes);
  }).catch((error: unknown) =>
    Promise.reject(new Error(`The batch stopped, because its results cannot be saved. ${storageProblem(error)}`)),
  );
}

/** Reading and validating all of a large batch at once would hold up the page. */
const RESULTS_AT_ONCE = 2000;

export async function loadBatch(id: string): Promise<Batch | undefined> {
  const transaction = (await database()).transaction(['batches', 'caseResults']);
  const batch = Batch.safeParse({ ...(await transaction.objectStore('batches').get(id)), results: [] }).data;
  let range = rangeOf(id);
  while (batch) {
    const stored = await transaction.objectStore('caseResults').getAll(range, RESULTS_AT_ONCE);
    const results = Batch.shape.results.safeParse(stored).data;
    if (!results) return undefined;
    batch.results.push(...results);
    const last = results[RESULTS_AT_ONCE - 1];
    if (!last) break;
    range = IDBKeyRange.bound([id, jobKey(last)], range.upper, true);
  }
  return batch;
}

/** Undefined for a batch that came in a snapshot, which carries results and not whole runs. */
export async function loadCaseRun(id: string, job: Job): Promise<Run | undefined> {
  return Run.safeParse(await (await database()).get('caseRuns', [id, jobKey(job)])).data;
}

/** What the lists show of a batch, and what tells whose it is. */
export type BatchSummary = Pick<StoredBatch, 'id' | 'at' | 'name' | 'target' | 'sample' | 'draftIds'> & {
  title: string;
  model: string;
  cases: number;
  variants: number;
  messageIds: string[];
};

const latestFirst = async (): Promise<StoredBatch[]> =>
  (await (await database()).getAll('batches')).sort((a, b) => b.at - a.at);

export async function listBatches(): Promise<BatchSummary[]> {
  return (await latestFirst()).map(({ draft, ...batch }) => ({
    ...batch,
    title: draft.title,
    model: draft.model,
    cases: draft.cases?.rows.length ?? 1,
    variants: (draft.variants?.length ?? 0) + 1,
    messageIds: draft.messages.map(({ id }) => id),
  }));
}

export const updateBatch = (id: string, change: Pick<StoredBatch, 'name' | 'draftIds'>): Promise<void> =>
  write(['batches'], async (transaction) => {
    const batches = transaction.objectStore('batches');
    const stored = await batches.get(id);
    if (stored) await batches.put({ ...stored, ...change });
  });

/** The latest batch of the very same calls, if it has some left to make. */
export async function unfinishedDuplicate({ draft, target }: Batch): Promise<Batch | undefined> {
  const work = workOf(draft);
  const latest = (await latestFirst()).find(
    (other) => !other.sample && other.target === target && workOf(other.draft) === work,
  );
  const duplicate = latest && (await loadBatch(latest.id));
  return duplicate && pendingJobs(duplicate).length > 0 ? duplicate : undefined;
}

const BATCH_STORES = ['batches', 'caseResults', 'caseRuns'] as const;

/** Resolves to the draft of what was deleted, and the function that puts it all back. */
export const deleteBatch = (id: string): Promise<{ draft?: Draft; restore: () => Promise<unknown> }> =>
  write([...BATCH_STORES], async (transaction) => {
    const batch = await transaction.objectStore('batches').get(id);
    const take = async (name: 'caseResults' | 'caseRuns') => {
      const store = transaction.objectStore(name);
      const [keys, values] = await Promise.all([store.getAllKeys(rangeOf(id)), store.getAll(rangeOf(id))]);
      await store.delete(rangeOf(id));
      return keys.map((key, index) => ({ name, key, value: values[index] }));
    };
    const records = [...(await take('caseResults')), ...(await take('caseRuns'))];
    await transaction.objectStore('batches').delete(id);
    const restore = (): Promise<unknown> =>
      write([...BATCH_STORES], (again) =>
        Promise.all([
          batch && again.objectStore('batches').put(batch),
          ...records.map(({ name, key, value }) => again.objectStore(name).put(value, key)),
        ]),
      );
    return { draft: batch?.draft, restore };
  });
