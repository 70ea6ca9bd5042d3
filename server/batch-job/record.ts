import { randomBytes } from 'node:crypto';
import { open, readdir, readFile, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { readJson } from '../../core/json/parse.ts';
import { cannotKeep } from '../cli/run/state.ts';
import { UsageError } from '../usage-error.ts';
import { TOKEN_LENGTH } from './work.ts';

const FILE = 'jobs.json';

/** With neither `intent` nor `id`, there is surely no job. `isGuessed`: it was found by its time and size alone. */
const StartedJob = z.object({
  intent: z.object({ at: z.number(), earlierIds: z.array(z.string()).optional() }).optional(),
  id: z.string().optional(),
  isGuessed: z.boolean().optional(),
  /** For a job that sends again what earlier ones left unanswered: those requests, by their places among all. */
  retried: z.array(z.number()).optional(),
});
export type StartedJob = z.infer<typeof StartedJob>;

/** Where a run's jobs are. `url` is the value of `--batch`. */
const Destination = z.object({ target: z.string(), project: z.string(), location: z.string(), url: z.string() });
export type Destination = z.infer<typeof Destination>;

/** All that is kept of a run between two commands. It holds no case and no answer. */
const JobRecord = z.object({
  file: z.string(),
  destination: Destination,
  token: z.string(),
  jobs: z.array(StartedJob),
  /** The results of all these jobs were printed, and some requests had no answer. */
  isPrinted: z.boolean().optional(),
});
export type JobRecord = z.infer<typeof JobRecord>;

export const newRecord = (file: string, destination: Destination, count: number): JobRecord => ({
  file,
  destination,
  token: randomBytes(TOKEN_LENGTH / 2).toString('hex'),
  jobs: Array.from({ length: count }, () => ({})),
});

export const isStarted = ({ intent, id }: StartedJob): boolean => intent !== undefined || id !== undefined;

export async function readRecord(folder: string): Promise<JobRecord | undefined> {
  const text = await readFile(join(folder, FILE), 'utf8').catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? undefined : Promise.reject(cannotKeep(error)),
  );
  if (text === undefined) return undefined;
  const record = JobRecord.safeParse(readJson(text)).data;
  if (record) return record;
  throw new UsageError(`${join(folder, FILE)} is damaged, and its job may still be running. --fresh starts a new one.`);
}

/** It is on disk, whole, before anything is done that relies on it. */
export async function saveRecord(folder: string, record: JobRecord): Promise<void> {
  const path = join(folder, FILE);
  try {
    const file = await open(`${path}.new`, 'w', 0o600);
    await file
      .writeFile(JSON.stringify(record))
      .then(() => file.sync())
      .finally(() => file.close());
    await rename(`${path}.new`, path);
  } catch (error) {
    throw cannotKeep(error);
  }
}

/** The unfinished runs of the same file with other requests. */
export async function otherRecords(folder: string, file: string): Promise<JobRecord[]> {
  const folders = (await readdir(dirname(folder))).map((name) => join(dirname(folder), name));
  const records = await Promise.all(
    folders.map((each) => (each === folder ? undefined : readRecord(each).catch(() => undefined))),
  );
  return records.flatMap((record) => (record?.file === file ? [record] : []));
}
