import { Batch, type CaseResult, type Job, jobKey } from '../../../core/cases/batch.ts';
import { pendingJobs } from '../../../core/cases/runner.ts';
import { Draft } from '../../../core/draft/draft.ts';
import { Run } from '../../../core/run/run.ts';
import { database, storageProblem, write } from './database.ts';

/** An array sorts after every string, so this covers all of a batch's jobs. */
const rangeOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export async function saveBatch({ results, ...batch }: Batch): Promise<void> {
  await write(['batches', 'caseResults'], (transaction) =>
    Promise.all([
      transaction.objectStore('batches').put(batch),
      ...results.map((result) => transaction.objectStore('caseResults').put(result, [batch.id, jobKey(result)])),
    ]),
  ).catch((error: unknown) => Promise.reject(new Error(`The batch cannot be kept. ${storageProblem(error)}`)));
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
    Promise.reject(new Error(`The batch stopped, as its results cannot be kept. ${storageProblem(error)}`)),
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

/** Parsing puts the keys in one order. The selected row and the fields switched off have no say in a batch's calls. */
const workOf = (draft: Draft): string =>
  JSON.stringify(
    Draft.safeParse({ ...draft, sourcesOff: undefined, cases: draft.cases && { ...draft.cases, selected: 0 } }).data,
  );

/** The latest batch of the very same work, if it has calls left to make. */
export async function unfinishedDuplicate({ draft, target }: Batch): Promise<Batch | undefined> {
  const work = workOf(draft);
  const latest = (await (await database()).getAll('batches'))
    .sort((a, b) => b.at - a.at)
    .find((other) => other.target === target && other.draft.title === draft.title && workOf(other.draft) === work);
  const duplicate = latest && (await loadBatch(latest.id));
  return duplicate && pendingJobs(duplicate).length > 0 ? duplicate : undefined;
}

export async function deleteBatch(id: string): Promise<void> {
  const stores = await database();
  await Promise.all([
    stores.delete('batches', id),
    stores.delete('caseResults', rangeOf(id)),
    stores.delete('caseRuns', rangeOf(id)),
  ]);
}
