import { create } from 'zustand';
import { type Batch, type CaseResult, type Job, jobKey } from '../../core/cases/batch.ts';
import { defaultSpendingLimit } from '../../core/cases/plan.ts';
import { type Ending, pendingJobs, runBatch } from '../../core/cases/runner.ts';
import { type Draft, newId } from '../../core/draft/draft.ts';
import type { Run } from '../../core/run/run.ts';
import { queryClient } from '../platform/config.ts';
import { database, storageProblem } from '../platform/storage/database.ts';
import { ofTab } from '../platform/storage/preferences.ts';
import { notify, notifyError } from '../ui/notices.ts';
import { perform, prepare } from './send.ts';
import { deleteBatch, loadBatch, rememberShown, saveBatch, unfinishedTwin } from './stored-batches.ts';
import { freeAttachments } from './unused-files.ts';
import { currentTarget } from './view.ts';

type BatchState = {
  batch?: Batch;
  /** Set while it runs. A second call cancels the calls under way. */
  stop?: () => void;
  isStopping?: boolean;
  ending?: Ending;
  /** The user's own, in place of the default. */
  spendingLimit?: number;
};

const SPENDING_LIMIT_KEY = 'formwork.ceiling';
const keptSpendingLimit = ofTab.getItem(SPENDING_LIMIT_KEY);

export const useBatch = create<BatchState>(() => ({
  spendingLimit: keptSpendingLimit ? Number(keptSpendingLimit) : undefined,
}));

/** Kept for the tab, so that a reload does not raise it. */
export function setSpendingLimit(spendingLimit: number | undefined): void {
  useBatch.setState({ spendingLimit });
  ofTab.setItem(SPENDING_LIMIT_KEY, String(spendingLimit ?? ''));
}

const REFRESH_MS = 500;
const TARGET_NAMES = { vertex: 'Vertex AI', claude: 'the Claude API', simulator: 'the simulator' };

export async function showBatch(id: string | null): Promise<void> {
  const batch = id ? await loadBatch(id) : undefined;
  if (useBatch.getState().stop) return;
  rememberShown(batch?.id ?? '');
  useBatch.setState({ batch, ending: undefined });
}

/** One tab at a time runs or deletes a batch. */
async function alone(id: string, act: () => Promise<void>): Promise<void> {
  const attempt = (isOurs: unknown): Promise<void> | void =>
    isOurs ? act() : notifyError('This batch is running already, perhaps in another tab.');
  await (navigator.locks?.request(`formwork.batch.${id}`, { ifAvailable: true }, attempt) ?? attempt(true));
}

export const removeBatch = (id: string): Promise<void> =>
  alone(id, async () => {
    await deleteBatch(id);
    freeAttachments();
    await showBatch(null);
    await queryClient.invalidateQueries({ queryKey: ['batches'] });
  });

async function work(batch: Batch, jobs: Job[]): Promise<void> {
  const controller = new AbortController();
  const now = new AbortController();
  const results = new Map(batch.results.map((result) => [jobKey(result), result]));
  const publish = (): void => useBatch.setState({ batch: { ...batch, results: [...results.values()] } });
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function keep(result: CaseResult, run: Run): Promise<void> {
    const key: [string, string] = [batch.id, jobKey(result)];
    results.set(jobKey(result), result);
    timer ??= setTimeout(() => {
      timer = undefined;
      publish();
    }, REFRESH_MS);
    const transaction = (await database()).transaction(['caseResults', 'caseRuns'], 'readwrite');
    const writes = [
      transaction.objectStore('caseResults').put(result, key),
      transaction.objectStore('caseRuns').put(run, key),
      transaction.done,
    ];
    transaction.commit();
    await Promise.all(writes).catch((error: unknown) =>
      Promise.reject(new Error(`The batch stopped, as its results cannot be kept. ${storageProblem(error)}`)),
    );
  }

  const stop = (): void => {
    (controller.signal.aborted ? now : controller).abort();
    useBatch.setState({ isStopping: true });
  };
  // Leaving abandons the calls under way, which may be billed.
  const askFirst = (event: Event): void => event.preventDefault();
  if (batch.target !== 'simulator') addEventListener('beforeunload', askFirst);
  rememberShown(batch.id);
  useBatch.setState({ batch, stop, ending: undefined });
  const send = async (draft: Draft, signal: AbortSignal): Promise<Run> =>
    perform(await prepare(draft, batch.target), { signal });
  const ending = await runBatch(batch, {
    jobs,
    get spendingLimit() {
      return useBatch.getState().spendingLimit ?? defaultSpendingLimit(batch.target);
    },
    signal: controller.signal,
    stopNow: now.signal,
    send,
    keep,
  }).catch(notifyError);
  removeEventListener('beforeunload', askFirst);
  clearTimeout(timer);
  publish();
  useBatch.setState({ stop: undefined, isStopping: false, ending: ending ?? undefined });
}

/** Runs the jobs that `pick` finds in the batch as it is stored. */
export const resumeBatch = (id: string, pick: (batch: Batch) => Job[] = pendingJobs): Promise<void> =>
  alone(id, async () => {
    const batch = await loadBatch(id);
    if (!batch) notifyError('This batch has been deleted.');
    else if (batch.target !== currentTarget())
      notifyError(`This batch belongs to ${TARGET_NAMES[batch.target]}. Choose that target to go on with it.`);
    else if (!useBatch.getState().stop) await work(batch, pick(batch));
  });

let isStarting = false;

/** Work that is part done is resumed, so that neither a second click nor a new tab pays for it again. */
export async function startBatch(draft: Draft): Promise<void> {
  if (isStarting) return;
  isStarting = true;
  const batch: Batch = { id: newId(), at: Date.now(), draft, target: currentTarget(), results: [] };
  try {
    const twin = await unfinishedTwin(batch);
    if (!twin) await saveBatch(batch);
    else if (twin.results.length > 0)
      notify({ text: 'These cases were part done, so their batch goes on. Delete it to start afresh.' });
    void queryClient.invalidateQueries({ queryKey: ['batches'] });
    await resumeBatch((twin ?? batch).id);
  } finally {
    isStarting = false;
  }
}
