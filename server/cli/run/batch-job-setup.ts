import { undatedId } from '../../../core/api/models.ts';
import { variantDrafts } from '../../../core/cases/batch.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import type { JobContext } from '../../batch-job/lifecycle.ts';
import { readLongTable } from '../../batch-job/long-table.ts';
import { messageBatches } from '../../batch-job/message-batches.ts';
import type { Destination, JobRecord } from '../../batch-job/record.ts';
import { regionAdvice } from '../../batch-job/remedies.ts';
import type { JobService } from '../../batch-job/service.ts';
import { readStorageUrl, storageUrl } from '../../batch-job/storage.ts';
import { vertexJobs } from '../../batch-job/vertex-jobs.ts';
import type { Work } from '../../batch-job/work.ts';
import { dataFolder } from '../../settings.ts';
import { UsageError } from '../../usage-error.ts';
import { printable } from '../input.ts';
import { selectedDraft } from './selection.ts';
import type { RunSetup } from './setup.ts';
import { withApprovedTurns } from './simulated.ts';
import { type RunSource, readRunSource } from './source.ts';

function checkFlags({ flags: { batch = '', concurrency }, target }: RunSetup): void {
  if (target === 'simulator') throw new UsageError('The simulator has no batch jobs. Leave out --batch.');
  if (concurrency !== undefined) throw new UsageError('A batch job sets its own pace. Leave out --concurrency.');
  if (target === 'claude' && batch) throw new UsageError('Message Batches use no bucket. Give --batch with no value.');
  if (batch.startsWith('gs://BUCKET/'))
    throw new UsageError('Replace BUCKET with the name of your Cloud Storage bucket, and PREFIX with a folder in it.');
  if (target === 'vertex' && !readStorageUrl(batch))
    throw new UsageError('On Vertex, --batch takes a Cloud Storage folder: gs://BUCKET/PREFIX, without wildcards.');
}

function checkDraft({ target, settings: { models: allowed } }: RunSetup, draft: Draft): void {
  const models = [...new Set(variantDrafts(draft).map(({ model }) => model))];
  if (allowed && !models.every((model) => allowed.map(undatedId).includes(undatedId(model))))
    throw new UsageError(`FORMWORK_MODELS allows only these models: ${allowed.join(', ')}.`);
  if (target === 'vertex' && !draft.location.includes('-')) {
    const problem = `A batch job needs a single region, not ${draft.location}. Give one with --location.`;
    throw new UsageError(printable([problem, ...models.map(regionAdvice)].join(' ')));
  }
  const canned = draft.tools.find(({ result }) => result !== undefined);
  if (canned)
    throw new UsageError(
      printable(
        `The tool ${canned.name} has a canned result, so cases take several turns, and a batch job makes one call for each. Run without --batch, or remove the results to stop at the first tool call.`,
      ),
    );
}

/** What no job could run is refused before the table is read, which may take a while. */
export async function readJobSource(setup: RunSetup): Promise<RunSource> {
  const { file, flags } = setup;
  checkFlags(setup);
  const source = await readRunSource(file, flags.cases, {
    ...flags,
    readTable(path, draft, onSkipped) {
      checkDraft(setup, selectedDraft(draft, flags));
      return readLongTable(path, draft, onSkipped, dataFolder(process.env));
    },
  });
  checkDraft(setup, source.draft);
  return withApprovedTurns(source, setup);
}

export function destinationOf({ target, flags, settings }: RunSetup, { location }: Draft): Destination {
  const place = readStorageUrl(flags.batch ?? '');
  return place
    ? { target, project: settings.vertex?.project ?? '', location, url: storageUrl(place) }
    : { target, project: '', location: '', url: '' };
}

/** Undefined if the destination is not set up. */
export function serviceAt(
  { project, location, url }: Destination,
  { settings: { vertex, claude, proxy } }: RunSetup,
  { betas }: Draft,
  signal: AbortSignal,
): JobService | undefined {
  const place = readStorageUrl(url);
  if (place) return vertex && vertexJobs({ ...vertex, project }, { location, place }, proxy, signal);
  return claude && messageBatches(claude, betas, proxy, signal);
}

/** `ended` has the ids of the jobs that were seen to be over. */
export type JobRun = JobContext & {
  setup: RunSetup;
  source: RunSource;
  work: Work;
  record: JobRecord;
  folder: string;
  ended: Set<string>;
};
