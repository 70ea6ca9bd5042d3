import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STAMPS = 'dist/stamps';

/** Includes folders, as a deleted file shows only in its folder's modification time. */
function lastChange(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || path.endsWith('.test.ts')) return 0;
  const entries = stats.isDirectory() ? readdirSync(path) : [];
  return Math.max(stats.mtimeMs, ...entries.map((entry) => lastChange(join(path, entry))));
}

export function isStale(part: string, sources: string[]): boolean {
  const built = lastChange(join(STAMPS, part));
  return !existsSync(join('dist', part)) || sources.some((source) => lastChange(source) > built);
}

/** The stamp has the build's start time, so that an edit made meanwhile is not missed. A failed build leaves none. */
export async function buildAndStamp(part: string, build: () => Promise<void>): Promise<void> {
  const stamp = join(STAMPS, part);
  const started = new Date();
  rmSync(stamp, { force: true });
  await build();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, '');
  utimesSync(stamp, started, started);
}
