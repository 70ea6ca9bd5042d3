import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isDraftFileName } from '../../core/draft-file/name.ts';

const SKIPPED = /^(?:\..*|node_modules|site-packages|__pycache__)$/;
/** What a virtual environment holds, whatever it is called. */
const ENVIRONMENT_MARKS = ['pyvenv.cfg', 'conda-meta'];

async function find(root: string, prefix: string): Promise<string[]> {
  const entries = await readdir(join(root, prefix), { withFileTypes: true }).catch(() => []);
  if (prefix && entries.some(({ name }) => ENVIRONMENT_MARKS.includes(name))) return [];
  const visible = entries.filter(({ name }) => !SKIPPED.test(name));
  const own = visible.filter((entry) => entry.isFile() && isDraftFileName(entry.name)).map(({ name }) => prefix + name);
  const folders = visible.filter((entry) => entry.isDirectory()).map(({ name }) => `${prefix}${name}/`);
  const below = await Promise.all(folders.sort().map((folder) => find(root, folder)));
  return [...own.sort(), ...below.flat()];
}

/** The paths of a folder's draft files, its own before those of its subfolders. Links are not followed. */
export const findDraftFiles = (root: string): Promise<string[]> => find(root, '');
