import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { MB } from './sizes.ts';

let gc: (() => void) | undefined;

/** Collects this thread's garbage. V8 would wait for the next work, and an idle thread would hold hundreds of megabytes. */
export function collectGarbage(): void {
  if (!gc) setFlagsFromString('--expose-gc');
  gc ??= runInNewContext('gc') as () => void;
  gc();
}

const COLLECT_AFTER_BYTES = 24 * MB;
let dropped = 0;

/** Call when a body is let go. It collects once enough have been, so that garbage does not double the budgets. */
export function noteDropped(bytes: number): void {
  dropped += bytes;
  if (dropped < COLLECT_AFTER_BYTES) return;
  dropped = 0;
  setImmediate(collectGarbage);
}
