import type { Draft } from '../draft/draft.ts';
import type { Diagnosis, Kind } from '../reply/diagnosis.ts';
import type { Run } from '../run/run.ts';
import {
  type Batch,
  type CaseResult,
  costOf,
  type Job,
  jobDraft,
  jobKey,
  jobsOf,
  resultOf,
  variantDrafts,
} from './batch.ts';

/** Browsers open six connections to a host, and one is left for the page. */
export const CONCURRENCY = 5;
const MOST_RETRIES = 4;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 120_000;
/** One malformed request may be its row's fault. This many from the start are the draft's. */
const MOST_FIRST_REJECTIONS = 3;

const SET_UP: Kind[] = [
  'schema-rejected',
  'too-complex',
  'feature-unavailable',
  'org-policy',
  'model-unavailable',
  'data-sharing',
  'permission',
  'api-disabled',
  'credentials',
  'quota',
];
const PASSING: Kind[] = ['overloaded', 'unreachable', 'stream-broken', 'quota'];

/** A failure that says nothing about its case, so that resuming tries the case again. */
export const isUnfinished = ({ kind }: CaseResult): boolean => SET_UP.includes(kind) || kind === 'unreachable';

/** Those that failed come last, so that a case that always fails cannot hold up the others. */
export function pendingJobs({ draft, results }: Batch): Job[] {
  const tried = new Set(results.map(jobKey));
  return [...jobsOf(draft).filter((job) => !tried.has(jobKey(job))), ...results.filter(isUnfinished)];
}

export type Ending =
  { cause: 'done' | 'stopped' } | { cause: 'ceiling'; ceiling: number } | { cause: 'set-up'; diagnosis: Diagnosis };

export type Running = {
  jobs: Job[];
  /** In US dollars, counting what the batch has cost so far. It is read before each call. */
  ceiling: number;
  concurrency?: number;
  /** No further call starts, and those under way are finished, since they are paid for. */
  signal?: AbortSignal;
  send(draft: Draft): Promise<Run>;
  /** The next call does not wait for this, and the end of the batch does. If it fails, the batch stops. */
  keep(result: CaseResult, run: Run): Promise<void> | void;
  wait?(ms: number, signal: AbortSignal): Promise<void>;
};

function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal.addEventListener('abort', wake);
  });
}

function delayAfter({ reply }: Run, attempt: number): number {
  const headers = new Map(reply.headers);
  const after = headers.get('retry-after') ?? '';
  const asked = headers.has('retry-after-ms')
    ? Number(headers.get('retry-after-ms'))
    : /^[\d.]+$/.test(after)
      ? Number(after) * 1000
      : Date.parse(after) - Date.now();
  return Number.isNaN(asked) ? FIRST_WAIT_MS * 2 ** attempt * (1 + Math.random() / 4) : Math.max(asked, 0);
}

/** Runs jobs of a batch, for the page and the command line alike. */
export async function runBatch({ draft, target, results }: Batch, running: Running): Promise<Ending> {
  const { concurrency = CONCURRENCY, signal, send, keep, wait = sleep } = running;
  const variants = variantDrafts(draft);
  const siteOf = (variant: number): string => `${variants[variant]?.model} ${variants[variant]?.location}`;
  const served = new Set(results.filter(({ usage }) => usage).map(({ variant }) => siteOf(variant)));
  const earlier = new Map(results.map((result) => [jobKey(result), result]));
  const halt = new AbortController();
  let ending: Ending | undefined;
  let spent = results.reduce((sum, { cost }) => sum + cost, 0);
  let dearest = results.reduce((most, { cost }) => Math.max(most, cost), 0);
  const end = (why: Ending): void => {
    ending ??= why;
    halt.abort();
  };
  if (signal?.aborted) end({ cause: 'stopped' });
  signal?.addEventListener('abort', () => end({ cause: 'stopped' }), { signal: halt.signal });

  const keeping: Promise<void>[] = [];
  const errors: unknown[] = [];
  const fail = (error: unknown): undefined => {
    errors.push(error);
    end({ cause: 'stopped' });
  };

  async function perform(job: Job): Promise<Run | undefined> {
    const sent = jobDraft(variants, job);
    const before = earlier.get(jobKey(job));
    let cost = before?.cost ?? 0;
    for (let attempt = 0; ; attempt++) {
      const run = await send(sent);
      const { kind, cause, usage } = run.diagnosis;
      const price = costOf(usage, sent, target);
      cost += price;
      spent += price;
      dearest = Math.max(dearest, price);
      if (run.reply.status === 200) served.add(siteOf(job.variant));
      // Until one call has got through, an exceeded quota is most likely a quota of zero.
      const isPassing = PASSING.includes(kind) && (cause !== 'exceeded' || served.has(siteOf(job.variant)));
      const delay = delayAfter(run, attempt);
      if (!isPassing || attempt >= MOST_RETRIES || delay > LONGEST_WAIT_MS) {
        const result = resultOf(job, run, cost);
        if (isUnfinished(result)) end({ cause: 'set-up', diagnosis: run.diagnosis });
        // An answer that was paid for is not given up for a rerun that got none.
        if (result.usage || !before?.usage) keeping.push(Promise.resolve(keep(result, run)).catch(fail));
        return run;
      }
      if (!ending) await wait(delay, halt.signal);
      if (ending) return undefined;
    }
  }

  let underWay = 0;
  /** Calls under way are reckoned at the dearest so far. A lane that finds no room leaves it to the others. */
  function hasRoom(): boolean {
    const { ceiling } = running;
    const fits = spent + underWay * dearest < ceiling;
    if (!fits && underWay === 0) end({ cause: 'ceiling', ceiling });
    return fits && !ending;
  }

  const queue = new Set(running.jobs);
  const schemaOf = ({ variant }: Job): string => `${siteOf(variant)} ${draft.variants?.[variant - 1]?.schema ?? ''}`;
  const compiled = new Set<string>();
  let rejections = 0;
  for (const job of queue) {
    if (compiled.has(schemaOf(job))) continue;
    if (!hasRoom()) break;
    queue.delete(job);
    const run = await perform(job).catch(fail);
    if (run?.diagnosis.kind !== 'bad-request') compiled.add(schemaOf(job));
    else if (++rejections >= MOST_FIRST_REJECTIONS) end({ cause: 'set-up', diagnosis: run.diagnosis });
  }

  const rest = [...queue].reverse();
  async function lane(): Promise<void> {
    while (rest.length > 0 && hasRoom()) {
      underWay++;
      await perform(rest.pop() as Job).catch(fail);
      underWay--;
    }
  }
  await Promise.all(Array.from({ length: concurrency }, lane));
  await Promise.all(keeping);
  if (errors.length > 0) throw errors[0];
  const why = ending ?? { cause: 'done' };
  halt.abort();
  return why;
}
