import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { mkdir, readdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import Sqlite from 'libsql';
import { dataFolder } from '../../settings.ts';
import { UsageError } from '../../usage-error.ts';
import { reasonOf } from '../input.ts';

/** The state of an unfinished run holds users' data, so it goes once it has not been used for this long. */
export const KEPT_DAYS = { answers: 7, jobs: 30 };
export type StateKind = keyof typeof KEPT_DAYS;

const DAY_MS = 86_400_000;
const LOCK = 'lock';
const IGNORE = '.gitignore';
const FINGERPRINT = /^[0-9a-f]{64}$/;

export type StateFolder = {
  path: string;
  /** Deletes what was put in the folder. */
  empty(): Promise<void>;
  /** Deletes the folder, and gives up its lock. */
  remove(): Promise<void>;
  /** Gives up the lock, and leaves the folder for the next run. */
  release(): void;
};

export const fingerprint = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex');

export class CannotKeep extends UsageError {
  constructor(error: unknown) {
    super(
      `Cannot keep the run’s progress in ${dataFolder(process.env)}: ${reasonOf(error)}. Set FORMWORK_DATA_DIR to a folder that can be written to.`,
    );
  }
}

export const cannotKeep = (error: unknown): UsageError => new CannotKeep(error);

/** A connection that is garbage collected would give up its lock. */
const held = new Set<Sqlite.Database>();

/** Node has no file locks, and SQLite's are the system's own, which end with their process however it ends. */
async function lock(path: string): Promise<StateFolder | undefined> {
  const file = join(path, LOCK);
  await writeFile(file, '', { flag: 'a', mode: 0o600 });
  const { ino } = await stat(file);
  const database = new Sqlite(file);
  const release = (): void => {
    if (!held.delete(database)) return;
    database.exec('ROLLBACK');
    database.close();
  };
  try {
    // The wait lets one of two runs that start together win.
    database.exec('PRAGMA busy_timeout = 200; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    database.close();
    if ((error as NodeJS.ErrnoException).code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
  held.add(database);
  // Its last holder may have removed the folder meanwhile.
  if ((await stat(file).catch(() => undefined))?.ino !== ino) return void release();
  /** Synchronous, which is several times as fast for thousands of files. */
  async function empty(): Promise<void> {
    for (const name of await readdir(path).catch(() => []))
      if (name !== LOCK && name !== IGNORE) rmSync(join(path, name), { recursive: true, force: true });
  }
  async function remove(): Promise<void> {
    await empty();
    // Windows cannot delete an open file, and elsewhere the lock must last until it is gone.
    if (process.platform === 'win32') release();
    await rm(path, { recursive: true, force: true }).finally(release);
  }
  return { path, empty, remove, release };
}

const rootOf = (kind: StateKind): string => join(dataFolder(process.env), 'unfinished', kind);

async function removeIfAbandoned(path: string, days: number): Promise<void> {
  if (Date.now() - (await stat(path)).mtimeMs > days * DAY_MS) await (await lock(path))?.remove();
}

/** A folder that cannot be removed is no reason to refuse another run. */
export async function removeAbandonedState(): Promise<void> {
  for (const [kind, days] of Object.entries(KEPT_DAYS)) {
    const root = rootOf(kind as StateKind);
    for (const name of await readdir(root).catch(() => []))
      if (FINGERPRINT.test(name)) await removeIfAbandoned(join(root, name), days).catch(() => {});
  }
}

/** The private folder of the run that `identity` names, which one process has at a time. Give its files the mode 0o600. */
export async function openStateFolder(kind: StateKind, identity: unknown): Promise<StateFolder> {
  await removeAbandonedState();
  const path = join(rootOf(kind), fingerprint(identity));
  let folder: StateFolder | undefined;
  try {
    await mkdir(path, { recursive: true, mode: 0o700 });
    folder = await lock(path);
    if (folder) {
      // The data folder may be inside a repository, as where CI caches it.
      await writeFile(join(path, IGNORE), '*\n', { mode: 0o600 });
      await utimes(path, new Date(), new Date());
    }
  } catch (error) {
    throw cannotKeep(error);
  }
  if (folder) return folder;
  throw new UsageError('The same run is in progress in another process. Wait for it to end, or stop it and try again.');
}
