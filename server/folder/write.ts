import { randomUUID } from 'node:crypto';
import { access, constants, mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Failure } from '../failure.ts';
import { confine } from './paths.ts';

const REASONS: Record<string, string> = {
  EACCES: 'this user may not write it',
  EPERM: 'this user may not write it',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EBUSY: 'another program has it open',
};

export const failureOf =
  (path: string, action: 'saved' | 'renamed' | 'deleted') =>
  (error: NodeJS.ErrnoException): never => {
    const reason = REASONS[error.code ?? ''] ?? error.code ?? 'it is outside the folder';
    throw new Failure('forbidden', `\`${path}\` was not ${action}: ${reason}.`);
  };

async function writeTemporary(temporary: string, target: string, content: string | Uint8Array): Promise<void> {
  const present = await stat(target).catch(() => undefined);
  // A rename would replace a read-only file without complaint.
  if (present) await access(target, constants.W_OK);
  await mkdir(dirname(target), { recursive: true });
  const file = await open(temporary, 'wx', present?.mode);
  try {
    if (present) await file.chmod(present.mode);
    await file.writeFile(content);
    await file.sync();
  } finally {
    await file.close();
  }
}

/**
 * Writes every file under a temporary name, and then renames them in order, so that a full disk changes none and no
 * reader sees half of one. `isCurrent` is asked in between, and false leaves all as it is.
 */
export async function writeFiles(
  root: string,
  files: Map<string, string | Uint8Array>,
  isCurrent: () => Promise<boolean>,
): Promise<boolean> {
  const moves: { path: string; temporary: string; target: string }[] = [];
  const failure = (path: string) => failureOf(path, 'saved');
  try {
    for (const [path, content] of files) {
      const target = await confine([root], join(root, path)).catch(failure(path));
      const temporary = join(dirname(target), `.formwork-${randomUUID()}.tmp`);
      moves.push({ path, temporary, target });
      await writeTemporary(temporary, target, content).catch(failure(path));
    }
    if (!(await isCurrent())) return false;
    for (const { path, temporary, target } of moves) await rename(temporary, target).catch(failure(path));
    return true;
  } finally {
    for (const { temporary } of moves) await rm(temporary, { force: true }).catch(() => {});
  }
}
