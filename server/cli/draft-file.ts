import { dirname, sep } from 'node:path';
import { loadDraftFile } from '../../core/draft-file/load.ts';
import { describeProblem, type Loaded, type NotLoaded } from '../../core/draft-file/loaded.ts';
import { confinedReader } from '../folder/paths.ts';
import { UsageError } from '../usage-error.ts';
import { printable, pythonFrom, readInput } from './input.ts';

type Options = { python?: string; skipsTable?: boolean };

/** What a draft file names must be within its own folder or the working directory. */
export async function readDraftFile(file: string, { python, skipsTable }: Options = {}): Promise<Loaded | NotLoaded> {
  const read = confinedReader('.', [dirname(file), '.']);
  return loadDraftFile(file.replaceAll(sep, '/'), await readInput(file), read, {
    skipsTable,
    runPython: await pythonFrom(python),
  });
}

/** A draft file with all that it names, or else a usage error that lists what is wrong. */
export async function wholeDraftFile(file: string, options?: Options): Promise<Loaded> {
  const loaded = await readDraftFile(file, options);
  if (loaded.draft && loaded.problems.length === 0) return loaded;
  throw new UsageError(loaded.problems.map((problem) => printable(describeProblem(problem))).join('\n'));
}
