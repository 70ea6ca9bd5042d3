import { randomBytes } from 'node:crypto';
import { appendFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';

const BLOCK_BYTES = 256 * 1024;

const neededFor = (snapshotBytes: number): number => Math.ceil(snapshotBytes * 1.02) + BLOCK_BYTES;

/** To delete a row, SQLite first copies it to its journal. This file holds the disk space for that. */
export class Reserve {
  private readonly path: string;

  constructor(dataDir: string) {
    this.path = join(dataDir, 'formwork.reserve');
  }

  /** Grows to what deleting a snapshot of this size needs. Throws if the disk has no room for that. */
  cover(snapshotBytes: number): void {
    // Random bytes take their full space on a file system that compresses.
    while (this.size < neededFor(snapshotBytes)) appendFileSync(this.path, randomBytes(BLOCK_BYTES));
  }

  /** Like `cover`, but also gives back what is not needed. */
  fit(snapshotBytes: number): void {
    this.cover(snapshotBytes);
    truncateSync(this.path, neededFor(snapshotBytes));
  }

  private get size(): number {
    return statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
  }

  free(): void {
    rmSync(this.path, { force: true });
  }
}
