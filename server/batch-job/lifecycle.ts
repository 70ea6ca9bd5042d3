import { sleep } from '../../core/run/retry.ts';
import { formatNumber } from '../../core/wording.ts';
import { backOff, RETRIES, retrying } from './http.ts';
import type { StartedJob } from './record.ts';
import { type Intent, type JobService, type JobStatus, ServiceError, type Submission } from './service.ts';

/** A job whose creation went unanswered may take a moment to be listed. */
const LOOK_AGAIN_MS = [1000, 3000];
const POLL = { firstMs: 250, growth: 1.3, maxMs: 30_000 };

export type JobContext = { service: JobService; signal: AbortSignal; say(line: string): void; save(): Promise<void> };

async function findJob(
  { service, signal }: JobContext,
  submission: Submission,
  intent: Intent,
): Promise<string | undefined> {
  let ids = await service.find(submission, intent);
  for (const ms of LOOK_AGAIN_MS) {
    if (ids.length > 0) break;
    await sleep(ms, signal);
    ids = await service.find(submission, intent);
  }
  if (ids.length <= 1) return ids[0];
  const title = `Several jobs could be this run’s: ${ids.join(', ')}`;
  throw new ServiceError({ title, remedy: 'Cancel the one that is, and start again with --fresh.' }, 400);
}

/** Gives the job's id. It is created only where no earlier attempt, by this process or another, has made it. */
export async function startJob(context: JobContext, submission: Submission, job: StartedJob): Promise<string> {
  const { service, signal, say, save } = context;
  let intent: Intent | undefined;
  let failure: ServiceError | undefined;
  for (let attempt = 0; job.id === undefined; attempt++) {
    if (job.intent) {
      job.id = await findJob(context, submission, job.intent);
      job.isGuessed = job.id !== undefined && !service.namesJobs;
      if (job.id !== undefined) {
        say(`Found job ${job.id}, whose creation went unanswered.`);
        break;
      }
    }
    if (failure && attempt > RETRIES.brief) throw failure;
    intent ??= await service.prepare(submission);
    signal.throwIfAborted();
    job.intent = intent;
    await save();
    try {
      job.id = await service.create(submission);
      say(`Created job ${job.id}.`);
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      failure = error;
      if (!error.isInDoubt) job.intent = undefined;
      await save();
      if (!error.isTemporary) throw error;
      if (attempt < RETRIES.brief) await sleep(backOff(attempt, error), signal);
    }
  }
  await save();
  return job.id;
}

/** Cancels a job that `--fresh` replaces, as nobody would read what it goes on to cost. */
export async function cancelJob(context: JobContext, submission: Submission, job: StartedJob): Promise<void> {
  const { service, signal, say } = context;
  const attempt = async (): Promise<void> => {
    if (job.intent && service.namesJobs) job.id ??= await findJob(context, submission, job.intent);
    if (job.id === undefined && (!job.intent || service.namesJobs)) return;
    if (job.id === undefined) return say('An earlier job may have been created. If so, it keeps running.');
    if ((await service.status(job.id)).isOver) return say(`The earlier job ${job.id} has ended, and is not read.`);
    if (job.isGuessed)
      return say(`Job ${job.id} keeps running. If it is yours, cancel it: ${service.cancelCommand(job.id)}`);
    await service.cancel(job.id);
    say(`Cancelled the earlier job ${job.id}. What it had finished is billed.`);
  };
  await retrying(RETRIES.brief, signal, attempt).catch((error: unknown) => {
    if (!(error instanceof ServiceError)) throw error;
    say(
      `${error.message}. The earlier job may still be running.${job.id ? ` To cancel it: ${service.cancelCommand(job.id)}` : ''}`,
    );
  });
}

function progressOf(id: string, { state, counts }: JobStatus, total: number): string {
  if (!counts) return `Job ${id}: ${state}.`;
  const { succeeded, failed } = counts;
  const done = `${formatNumber(succeeded + failed)} of ${formatNumber(total)} done`;
  return `Job ${id}: ${state}, ${done}${failed > 0 ? `, ${formatNumber(failed)} of them failed` : ''}.`;
}

/** Says each change in a job's progress, until it is over. */
export async function awaitJob({ service, signal, say }: JobContext, id: string, total: number): Promise<JobStatus> {
  let said = '';
  const sayOnce = (line: string): void => {
    if (line !== said) say(line);
    said = line;
  };
  const read = (): Promise<JobStatus> =>
    service.status(id).catch((error: unknown) => {
      if (error instanceof ServiceError && error.isTemporary) sayOnce(`${error.message}. Trying again.`);
      throw error;
    });
  for (let ms = POLL.firstMs; ; ms = Math.min(ms * POLL.growth, POLL.maxMs)) {
    const status = await retrying(RETRIES.patient, signal, read);
    sayOnce(progressOf(id, status, total));
    if (status.isOver) return status;
    await sleep(ms, signal);
  }
}
