import { batchRegions } from '../../../core/api/batch-models.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { pluralize } from '../../../core/wording.ts';
import { isStarted, type JobRecord, otherRecords } from '../../batch-job/record.ts';
import { regionAdvice } from '../../batch-job/remedies.ts';
import type { Results } from '../../batch-job/results.ts';
import type { Work } from '../../batch-job/work.ts';
import type { JobRun } from './batch-job-setup.ts';
import { serviceAt } from './batch-job-setup.ts';
import { say } from './printer.ts';
import type { RunSetup } from './setup.ts';

const sameCommand = ({ flags }: RunSetup): string => `The same command${flags.fresh ? ' without --fresh' : ''}`;

export function sayUnknowns({ output, tools, betas, location }: Draft, { parts }: Work): void {
  for (const { model } of parts)
    if (!batchRegions(model).includes(location)) say(`${location} may not serve this job. ${regionAdvice(model)}`);
  if (output.enabled || tools.some(({ strict }) => strict))
    say('Whether Vertex’s batch service takes structured outputs is unknown. Try a table of two rows first.');
  if (betas?.length)
    say('A job’s rows have no headers, so the betas go in `anthropic_beta`, which some do not accept.');
}

export async function sayOtherJobs({ setup, source, record, folder, signal }: JobRun): Promise<void> {
  for (const { destination, jobs, isPrinted } of await otherRecords(folder, record.file)) {
    if (isPrinted) continue;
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

export function sayWhatIsLeft({ setup, service, ended }: JobRun, { jobs, isPrinted }: JobRecord): void {
  const running = (isPrinted ? [] : jobs).flatMap(({ id }) => (id === undefined || ended.has(id) ? [] : [id]));
  for (const id of running) {
    say(`Job ${id} is left running, and is billed. To cancel it:`);
    say(service.cancelCommand(id));
  }
  if (jobs.some(({ id, intent }) => intent && id === undefined)) say('A job may have been created.');
  say(
    jobs.some(isStarted)
      ? `${sameCommand(setup)} picks it up again, and creates no second job.`
      : 'No job was created.',
  );
}

/** Says how to get the answers that are missing, if there is a way that pays for no other again. */
export function howToRetry({ setup }: JobRun, results: Results): string | undefined {
  const missing = results.unanswered().length;
  if (missing === 0 || (!results.hasAnswers && results.unread === 0)) return undefined;
  const unread = results.unread > 0 ? 'The job reports more answers than were found. ' : '';
  const retry = results.hasAnswers
    ? `, sends only the ${pluralize(missing, 'request')} with no answer, and prints every line`
    : '';
  return `${unread}${sameCommand(setup)} reads the results again${retry}. --fresh starts a new job for all cases.`;
}
