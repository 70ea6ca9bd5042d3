import type { Draft } from '../draft/draft.ts';
import { LIMITS } from '../limits.ts';
import { type Diagnosis, isKindOf, SETUP_KINDS } from '../reply/diagnosis.ts';
import { retryDelay, sleep } from '../run/retry.ts';
import type { Run } from '../run/run.ts';
import {
  type Batch,
  type CaseResult,
  costOf,
  gotNoAnswer,
  type Job,
  jobDraft,
  jobKey,
  jobsOf,
  resultOf,
  variantDrafts,
} from './batch.ts';
import { nextTurn, TURN_LIMIT } from './turns.ts';

/** Browsers open six connections to a host, and one is left for the page. */
export const CONCURRENCY = 5;
/** How long Stop waits for the calls under way. */
export const STOP_GRACE_MS = 10_000;
/** How long a cancelled call has to report what it had received. */
const CANCEL_MS = 500;
/** One malformed request may be its row's fault. This many at the start mean that the draft is at fault. */
const MAX_FIRST_REJECTIONS = 3;

/** A cancelled call whose reply had begun is kept for what it cost. */
const CANCELLED: Diagnosis = {
  kind: 'stream-broken',
  cause: 'cancelled',
  title: 'Cancelled when the batch was stopped',
};

/** A case that has more turns to go counts as cancelled until it has made them. */
function aheadOfNextTurn({
  turns = 1,
  row,
  variant,
  repeat,
  usage,
  toolCalls,
  ms,
  cost,
  simulated,
}: CaseResult): CaseResult {
  const { kind, cause } = CANCELLED;
  const title = `Stopped after turn ${turns}`;
  return { row, variant, repeat, kind, cause, title, usage, toolCalls, turns: turns + 1, ms, cost, simulated };
}

/** A failure that says nothing about its case, so that resuming tries the case again. */
export const isUnfinished = ({ kind, cause }: Pick<CaseResult, 'kind' | 'cause'>): boolean =>
  isKindOf(SETUP_KINDS, kind) || kind === 'unreachable' || cause === 'not-api' || cause === CANCELLED.cause;

/** Those that failed come last, so that a case that always fails cannot hold up the others. */
export function pendingJobs({ draft, results }: Batch): Job[] {
  const tried = new Set(results.map(jobKey));
  return [...jobsOf(draft).filter((job) => !tried.has(jobKey(job))), ...results.filter(isUnfinished)];
}

/** `abandoned` counts the calls under way that were cancelled. They may be billed, and resuming makes them again. */
export type BatchEnd = { abandoned?: number } & (
  | { cause: 'done' | 'stopped' }
  | { cause: 'spending-limit'; spendingLimit: number }
  | { cause: 'set-up'; diagnosis: Diagnosis }
);

export type BatchOptions = {
  jobs: Job[];
  /** In US dollars, counting what the batch has cost so far. It is read before each call. */
  spendingLimit: number;
  concurrency?: number;
  /** No further call starts. Those under way are paid for, so they get `STOP_GRACE_MS` to finish. */
  signal?: AbortSignal;
  /** Ends that wait at once. */
  stopNow?: AbortSignal;
  send(draft: Draft, signal: AbortSignal): Promise<Run>;
  /** The next call does not wait for this, and the end of the batch does. If it fails, the batch stops. */
  keep(result: CaseResult, run: Run): Promise<void> | void;
  /** Stores a case between two turns, and gives back a case's last run, so that resuming pays for no turn twice. */
  checkpoints?: { save(result: CaseResult, run: Run): Promise<void>; load(job: Job): Promise<Run | undefined> };
  wait?(ms: number, signal: AbortSignal): Promise<void>;
};

/** Resolves once `signal` is aborted, unless `until` is first. */
const aborted = (signal: AbortSignal | undefined, until: AbortSignal): Promise<unknown> =>
  new Promise((resolve) =>
    signal?.aborted ? resolve(undefined) : signal?.addEventListener('abort', resolve, { signal: until }),
  );

/** Runs jobs of a batch, for the page and the command line alike. */
export async function runBatch({ draft, target, results }: Batch, options: BatchOptions): Promise<BatchEnd> {
  const { concurrency = CONCURRENCY, signal, stopNow, send, keep, checkpoints, wait = sleep } = options;
  const variants = variantDrafts(draft);
  const endpointOf = (variant: number): string => `${variants[variant]?.model} ${variants[variant]?.location}`;
  const served = new Set(results.filter(({ usage }) => usage).map(({ variant }) => endpointOf(variant)));
  const earlier = new Map(results.map((result) => [jobKey(result), result]));
  const halt = new AbortController();
  let ending: BatchEnd | undefined;
  let spent = results.reduce((sum, { cost }) => sum + cost, 0);
  let highestCost = results.reduce((most, { cost }) => Math.max(most, cost), 0);
  const end = (why: BatchEnd): void => {
    ending ??= why;
    halt.abort();
  };
  if (signal?.aborted) end({ cause: 'stopped' });
  signal?.addEventListener('abort', () => end({ cause: 'stopped' }), { signal: halt.signal });

  const pendingSaves: Promise<void>[] = [];
  const errors: unknown[] = [];
  const fail = (error: unknown): undefined => {
    errors.push(error);
    end({ cause: 'stopped' });
  };

  const calls = new Map<AbortController, Promise<unknown>>();
  /** Assumes that each call under way costs the most that any has so far. */
  const isWithinLimit = (underWay: number): boolean => spent + underWay * highestCost < options.spendingLimit;

  function call(sent: Draft): Promise<{ run: Run; price: number; isCancelled: boolean }> {
    const controller = new AbortController();
    const made = send(sent, controller.signal)
      .then((run) => {
        const price = costOf(run.diagnosis.usage, sent, target);
        spent += price;
        highestCost = Math.max(highestCost, price);
        return { run, price, isCancelled: controller.signal.aborted };
      })
      .finally(() => calls.delete(controller));
    calls.set(controller, made);
    return made;
  }

  /** Runs a case through its turns. Gives its last run, unless it was interrupted. */
  async function perform(job: Job): Promise<Run | undefined> {
    const opening = jobDraft(variants, job);
    const before = earlier.get(jobKey(job));
    let cost = before?.cost ?? 0;
    const store = (save: BatchOptions['keep'] | undefined, result: CaseResult, run: Run): void => {
      // A rerun that got no answer must not replace an answer that was paid for.
      if (!gotNoAnswer(result) || !before || gotNoAnswer(before))
        pendingSaves.push(Promise.resolve(save?.(result, run)).catch(fail));
    };
    const canGoOn = before?.turns && gotNoAnswer(before) && before.kind !== 'bad-request';
    const stored = canGoOn ? await checkpoints?.load(job) : undefined;
    let soFar = before && stored && { result: before, run: stored };
    let sent = stored ? (nextTurn(opening, stored) ?? stored.draft) : opening;
    const finish = (run: Run): Run => {
      store(keep, resultOf(job, run, cost, soFar?.result), run);
      soFar = undefined;
      return run;
    };
    try {
      for (let attempt = 0; ; ) {
        while (soFar && !ending && !isWithinLimit(calls.size)) {
          if (calls.size === 0) end({ cause: 'spending-limit', spendingLimit: options.spendingLimit });
          else await Promise.race(calls.values());
        }
        if (ending) return undefined;
        const { run, price, isCancelled } = await call(sent);
        const { usage } = run.diagnosis;
        cost += price;
        if (isCancelled) {
          if (usage) finish({ ...run, diagnosis: { ...CANCELLED, usage } });
          return undefined;
        }
        if (usage) served.add(endpointOf(job.variant));
        const delay = retryDelay(run, attempt++, served.has(endpointOf(job.variant)));
        if (delay !== undefined) {
          if (!ending) await wait(delay, halt.signal);
          continue;
        }
        if (isUnfinished(run.diagnosis)) end({ cause: 'set-up', diagnosis: run.diagnosis });
        const next = nextTurn(opening, run);
        if (!next) return finish(run);
        if ((soFar?.result.turns ?? 1) >= LIMITS.turns)
          return finish({ ...run, diagnosis: { ...run.diagnosis, ...TURN_LIMIT } });
        soFar = { result: aheadOfNextTurn(resultOf(job, run, cost, soFar?.result)), run };
        store(checkpoints?.save, soFar.result, run);
        sent = next;
        attempt = 0;
      }
    } finally {
      // The turns of an interrupted case are paid for.
      if (soFar) store(keep, { ...soFar.result, cost }, soFar.run);
    }
  }

  let inFlight = 0;
  /** Only the last worker ends the batch. */
  function canAffordCall(): boolean {
    const { spendingLimit } = options;
    const fits = isWithinLimit(inFlight);
    if (!fits && inFlight === 0) end({ cause: 'spending-limit', spendingLimit });
    return fits && !ending;
  }

  const queue = new Set(options.jobs);
  const schemaOf = ({ variant }: Job): string =>
    `${endpointOf(variant)} ${draft.variants?.[variant - 1]?.schema ?? ''}`;
  const compiled = new Set<string>();
  /** The first call of each schema goes alone, so that a rejected schema costs one call. */
  async function sendFirstCalls(): Promise<void> {
    let rejections = 0;
    for (const job of queue) {
      if (compiled.has(schemaOf(job))) continue;
      if (!canAffordCall()) break;
      queue.delete(job);
      const run = await perform(job).catch(fail);
      if (run?.diagnosis.kind !== 'bad-request') compiled.add(schemaOf(job));
      else if (++rejections >= MAX_FIRST_REJECTIONS) end({ cause: 'set-up', diagnosis: run.diagnosis });
    }
  }

  async function worker(rest: Job[]): Promise<void> {
    while (rest.length > 0 && canAffordCall()) {
      inFlight++;
      await perform(rest.pop() as Job).catch(fail);
      inFlight--;
    }
  }
  async function sendAll(): Promise<void> {
    await sendFirstCalls();
    const rest = [...queue].reverse();
    await Promise.all(Array.from({ length: concurrency }, () => worker(rest)));
  }

  const over = new AbortController();
  const graceOver = aborted(signal, over.signal).then(() => wait(STOP_GRACE_MS, over.signal));
  const sending = sendAll();
  await Promise.race([sending, graceOver, aborted(stopNow, over.signal)]);
  const abandoned = calls.size;
  end({ cause: abandoned > 0 ? 'stopped' : 'done' });
  for (const controller of calls.keys()) controller.abort();
  if (abandoned > 0) await Promise.race([sending, sleep(CANCEL_MS, over.signal)]);
  over.abort();
  await Promise.all(pendingSaves);
  if (errors.length > 0) throw errors[0];
  return { ...(ending as BatchEnd), ...(abandoned > 0 && { abandoned }) };
}
