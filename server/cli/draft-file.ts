import { dirname, resolve, sep } from 'node:path';
import { TableError } from '../../core/cases/grid.ts';
import { type LoadOptions, loadDraftFile } from '../../core/draft-file/load.ts';
import { describeProblem, type Loaded, type NotLoaded } from '../../core/draft-file/loaded.ts';
import { confine, confinedReader } from '../folder/paths.ts';
import { UsageError } from '../usage-error.ts';
import { printable, pythonFrom, readInput } from './input.ts';

type Options = Pick<LoadOptions, 'skipsTable' | 'readTable'> & { python?: string };

/** What a draft file names must be within its own folder or the working directory. */
export async function readDraftFile(
  file: string,
  { python, skipsTable, readTable }: Options = {},
): Promise<Loaded | NotLoaded> {
  const roots = [dirname(file), '.'];
  const read = confinedReader('.', roots);
  const checkPath = (path: string): Promise<string> =>
    confine(roots, resolve(path)).catch(({ message }: Error) =>
      Promise.reject(new TableError(`It is refused: ${message}.`)),
    );
  return loadDraftFile(file.replaceAll(sep, '/'), await readInput(file), read, {
    skipsTable,
    readTable: readTable && ((path, ...rest) => checkPath(path).then(() => readTable(resolve(path), ...rest))),
    runPython: await pythonFrom(python),
  });
}

/** A draft file with all that it names, or else a usage error that lists what is wrong. */
export async function wholeDraftFile(file: string, options?: Options): Promise<Loaded> {
  const loaded = await readDraftFile(file, options);
  if (loaded.draft && loaded.problems.length === 0) return loaded;
  throw new UsageError(loaded.problems.map((problem) => printable(describeProblem(problem))).join('\n'));
}
