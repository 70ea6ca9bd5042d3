import { once } from 'node:events';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { batchRegions } from '../../core/api/batch-models.ts';
import type { Baseline } from '../../core/cases/baseline.ts';
import { CacheSavings } from '../../core/cases/cache-savings.ts';
import { junitError } from '../../core/cases/junit.ts';
import { measure } from '../../core/cases/measured.ts';
import { estimateBasis, planBatch, type ReadyPlan } from '../../core/cases/plan.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { dollars } from '../../core/reply/cost.ts';
import { formatNumber, pluralize } from '../../core/wording.ts';
import { awaitJob, cancelJob, type JobContext, startJob } from '../batch-job/lifecycle.ts';
import { isStarted, type JobRecord, newRecord, otherRecords, readRecord, saveRecord } from '../batch-job/record.ts';
import { forJob, regionAdvice } from '../batch-job/remedies.ts';
import { notRun, Results } from '../batch-job/results.ts';
import { ScratchFile } from '../batch-job/scratch-file.ts';
import { explanationOf, type JobService, ServiceError } from '../batch-job/service.ts';
import { readStorageUrl } from '../batch-job/storage.ts';
import { Work } from '../batch-job/work.ts';
import { UsageError } from '../usage-error.ts';
import { destinationOf, readJobSource, serviceAt } from './batch-job-setup.ts';
import { printable } from './input.ts';
import { watchForInterruption } from './interruption.ts';
import { RunPrinter, readScoring, type Scoring, say } from './run-printer.ts';
import type { RunOutcome, RunSetup } from './run-setup.ts';
import type { RunSource } from './run-source.ts';
import { openStateFolder } from './run-state.ts';

/** Checks are run on this many answers at a time. */
const RESULTS_AT_ONCE = 100;

type JobRun = JobContext & { setup: RunSetup; source: RunSource; work: Work; record: JobRecord; folder: string };

function planJob({ target }: RunSetup, draft: Draft, baseline?: Baseline): ReadyPlan {
  const plan = planBatch(draft, target, { asJob: true, measurements: baseline && measure(draft, baseline.samples()) });
  if (plan.problem !== undefined) throw new UsageError(printable(plan.problem));
  if (plan.calls > LIMITS.jobRequests)
    throw new UsageError(
      `With variants and repeats that is ${pluralize(plan.calls, 'request')}, and the limit is ${formatNumber(LIMITS.jobRequests)}.`,
    );
  return plan;
}

function sayUnknowns({ output, tools, betas, location }: Draft, { parts }: Work): void {
  for (const { model } of parts)
    if (!batchRegions(model).includes(location)) say(`${location} may not serve this job. ${regionAdvice(model)}`);
  if (output.enabled || tools.some(({ strict }) => strict))
    say('Whether Vertex’s batch service takes structured outputs is unknown. Try a table of two rows first.');
  if (betas?.length)
    say('A job’s rows have no headers, so the betas go in `anthropic_beta`, which some do not accept.');
}

async function sayOtherJobs({ setup, source, record, folder, signal }: JobRun): Promise<void> {
  for (const { destination, jobs } of await otherRecords(folder, record.file)) {
    const service = serviceAt(destination, setup, source.draft, signal);
    for (const { id } of jobs) {
      if (!service || id === undefined) continue;
      const status = await service.status(id).catch(() => undefined);
      if (status?.isOver) continue;
      say(
        `An earlier job of this file, ${id}, ${status ? 'is still' : 'may still be'} running. It is other work, so it is not used. To cancel it:`,
      );
      say(service.cancelCommand(id));
    }
  }
}

function sayWhatIsLeft(service: JobService, { jobs }: JobRecord, ended: Set<string>): void {
  const running = jobs.flatMap(({ id }) => (id === undefined || ended.has(id) ? [] : [id]));
  for (const id of running) {
    say(`Job ${id} is left running, and is billed. To cancel it:`);
    say(service.cancelCommand(id));
  }
  if (jobs.some(({ id, intent }) => intent && id === undefined)) say('A job may have been created.');
  say(jobs.some(isStarted) ? 'The same command picks it up again, and creates no second job.' : 'No job was created.');
}

/** Starts the jobs that are not there yet, waits for all of them, and fetches their results. */
async function fetchResults(run: JobRun, ended: Set<string>): Promise<Results> {
  const { setup, source, work, record, service } = run;
  const { token, destination } = record;
  const started = [];
  for (const [index, submission] of work.submissions(token).entries()) {
    const job = record.jobs[index] ?? {};
    const { count, model, bytes } = submission;
    if (job.id !== undefined) say(`Picking up job ${job.id}, which an earlier run created.`);
    else if (!job.intent)
      say(`Uploading ${pluralize(count, 'request')} for ${model} (${megabytes(Math.max(bytes, 1e5))}).`);
    started.push({ ...submission, id: await startJob(run, submission, job) });
  }
  say('Waiting, which can take up to 24 hours. Ctrl+C leaves the job running.');
  const where = { project: destination.project || undefined, bucket: readStorageUrl(destination.url)?.bucket };
  const results = new Results(work, new ScratchFile(run.folder), {
    draft: source.draft,
    target: setup.target,
    token,
    where,
  });
  for (const { id, name, model, count } of started) {
    const status = await awaitJob(run, id, count);
    ended.add(id);
    if (status.error) {
      const reason = forJob(notRun(status.error), { ...where, model });
      if (reason.kind !== 'unknown') say(`${reason.title}.`);
      explanationOf(reason).forEach(say);
    }
    results.reported += status.counts?.succeeded ?? 0;
    for await (const row of service.results(name, id, status)) results.add(row);
  }
  return results;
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
  if (results.unread > 0)
    failures.push(
      'The job reports more answers than were found. The same command reads its results again, and --fresh starts a new job.',
    );
  const places = new Set(work.submissions(record.token).map(({ name }) => service.leftBehind(name)));
  for (const line of [...failures, ...places, savings.sentence()]) if (line) say(line);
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
  say(
    `${pluralize(plan.calls, 'request')}, estimated at ${dollars(plan.cost)} at the batch price (${estimateBasis(plan)}).`,
  );
  if (plan.measured) say('That assumes a prompt and a model like the baseline’s.');

  const stop = new AbortController();
  const { signal } = stop;
  const destination = destinationOf(setup, draft);
  const service = serviceAt(destination, setup, draft, signal) as JobService;
  const work = new Work(source, target, service.framing);
  const state = await openStateFolder('jobs', [destination, draft.betas, work.fingerprint]);
  const earlier = await readRecord(state.path).catch((error) => (flags.fresh ? undefined : Promise.reject(error)));
  const record = (!flags.fresh && earlier) || newRecord(resolve(file), destination, work.parts.length);
  if (plan.cost > spendingLimit && !record.jobs.every(isStarted)) {
    await (earlier ? state.release() : state.remove());
    throw new UsageError(
      `The estimate of ${dollars(plan.cost)} is over the spending limit of ${dollars(spendingLimit)}, so nothing was uploaded. Raise it with --max-cost.`,
    );
  }
  if (target === 'vertex' && !record.jobs.some(isStarted)) sayUnknowns(draft, work);

  // Until here Ctrl+C ends the process at once, as there is nothing to say about a job.
  watchForInterruption(() => {}).signal.addEventListener('abort', () => stop.abort());
  const save = (): Promise<void> => saveRecord(state.path, record);
  const run: JobRun = { setup, source, work, record, folder: state.path, service, signal, say, save };
  const ended = new Set<string>();
  let kept = earlier ?? record;
  try {
    if (earlier && earlier !== record) {
      for (const [index, submission] of work.submissions(earlier.token).entries())
        await cancelJob(run, submission, earlier.jobs[index] ?? {});
      kept = record;
    }
    await sayOtherJobs(run);
    const results = await fetchResults(run, ended);
    const outcome = await printResults(run, scoring, results);
    if (results.unread > 0) return outcome;
    return { ...outcome, onWritten: state.remove, onLost: async () => sayWhatIsLeft(service, record, ended) };
  } catch (error) {
    const isExpected = signal.aborted || error instanceof ServiceError;
    const reason = error instanceof ServiceError ? `${error.message}.` : 'Stopped.';
    if (isExpected) [reason, ...(error instanceof ServiceError ? explanationOf(error.diagnosis) : [])].forEach(say);
    sayWhatIsLeft(service, kept, ended);
    await (kept.jobs.some(isStarted) ? state.release() : state.remove());
    if (!isExpected) throw error;
    return { hasPassed: false, report: () => junitError(file, reason) };
  }
}
