import { Budget } from './budget.ts';

export const MB = 1024 * 1024;

/** Up to this size a body costs about what its connection does, so it is not counted and needs no other thread. */
export const SMALL_BYTES = 128 * 1024;
/** Bodies up to this size have their own budget and thread, so that they never wait behind larger ones. */
export const MEDIUM_BYTES = MB;

const WAIT_MS = 30_000;

/** The budget for each size of body. */
export function budgetsOf(mediumBytes: number, largeBytes: number): (bytes: number) => Budget {
  const medium = new Budget(mediumBytes, { waiters: 256, waitMs: WAIT_MS });
  const large = new Budget(largeBytes, { waiters: 64, waitMs: WAIT_MS });
  return (bytes) => (bytes > MEDIUM_BYTES ? large : medium);
}
