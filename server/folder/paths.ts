import { lstatSync } from 'node:fs';
import { lstat, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { ReadFile } from '../../core/draft-file/loaded.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';

export class OutsideError extends Error {}

export const isWithin = (folder: string, path: string): boolean =>
  relative(folder, path).split(sep)[0] !== '..' && !isAbsolute(relative(folder, path));

export function isTaken(root: string, path: string): boolean {
  try {
    return Boolean(lstatSync(resolve(root, path)));
  } catch {
    return false;
  }
}

function undefinedIfMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
  return undefined;
}

/** Also of a file that is not there yet. */
async function realPathOf(path: string): Promise<string> {
  const real = await realpath(path).catch(undefinedIfMissing);
  if (real !== undefined || dirname(path) === path) return real ?? path;
  // Writing through such a link would create its target, wherever that is.
  if (await lstat(path).catch(undefinedIfMissing)) throw new OutsideError('it is a link that leads nowhere');
  return join(await realPathOf(dirname(path)), basename(path));
}

/** The real path of a file, which must be within one of `roots` once links are followed. A relative one starts at the first. */
export async function confine(roots: string[], path: string): Promise<string> {
  const real = await realPathOf(resolve(roots[0] ?? '', path));
  const folders = await Promise.all(roots.map((root) => realpath(root)));
  if (!folders.some((folder) => isWithin(folder, real)))
    throw new OutsideError('it is outside the folders that a draft file may use');
  return real;
}

/** Reads paths that start at `base`. */
export const confinedReader =
  (base: string, roots: string[] = [base]): ReadFile =>
  async (path) => {
    const real = await confine(roots, resolve(base, path));
    const stats = await stat(real).catch(undefinedIfMissing);
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > LIMITS.snapshotBytes)
      throw new Error(`it is over the limit of ${megabytes(LIMITS.snapshotBytes)}`);
    return readFile(real);
  };
