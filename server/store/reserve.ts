import { randomBytes } from 'node:crypto';
import { appendFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

const BLOCK_BYTES = 256 * 1024;

/** To delete a row, SQLite first copies it to its journal. This file holds the disk space for that. */
export class Reserve {
  private readonly path: string;

  constructor(dataDir: string) {
    this.path = join(dataDir, 'formwork.reserve');
  }

  /** Grows to what deleting a snapshot of this size needs. Throws if the disk has no room for that. */
  cover(snapshotBytes: number): void {
    const needed = snapshotBytes * 1.02 + BLOCK_BYTES;
    // Random bytes take their full space on a file system that compresses.
    while ((statSync(this.path, { throwIfNoEntry: false })?.size ?? 0) < needed)
      appendFileSync(this.path, randomBytes(BLOCK_BYTES));
  }

  free(): void {
    rmSync(this.path, { force: true });
  }
}
