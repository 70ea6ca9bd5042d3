import type { ServerResponse } from 'node:http';

const STALL_MS = 15_000;
/** About 35 kbit/s, so that a trickle counts as a stall. */
const MIN_PROGRESS_BYTES = 64 * 1024;

/** Aborts once the reply has been sent, or the client has left. */
export function closeSignal(response: ServerResponse): AbortSignal {
  if (response.closed) return AbortSignal.abort();
  const closed = new AbortController();
  response.once('close', () => closed.abort());
  return closed.signal;
}

/** Closes the connection if `bytesMoved` stops growing. The function it returns ends the watch. */
export function closeIfStalled(response: ServerResponse, bytesMoved: () => number): () => void {
  let before = bytesMoved();
  const timer = setInterval(() => {
    if (bytesMoved() - before < MIN_PROGRESS_BYTES) response.destroy();
    before = bytesMoved();
  }, STALL_MS);
  const stop = (): void => clearInterval(timer);
  response.once('close', stop);
  return stop;
}
