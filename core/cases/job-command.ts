import { batchRegions } from '../api/batch-models.ts';
import { countingLocation, type Target } from '../api/endpoint.ts';

const shellWord = (word: string): string =>
  /^[\p{L}\p{N}_@./:-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

const areaOf = (location: string): string => (location.startsWith('asia-') ? 'asia' : countingLocation(location));

/** A region known to run the model's jobs. Unless the draft is global, it keeps the data in the same part of the world. */
export function jobRegion(model: string, location: string): string | undefined {
  const regions = batchRegions(model);
  if (regions.includes(location)) return location;
  return regions.find((region) => location === 'global' || areaOf(region) === areaOf(location));
}

/** `model` is set where it is not the file's own. Without a `region`, the user has to find one. */
export type JobCommand = { file: string; table: string; target: Target; model?: string; region?: string };

export function jobCommand({ file, table, target, model, region = 'REGION' }: JobCommand): string {
  const path = file.startsWith('-') ? `./${file}` : file;
  const where =
    target === 'claude' ? ['--target', 'claude', '--batch'] : ['--batch', 'gs://BUCKET/PREFIX', '--location', region];
  return ['formwork', 'run', path, '--cases', table, ...(model ? ['--model', model] : []), ...where]
    .map(shellWord)
    .join(' ');
}
