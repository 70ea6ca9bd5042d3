import { batchRegions } from '../api/batch-models.ts';
import { countingLocation, type Target } from '../api/endpoint.ts';
import type { Draft } from '../draft/draft.ts';
import { variantDrafts, variantLetter } from './batch.ts';
import { changedParts } from './compared-drafts.ts';

const shellWord = (word: string): string =>
  /^[\p{L}\p{N}_@./:-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

const areaOf = (location: string): string => (location.startsWith('asia-') ? 'asia' : countingLocation(location));

/** A region known to run the model's jobs. Unless the draft is global, it keeps the data in the same part of the world. */
export function jobRegion(model: string, location: string): string | undefined {
  const regions = batchRegions(model);
  if (regions.includes(location)) return location;
  return regions.find((region) => location === 'global' || areaOf(region) === areaOf(location));
}

/** The flags that pick one variant, run once, from a draft's file. `lacksChanges`: the draft no longer has that variant. */
export type JobSelection = { flags: string[]; lacksChanges: boolean };

/** `chosen` is a variant of a batch. The draft may have been edited since, so it is found by what it sends. */
export function jobSelection(draft: Draft, chosen: Draft): JobSelection {
  const variants = variantDrafts(draft);
  const { model, location } = chosen;
  const matching = (change: Partial<Draft>): number =>
    variants.findIndex((each) => changedParts({ ...each, location, ...change }, chosen).length === 0);
  const found = [matching({}), matching({ model })].find((index) => index >= 0);
  const variant = found ?? 0;
  const flags = [
    ...(variants.length > 1 ? ['--variant', variantLetter(variant)] : []),
    ...(variants[variant]?.model === model ? [] : ['--model', model]),
    ...((draft.repeats ?? 1) > 1 ? ['--repeats', '1'] : []),
  ];
  return { flags, lacksChanges: found === undefined };
}

/** Without a `region`, the user has to find one. `output` is the file for the results, which a job prints only once. */
export type JobCommand = {
  file: string;
  table: string;
  target: Target;
  flags?: string[];
  region?: string;
  output?: string;
};

export function jobCommand({ file, table, target, flags = [], region = 'REGION', output }: JobCommand): string {
  const path = file.startsWith('-') ? `./${file}` : file;
  const where =
    target === 'claude' ? ['--target', 'claude', '--batch'] : ['--batch', 'gs://BUCKET/PREFIX', '--location', region];
  const command = ['formwork', 'run', path, '--cases', table, ...flags, ...where].map(shellWord).join(' ');
  return output ? `${command} > ${shellWord(output)}` : command;
}
