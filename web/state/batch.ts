import { create } from 'zustand';
import { type Batch, type CaseResult, type Job, jobKey } from '../../core/cases/batch.ts';
import { defaultSpendingLimit } from '../../core/cases/plan.ts';
import { type BatchEnd, pendingJobs, runBatch } from '../../core/cases/runner.ts';
import { type Draft, newId } from '../../core/draft/draft.ts';
import type { Run } from '../../core/run/run.ts';
import { queryClient } from '../platform/config.ts';
import { deleteBatch, loadBatch, saveBatch, saveCaseResult, unfinishedDuplicate } from '../platform/storage/batches.ts';
import { tabStorage } from '../platform/storage/preferences.ts';
import { freeAttachments } from '../platform/storage/unused-files.ts';
import { notify, notifyError } from '../ui/notices.ts';
import { currentDraft } from './draft.ts';
import { perform, prepare } from './send.ts';
import { rememberShown } from './shown-batch.ts';
import { currentTarget } from './view.ts';

type BatchState = {
  batch?: Batch;
  /** Set while it runs. A second call cancels the calls under way. */
  stop?: () => void;
  isStopping?: boolean;
  ending?: BatchEnd;
  /** Set by the user, in place of the default. */
  spendingLimit?: number;
};

const SPENDING_LIMIT_KEY = 'formwork.ceiling';
const keptSpendingLimit = tabStorage.getItem(SPENDING_LIMIT_KEY);

export const useBatch = create<BatchState>(() => ({
  spendingLimit: keptSpendingLimit ? Number(keptSpendingLimit) : undefined,
}));

/** Kept for the tab, so that a reload does not raise it. */
export function setSpendingLimit(spendingLimit: number | undefined): void {
  useBatch.setState({ spendingLimit });
  tabStorage.setItem(SPENDING_LIMIT_KEY, String(spendingLimit ?? ''));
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
async function withBatchLock(id: string, act: () => Promise<void>): Promise<void> {
  const attempt = (lock: unknown): Promise<void> | void =>
    lock ? act() : notifyError('This batch is running already, perhaps in another tab.');
  await (navigator.locks?.request(`formwork.batch.${id}`, { ifAvailable: true }, attempt) ?? attempt(true));
}

export const removeBatch = (id: string): Promise<void> =>
  withBatchLock(id, async () => {
    await deleteBatch(id);
    freeAttachments(currentDraft);
    await showBatch(null);
    await queryClient.invalidateQueries({ queryKey: ['batches'] });
  });

async function runJobs(batch: Batch, jobs: Job[]): Promise<void> {
  const controller = new AbortController();
  const inFlight = new AbortController();
  const results = new Map(batch.results.map((result) => [jobKey(result), result]));
  const publish = (): void => useBatch.setState({ batch: { ...batch, results: [...results.values()] } });
  let timer: ReturnType<typeof setTimeout> | undefined;

  function keep(result: CaseResult, run: Run): Promise<void> {
    results.set(jobKey(result), result);
    timer ??= setTimeout(() => {
      timer = undefined;
      publish();
    }, REFRESH_MS);
    return saveCaseResult(batch.id, result, run);
  }

  const stop = (): void => {
    (controller.signal.aborted ? inFlight : controller).abort();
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
    stopNow: inFlight.signal,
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
  withBatchLock(id, async () => {
    const batch = await loadBatch(id);
    if (!batch) notifyError('This batch has been deleted.');
    else if (batch.target !== currentTarget())
      notifyError(`This batch belongs to ${TARGET_NAMES[batch.target]}. Choose that target to go on with it.`);
    else if (!useBatch.getState().stop) await runJobs(batch, pick(batch));
  });

let isStarting = false;

/** Work that is part done is resumed, so that neither a second click nor a new tab pays for it again. */
export async function startBatch(draft: Draft): Promise<void> {
  if (isStarting) return;
  isStarting = true;
  const batch: Batch = { id: newId(), at: Date.now(), draft, target: currentTarget(), results: [] };
  try {
    const duplicate = await unfinishedDuplicate(batch);
    if (!duplicate) await saveBatch(batch);
    else if (duplicate.results.length > 0)
      notify({ text: 'These cases were part done, so their batch goes on. Delete it to start afresh.' });
    void queryClient.invalidateQueries({ queryKey: ['batches'] });
    await resumeBatch((duplicate ?? batch).id);
  } finally {
    isStarting = false;
  }
}
