import { once } from 'node:events';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import type { Baseline } from '../../../core/cases/baseline.ts';
import { variantAlone, variantDrafts } from '../../../core/cases/batch.ts';
import { CacheSavings } from '../../../core/cases/cache-savings.ts';
import { junitError } from '../../../core/cases/junit.ts';
import { measure } from '../../../core/cases/measured.ts';
import { estimateBasis, planBatch, type ReadyPlan } from '../../../core/cases/plan.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { LIMITS, megabytes } from '../../../core/limits.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';
import { awaitJob, cancelJob, startJob } from '../../batch-job/lifecycle.ts';
import { isStarted, type JobRecord, newRecord, readRecord, saveRecord } from '../../batch-job/record.ts';
import { forJob, type Where } from '../../batch-job/remedies.ts';
import { notRun, Results } from '../../batch-job/results.ts';
import { ScratchFile } from '../../batch-job/scratch-file.ts';
import { explanationOf, type JobService, ServiceError } from '../../batch-job/service.ts';
import { readStorageUrl } from '../../batch-job/storage.ts';
import { Work } from '../../batch-job/work.ts';
import { UsageError } from '../../usage-error.ts';
import { printable } from '../input.ts';
import { watchForInterruption } from '../interruption.ts';
import { howToRetry, sayOtherJobs, sayUnknowns, sayWhatIsLeft } from './batch-job-notes.ts';
import type { JobRun } from './batch-job-setup.ts';
import { destinationOf, readJobSource, serviceAt } from './batch-job-setup.ts';
import { RunPrinter, readScoring, type Scoring, say } from './printer.ts';
import type { RunOutcome, RunSetup } from './setup.ts';
import { openStateFolder } from './state.ts';

/** Checks are run on this many answers at a time. */
const RESULTS_AT_ONCE = 100;

function planJob({ target }: RunSetup, draft: Draft, baseline?: Baseline): ReadyPlan {
  const plan = planBatch(draft, target, { asJob: true, measurements: baseline && measure(draft, baseline.samples()) });
  if (plan.problem !== undefined) throw new UsageError(printable(plan.problem));
  if (plan.calls > LIMITS.jobRequests)
    throw new UsageError(
      `With variants and repeats that is ${pluralize(plan.calls, 'request')}, and the limit is ${formatNumber(LIMITS.jobRequests)}.`,
    );
  return plan;
}

const whereOf = ({ destination }: JobRecord): Where => ({
  project: destination.project || undefined,
  bucket: readStorageUrl(destination.url)?.bucket,
});

/** Takes the run's jobs from the `first` on: starts those that are not there yet, waits for all, and adds their results. */
async function fetchResults(run: JobRun, results: Results, first = 0): Promise<void> {
  const { work, record, service, ended } = run;
  const started = [];
  for (const [index, submission] of [...work.submissions(record.token, record.jobs).entries()].slice(first)) {
    const job = record.jobs[index] ?? {};
    const { count, model, bytes } = submission;
    if (job.id !== undefined) say(`Picking up job ${job.id}, which an earlier run created.`);
    else if (!job.intent)
      say(`Uploading ${pluralize(count, 'request')} for ${model} (${megabytes(Math.max(bytes, 1e5))}).`);
    started.push({ ...submission, retried: job.retried, id: await startJob(run, submission, job) });
  }
  if (!record.isPrinted) say('Waiting, which can take up to 24 hours. Ctrl+C leaves the job running.');
  for (const { id, name, model, count, retried = [] } of started) {
    const status = await awaitJob(run, id, count);
    ended.add(id);
    if (status.error) {
      const reason = forJob(notRun(status.error), { ...whereOf(record), model });
      if (reason.kind !== 'unknown') say(`${reason.title}.`);
      explanationOf(reason).forEach(say);
    }
    results.reported += status.counts?.succeeded ?? 0;
    results.expectAgain(retried);
    for await (const row of service.results(name, id, status)) results.add(row);
  }
}

/** Each request is taken to cost the average of its variant. */
function estimateOf({ setup, source: { draft }, work }: JobRun, indexes: number[]): number {
  const averages = variantDrafts(draft).map((_, variant) => {
    const { cost, calls } = planJob(setup, variantAlone(draft, variant));
    return cost / calls;
  });
  return indexes.reduce((sum, index) => sum + (averages[work.jobs[index]?.variant ?? 0] ?? 0), 0);
}

/** Output with no answer at all in it was deleted or cannot be read, which is no reason to pay for everything again. */
async function retryUnanswered(run: JobRun, results: Results): Promise<void> {
  const { setup, work, record } = run;
  const indexes = results.unanswered();
  if (indexes.length === 0 || !results.hasAnswers) return;
  const cost = estimateOf(run, indexes);
  const requests = `${pluralize(indexes.length, 'request')} that got no answer`;
  if (cost > setup.spendingLimit)
    return say(
      `Not sending the ${requests}: the estimate of ${dollars(cost)} is over the spending limit of ${dollars(setup.spendingLimit)}. Raise it with --max-cost.`,
    );
  say(`Sending only the ${requests}, estimated at ${dollars(cost)}. The summary’s cost includes the earlier answers.`);
  const first = record.jobs.length;
  record.jobs.push(...work.divide(indexes).map((part) => ({ retried: part.indexes })));
  record.isPrinted = false;
  await fetchResults(run, results, first);
}

async function printResults(run: JobRun, scoring: Scoring, results: Results): Promise<RunOutcome> {
  const { setup, source, work, record, service, signal } = run;
  const printer = new RunPrinter(setup, source, scoring, signal, work.jobs);
  const savings = new CacheSavings(source.draft, setup.target, { asJob: true });
  try {
    for (let start = 0; start < work.jobs.length; start += RESULTS_AT_ONCE) {
      const some = work.jobs.slice(start, start + RESULTS_AT_ONCE).map((job, at) => results.resultOf(job, start + at));
      for (const result of some) savings.add(result);
      await printer.add(...some);
      await (process.stdout.writableNeedDrain ? once(process.stdout, 'drain', { signal }) : setImmediate());
      signal.throwIfAborted();
    }
  } finally {
    printer.close();
  }
  const failures = results.sentences();
  const places = new Set(work.submissions(record.token, record.jobs).map(({ name }) => service.leftBehind(name)));
  for (const line of [...failures, howToRetry(run, results), ...places, savings.sentence()]) if (line) say(line);
  return printer.conclude();
}

/** `formwork run --batch`. */
export async function runBatchJob(setup: RunSetup): Promise<RunOutcome> {
  const { file, flags, target, spendingLimit } = setup;
  // By default V8 lets garbage grow to several times what is in use.
  setFlagsFromString('--heap-growing-percent=25');
  const source = await readJobSource(setup);
  const { draft } = source;
  const guess = planJob(setup, draft);
  const scoring = await readScoring(setup, source);
  const { baseline } = scoring.gate;
  const plan = baseline ? planJob(setup, draft, baseline) : guess;
  if (plan.caution) say(plan.caution);

  const stop = new AbortController();
  const { signal } = stop;
  const destination = destinationOf(setup, draft);
  const service = serviceAt(destination, setup, draft, signal) as JobService;
  const work = new Work(source, target, service.framing);
  const state = await openStateFolder('jobs', [destination, draft.betas, work.fingerprint]);
  const earlier = await readRecord(state.path).catch((error) => (flags.fresh ? undefined : Promise.reject(error)));
  const record = (!flags.fresh && earlier) || newRecord(resolve(file), destination, work.parts.length);
  const hasMoreToSend = !record.jobs.every((job) => job.retried || isStarted(job));
  if (hasMoreToSend) {
    say(
      `${pluralize(plan.calls, 'request')}, estimated at ${dollars(plan.cost)} at the batch price (${estimateBasis(plan)}).`,
    );
    if (plan.measured) say('That assumes a prompt and a model like the baseline’s.');
  }
  if (plan.cost > spendingLimit && hasMoreToSend) {
    await (earlier ? state.release() : state.remove());
    throw new UsageError(
      `The estimate of ${dollars(plan.cost)} is over the spending limit of ${dollars(spendingLimit)}, so nothing was uploaded. Raise it with --max-cost.`,
    );
  }
  if (target === 'vertex' && !record.jobs.some(isStarted)) sayUnknowns(draft, work);

  // Until here Ctrl+C ends the process at once, as there is nothing to say about a job.
  watchForInterruption(() => {}).signal.addEventListener('abort', () => stop.abort());
  const save = (): Promise<void> => saveRecord(state.path, record);
  const run: JobRun = { setup, source, work, record, folder: state.path, service, signal, say, save, ended: new Set() };
  let kept = earlier ?? record;
  try {
    if (earlier && earlier !== record) {
      for (const [index, submission] of work.submissions(earlier.token, earlier.jobs).entries())
        await cancelJob(run, submission, earlier.jobs[index] ?? {});
      kept = record;
    }
    await sayOtherJobs(run);
    const results = new Results(work, new ScratchFile(state.path), {
      draft,
      target,
      token: record.token,
      where: whereOf(record),
    });
    await fetchResults(run, results);
    if (record.isPrinted) await retryUnanswered(run, results);
    const outcome = await printResults(run, scoring, results);
    const keepForRetry = (): Promise<void> => saveRecord(state.path, { ...record, isPrinted: true });
    const onWritten = howToRetry(run, results) ? keepForRetry : state.remove;
    return { ...outcome, onWritten, onLost: async () => sayWhatIsLeft(run, record) };
  } catch (error) {
    const isExpected = signal.aborted || error instanceof ServiceError;
    const reason = error instanceof ServiceError ? `${error.message}.` : 'Stopped.';
    if (isExpected) [reason, ...(error instanceof ServiceError ? explanationOf(error.diagnosis) : [])].forEach(say);
    sayWhatIsLeft(run, kept);
    await (kept.jobs.some(isStarted) ? state.release() : state.remove());
    if (!isExpected) throw error;
    return { hasPassed: false, report: () => junitError(file, reason) };
  }
}
