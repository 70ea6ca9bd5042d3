import { Failure } from '../failure.ts';
import { Budget } from './budget.ts';
import { MEDIUM_BYTES } from './sizes.ts';
import { Thread } from './thread.ts';

const DEADLINE_MS = 60_000;

const medium = { turn: new Budget(1), thread: new Thread() };
const large = { turn: new Budget(1), thread: new Thread() };

/** Lends a thread for work on a body, to one body of each size class at a time. */
export async function withThread<T>(
  bytes: number,
  signal: AbortSignal | undefined,
  work: (thread: Thread) => Promise<T>,
): Promise<T> {
  const lane = bytes > MEDIUM_BYTES ? large : medium;
  const release = await lane.turn.take(1, signal);
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    void lane.thread.stop();
  }, DEADLINE_MS);
  try {
    return await work(lane.thread);
  } catch (error) {
    if (!isLate && (error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    throw new Failure('too-large', 'Reading this takes more time or memory than the server gives one request.');
  } finally {
    clearTimeout(timer);
    release();
  }
}
