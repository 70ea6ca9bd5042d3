import { Failure } from '../failure.ts';
import { Budget } from './budget.ts';
import { MEDIUM_BYTES } from './sizes.ts';
import { Thread } from './thread.ts';

const DEADLINE_MS = 60_000;

const medium = { turn: new Budget(1), thread: new Thread() };
const large = { turn: new Budget(1), thread: new Thread() };

const laneOf = (bytes: number): typeof large => (bytes > MEDIUM_BYTES ? large : medium);

/** Work on a body takes several times its size, so it is done for one body of each size class at a time. */
export async function inTurn<T>(bytes: number, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  const release = await laneOf(bytes).turn.take(1, signal);
  return work().finally(release);
}

/** Lends the thread for bodies of this size, with a deadline. Call it within `inTurn`. */
export async function withThread<T>(bytes: number, work: (thread: Thread) => Promise<T>): Promise<T> {
  const { thread } = laneOf(bytes);
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    void thread.stop();
  }, DEADLINE_MS);
  try {
    return await work(thread);
  } catch (error) {
    if (!isLate && (error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    throw new Failure('too-large', 'Reading this takes more time or memory than the server gives one request.');
  } finally {
    clearTimeout(timer);
  }
}
