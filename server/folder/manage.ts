import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { DRAFT_FILE_EXTENSION, isDraftFileName, stemOf } from '../../core/draft-file/name.ts';
import { safeName } from '../../core/draft-file/paths.ts';
import { Failure } from '../failure.ts';
import { confine, isTaken } from './paths.ts';
import { failureOf } from './write.ts';

/** Gives the new path. The file stays in its folder, so that the paths in it still hold. */
export async function renameDraftFile(root: string, path: string, name: string): Promise<string> {
  const stem = isDraftFileName(name) && !name.includes('/') ? stemOf(name) : name;
  if (stem !== safeName(stem))
    throw new Failure('bad-request', 'Use letters, digits, spaces, hyphens and underscores in the name.');
  const renamed = path.replace(/[^/]*$/, () => stem + DRAFT_FILE_EXTENSION);
  if (renamed === path) return path;
  if (isTaken(root, renamed)) throw new Failure('bad-request', `\`${renamed}\` already exists.`);
  const failure = failureOf(path, 'renamed');
  await confine([root], path).catch(failure);
  await rename(join(root, path), join(root, renamed)).catch(failure);
  return renamed;
}

/** The files that it names stay, as other drafts or programs may use them. */
export async function deleteDraftFile(root: string, path: string): Promise<void> {
  const failure = failureOf(path, 'deleted');
  await confine([root], path).catch(failure);
  await rm(join(root, path)).catch(failure);
}
