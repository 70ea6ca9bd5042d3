import { create } from 'zustand';
import { type Batch, type CaseResult, type Job, jobKey } from '../../core/cases/batch.ts';
import { changedParts } from '../../core/cases/compared-drafts.ts';
import { defaultSpendingLimit } from '../../core/cases/plan.ts';
import { type BatchEnd, pendingJobs, runBatch } from '../../core/cases/runner.ts';
import { type Draft, newId } from '../../core/draft/draft.ts';
import type { Run } from '../../core/run/run.ts';
import { BatchConnection } from '../platform/channel.ts';
import {
  deleteBatch,
  listBatches,
  loadBatch,
  loadCaseRun,
  saveBatch,
  saveCaseResult,
  unfinishedDuplicate,
} from '../platform/storage/batches.ts';
import { tabStorage } from '../platform/storage/preferences.ts';
import { freeAttachments } from '../platform/storage/unused-files.ts';
import { notify, notifyError } from '../ui/notices.ts';
import { adoptBatch, batchName, openDraftIds, ownBatches, refreshBatches } from './batch-list.ts';
import { currentDraft, editDraft, useDraft } from './draft.ts';
import { openDraft } from './saved-drafts.ts';
import { perform, prepare } from './send.ts';
import { loadBatchOrLatest, rememberShown } from './shown-batch.ts';
import { approveTurns, needsApproval } from './simulated-turns.ts';
import { recordStep } from './undo.ts';
import { currentTarget, goTo } from './view.ts';

type BatchState = {
  batch?: Batch;
  /** Set while it runs. A second call cancels the calls under way. */
  stop?: () => void;
  isStopping?: boolean;
  /** Says what it waits for, while throttling slows it. */
  throttled?: string;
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

/** Counts the choices of a batch, so that a slow load does not replace a later one. */
let choices = 0;
/** While a batch is being restored, its new draft does not have it yet. */
let restoring: Promise<unknown> | undefined;

/** Without an id, the open draft's latest batch is shown. */
export async function showBatch(id: string | null): Promise<void> {
  const choice = ++choices;
  await restoring;
  const batch = await loadBatchOrLatest(id);
  if (useBatch.getState().stop || choice !== choices) return;
  rememberShown(batch?.id ?? '');
  useBatch.setState({ batch, ending: undefined });
}

/** One tab at a time runs or deletes a batch. */
async function withBatchLock(id: string, act: () => Promise<void>): Promise<void> {
  const attempt = (lock: unknown): Promise<void> | void =>
    lock ? act() : notifyError('This batch is already running, perhaps in another tab.');
  await (navigator.locks?.request(`formwork.batch.${id}`, { ifAvailable: true }, attempt) ?? attempt(true));
}

export const removeBatch = (id: string): Promise<void> =>
  withBatchLock(id, async () => {
    const summary = (await listBatches()).find((batch) => batch.id === id);
    const wasShown = useBatch.getState().batch?.id === id;
    const { draft, restore } = await deleteBatch(id);
    recordStep({
      text: `Deleted the batch “${summary ? batchName(summary) : ''}”.`,
      drafts: [draft],
      async undo(): Promise<undefined> {
        await restore();
        await refreshBatches();
        if (wasShown && (await ownBatches()).some((batch) => batch.id === id)) await showBatch(id);
      },
    });
    freeAttachments(currentDraft);
    if (wasShown) await showBatch(null);
    await refreshBatches();
  });

/** Opens the batch's whole draft and table as a draft of its own, which goes on from that batch. Nothing is sent. */
export async function restoreBatch(id: string): Promise<void> {
  const batch = await loadBatch(id);
  if (!batch) return notifyError('This batch has been deleted, or was saved by a newer Formwork.');
  const title = `${batch.draft.title} (as of ${batchName(batch)})`;
  const opening = openDraft({ ...batch.draft, title }).then(async (isOpen) => {
    if (isOpen) await adoptBatch(id);
    return isOpen;
  });
  restoring = opening.catch(() => {});
  if (await opening) goTo('cases');
}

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
  // Leaving abandons the calls in progress, which may be billed.
  const askFirst = (event: Event): void => event.preventDefault();
  if (batch.target !== 'simulator') addEventListener('beforeunload', askFirst);
  choices++;
  rememberShown(batch.id);
  useBatch.setState({ batch, stop, ending: undefined });
  const connection = new BatchConnection();
  const send = async (draft: Draft, signal: AbortSignal): Promise<Run> =>
    perform(await prepare(draft, batch.target), { signal, post: connection.post });
  const ending = await runBatch(batch, {
    jobs,
    capacity: () => connection.capacity,
    get spendingLimit() {
      return useBatch.getState().spendingLimit ?? defaultSpendingLimit(batch.target);
    },
    signal: controller.signal,
    stopNow: inFlight.signal,
    send,
    keep,
    onThrottle: (throttled) => useBatch.setState({ throttled }),
    checkpoints: {
      save: (result, run) => saveCaseResult(batch.id, result, run),
      load: (job) => loadCaseRun(batch.id, job),
    },
  }).catch(notifyError);
  connection.close();
  removeEventListener('beforeunload', askFirst);
  clearTimeout(timer);
  publish();
  useBatch.setState({ stop: undefined, isStopping: false, throttled: undefined, ending: ending ?? undefined });
}

/** Runs the jobs that `pick` finds in the batch as it is stored. */
export const resumeBatch = (id: string, pick: (batch: Batch) => Job[] = pendingJobs): Promise<void> =>
  withBatchLock(id, async () => {
    const batch = await loadBatch(id);
    if (!batch) notifyError('This batch has been deleted.');
    else if (batch.sample) notifyError('A sample batch cannot be run. Run the cases to start a new batch.');
    else if (batch.target !== currentTarget())
      notifyError(`This batch belongs to ${TARGET_NAMES[batch.target]}. Switch to that target to resume it.`);
    else if (!useBatch.getState().stop) await runJobs(batch, pick(batch));
  });

/** Its number among the draft's batches, and what has changed since the last, as in “Batch 2: changed schema, prompt”. */
async function defaultName(draft: Draft): Promise<string> {
  const earlier = (await ownBatches()).filter(({ sample }) => !sample);
  const last = earlier[0] && (await loadBatch(earlier[0].id));
  const numbers = earlier.map(({ name }) => Number(name?.match(/^Batch (\d+)/)?.[1] ?? 0));
  const changed = last ? changedParts(last.draft, draft).map(({ part }) => part.toLowerCase()) : [];
  const name = `Batch ${Math.max(earlier.length, ...numbers) + 1}`;
  return changed.length > 0 ? `${name}: changed ${changed.join(', ')}` : name;
}

/** An example that has a batch is work to keep, which a new tab should find. A copy of another tab's draft stays one. */
function keepOpenDraft(): void {
  const { untouched, copyOf } = useDraft.getState();
  if (untouched && !copyOf) editDraft({});
}

let isStarting = false;

/** Work that is part done is resumed, so that neither a second click nor a new tab pays for it again. */
export async function startBatch(asked: Draft): Promise<void> {
  const draft = needsApproval(asked) ? await approveTurns(asked) : asked;
  if (!draft || isStarting) return;
  isStarting = true;
  const batch: Batch = { id: newId(), at: Date.now(), draft, target: currentTarget(), results: [] };
  try {
    const duplicate = await unfinishedDuplicate(batch);
    if (duplicate) await adoptBatch(duplicate.id);
    else await saveBatch({ ...batch, name: await defaultName(draft), draftIds: openDraftIds() });
    if (duplicate?.results.length)
      notify({ text: 'These cases were partly run, so that batch resumes. Delete it to start over.' });
    keepOpenDraft();
    void refreshBatches();
    await resumeBatch((duplicate ?? batch).id);
  } finally {
    isStarting = false;
  }
}
