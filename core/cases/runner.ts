import type { Draft } from '../draft/draft.ts';
import { type Diagnosis, isKindOf, SETUP_KINDS } from '../reply/diagnosis.ts';
import { isRetryable, isThrottled, MAX_RETRIES, retryDelay, sleep } from '../run/retry.ts';
import type { Run } from '../run/run.ts';
import { type Batch, type CaseResult, costOf, gotNoAnswer, type Job, jobKey, jobsOf } from './batch.ts';
import { Budget } from './budget.ts';
import { CANCELLED, type OpenCase, type Outcome } from './case-turns.ts';
import type { Period } from './pace.ts';
import { Schedule, type Turn } from './schedule.ts';

/** The most calls at once, unless the user says otherwise. */
export const CONCURRENCY = 32;
/** How long Stop waits for the calls under way. */
export const STOP_GRACE_MS = 10_000;
/** How long a cancelled call has to report what it had received. */
const CANCEL_MS = 500;
/** One malformed request may be its row's fault. This many at the start mean that the draft is at fault. */
const MAX_FIRST_REJECTIONS = 3;

const RESERVE_NOTE =
  'The spending limit lets only a few calls go at once, as each counts at the most that it may cost. To go faster, raise the limit or lower max_tokens.';

type Failure = Pick<CaseResult, 'kind' | 'cause'>;

/** A failure that any other case would meet too. */
const stopsBatch = ({ kind, cause }: Failure): boolean =>
  isKindOf(SETUP_KINDS, kind) || kind === 'unreachable' || cause === 'not-api';

/** A failure that says nothing about its case, so that resuming tries the case again. */
export const isUnfinished = (failure: Failure): boolean =>
  stopsBatch(failure) || isThrottled(failure) || failure.cause === CANCELLED.cause;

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
  /** The most calls at once. */
  concurrency?: number;
  /** How many calls `send` can carry at once, where that may be fewer. */
  capacity?(): number;
  /** No further call starts. Those under way are paid for, so they get `STOP_GRACE_MS` to finish. */
  signal?: AbortSignal;
  /** Ends that wait at once. */
  stopNow?: AbortSignal;
  send(draft: Draft, signal: AbortSignal): Promise<Run>;
  /** The next call does not wait for this, and the end of the batch does. If it fails, the batch stops. */
  keep(result: CaseResult, run: Run): Promise<void> | void;
  /** Stores a case between two turns, and gives back a case's last run, so that resuming pays for no turn twice. */
  checkpoints?: { save(result: CaseResult, run: Run): Promise<void>; load(job: Job): Promise<Run | undefined> };
  /** Gets a sentence when throttling or the spending limit starts to slow the batch, and undefined when that is over. */
  onThrottle?(note: string | undefined): void;
  wait?(ms: number, signal: AbortSignal): Promise<void>;
};

/** Resolves once `signal` is aborted, unless `until` is first. */
const aborted = (signal: AbortSignal | undefined, until: AbortSignal): Promise<unknown> =>
  new Promise((resolve) =>
    signal?.aborted ? resolve(undefined) : signal?.addEventListener('abort', resolve, { signal: until }),
  );

/** Runs jobs of a batch, for the page and the command line alike. */
export async function runBatch(batch: Batch, options: BatchOptions): Promise<BatchEnd> {
  const { concurrency = CONCURRENCY, signal, stopNow, send, keep, checkpoints, wait = sleep } = options;
  const schedule = new Schedule(batch, options.jobs, concurrency);
  const budget = new Budget(batch.results, batch.target);
  const halt = new AbortController();
  /** Ends the scheduler's wait. */
  let changed = new AbortController();
  let ending: BatchEnd | undefined;
  /** Set when one model's quota stays shut. The others finish first. */
  let shutOut: BatchEnd | undefined;
  const end = (why: BatchEnd): void => {
    ending ??= why;
    halt.abort();
    changed.abort();
  };
  if (signal?.aborted) end({ cause: 'stopped' });
  signal?.addEventListener('abort', () => end({ cause: 'stopped' }), { signal: halt.signal });

  /** A timer may fire early, so the time is at least that which was last waited for. */
  let waitedUntil = 0;
  const now = (): number => Math.max(performance.now(), waitedUntil);

  const pendingSaves: Promise<void>[] = [];
  const errors: unknown[] = [];
  const fail = (error: unknown): undefined => {
    errors.push(error);
    end({ cause: 'stopped' });
  };
  function store(open: OpenCase, outcome: Outcome | undefined, save = keep): void {
    if (outcome && open.isWorthKeeping(outcome.result))
      pendingSaves.push((async () => save(outcome.result, outcome.run))().catch(fail));
  }
  const interrupt = (open: OpenCase): void => store(open, open.interrupted);

  const calls = new Set<AbortController>();
  /** Gives no run if the call was cancelled. */
  async function call(open: OpenCase): Promise<Run | undefined> {
    const controller = new AbortController();
    const reservation = budget.reserve(open.sent, open.job.variant);
    let price = 0;
    try {
      if (checkpoints && open.needsRestoring) await open.restore(checkpoints.load);
      if (ending) return void interrupt(open);
      calls.add(controller);
      const run = await send(open.sent, controller.signal);
      const { usage } = run.diagnosis;
      price = costOf(usage, open.sent, batch.target);
      open.cost += price;
      if (!controller.signal.aborted) return run;
      store(open, usage ? open.endWith({ ...run, diagnosis: { ...CANCELLED, usage } }) : open.interrupted);
    } catch (error) {
      interrupt(open);
      fail(error);
    } finally {
      calls.delete(controller);
      budget.settle(reservation, price);
    }
    return undefined;
  }

  /** Gives whether the case waits for another call. */
  function afterThrottle({ lane: { pace }, open }: Turn, period: Period, run: Run): boolean {
    const hasHope = pace.throttled(period, run, now());
    open.throttles++;
    // A reply that broke off was paid for, so it is not sent again without end.
    const mayRetry = isRetryable(run) && (!run.diagnosis.usage || open.failures++ < MAX_RETRIES);
    if (hasHope && mayRetry) return true;
    store(open, open.endWith(run));
    if (hasHope && pace.hasAnswered) return false;
    shutOut ??= { cause: 'set-up', diagnosis: run.diagnosis };
    schedule.giveUp(pace).forEach(interrupt);
    return false;
  }

  let rejections = 0;
  /** Makes one call of a case, and gives whether the case waits for another. */
  async function step(turn: Turn, period: Period): Promise<boolean> {
    const { lane, open } = turn;
    const run = await call(open);
    if (!run) return false;
    const { diagnosis } = run;
    if (isThrottled(diagnosis)) return afterThrottle(turn, period, run);
    if (diagnosis.usage || !gotNoAnswer(diagnosis)) lane.pace.answered(period);
    const delay = retryDelay(run, open.failures++);
    if (delay !== undefined) {
      // The case keeps its place meanwhile, so that an outage does not use up the retries of all the others.
      if (!ending) await wait(delay, halt.signal);
      return true;
    }
    if (stopsBatch(diagnosis)) end({ cause: 'set-up', diagnosis });
    const outcome = open.advance(run);
    if (!outcome.isOver) {
      if (checkpoints) store(open, outcome, checkpoints.save);
      return true;
    }
    store(open, outcome);
    if (diagnosis.kind !== 'bad-request' || lane.wasAnswered) lane.isProven = true;
    else if (!lane.isProven && ++rejections >= MAX_FIRST_REJECTIONS) end({ cause: 'set-up', diagnosis });
    return false;
  }

  async function perform(turn: Turn): Promise<void> {
    const { pace } = turn.lane;
    const goesOn = await step(turn, pace.start(now())).catch(fail);
    pace.release();
    schedule.release(turn, goesOn === true);
    changed.abort();
  }

  let note: string | undefined;
  function report(latest: string | undefined): void {
    if (latest !== note) options.onThrottle?.(latest);
    note = latest;
  }

  /** The spending limit at which the reserve for the calls under way was found to hold the batch back. */
  let narrowLimit: number | undefined;
  const reserveNote = (): string | undefined => (narrowLimit === options.spendingLimit ? RESERVE_NOTE : undefined);

  /** Starts the calls that may start now, and gives the time at which another may. */
  function startCalls(): number {
    while (!ending && Number.isFinite(schedule.readyAt) && schedule.underWay < (options.capacity?.() ?? concurrency)) {
      const { spendingLimit } = options;
      if (!budget.hasRoom(spendingLimit)) {
        if (schedule.underWay === 0) end({ cause: 'spending-limit', spendingLimit });
        else if (schedule.underWay <= concurrency / 2 && schedule.waiting >= concurrency && !budget.isFullOfBytes)
          narrowLimit = spendingLimit;
        break;
      }
      const turn = schedule.take(now());
      if (!turn) return schedule.readyAt;
      void perform(turn);
    }
    return Number.POSITIVE_INFINITY;
  }

  async function sendAll(): Promise<void> {
    for (;;) {
      const nextAt = startCalls();
      if (ending) schedule.drop().forEach(interrupt);
      report(ending ? undefined : (schedule.throttleNote ?? reserveNote() ?? schedule.givenUpNote));
      if (schedule.underWay === 0 && !Number.isFinite(nextAt)) return;
      changed = new AbortController();
      if (Number.isFinite(nextAt)) {
        await wait(Math.ceil(nextAt - now()), changed.signal);
        if (!changed.signal.aborted) waitedUntil = nextAt;
      } else await new Promise((resolve) => changed.signal.addEventListener('abort', resolve));
    }
  }

  const over = new AbortController();
  const graceOver = aborted(signal, over.signal).then(() => wait(STOP_GRACE_MS, over.signal));
  const sending = sendAll();
  await Promise.race([sending, graceOver, aborted(stopNow, over.signal)]);
  const abandoned = calls.size;
  end(abandoned > 0 || stopNow?.aborted ? { cause: 'stopped' } : (shutOut ?? { cause: 'done' }));
  for (const controller of calls) controller.abort();
  await Promise.race([sending, sleep(CANCEL_MS, over.signal)]);
  over.abort();
  await Promise.all(pendingSaves);
  if (errors.length > 0) throw errors[0];
  return { ...(ending as BatchEnd), ...(abandoned > 0 && { abandoned }) };
}
