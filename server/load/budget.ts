import { Failure } from '../failure.ts';

export type Release = () => void;

const RETRY_AFTER_SECONDS = 5;

const busy = (): Failure =>
  new Failure('busy', 'Formwork’s server is busy with other large requests. Try again in a moment.', {
    'retry-after': String(RETRY_AFTER_SECONDS),
  });

type Waiter = { amount: number; admit(): void };

/** Hands out shares of a capacity in the order of asking, so that a large share is not passed over for ever. */
export class Budget {
  private used = 0;
  private readonly queue = new Set<Waiter>();

  constructor(
    private readonly capacity: number,
    private readonly limits?: { waiters: number; waitMs: number },
  ) {}

  /** Rejects as `busy` past the queue's limits, or with the signal's reason. Releasing twice does no harm. */
  take(wanted: number, signal?: AbortSignal): Promise<Release> {
    const amount = Math.min(wanted, this.capacity);
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.limits && this.queue.size >= this.limits.waiters) throw busy();
      const leaveQueue = (): void => {
        this.queue.delete(waiter);
        clearTimeout(timer);
        signal?.removeEventListener('abort', onAbort);
      };
      const giveUp = (reason: unknown): void => {
        leaveQueue();
        reject(reason);
        this.admitWaiters();
      };
      const onAbort = (): void => giveUp(signal?.reason);
      const timer = this.limits && setTimeout(() => giveUp(busy()), this.limits.waitMs);
      const waiter: Waiter = {
        amount,
        admit: () => {
          leaveQueue();
          resolve(this.hold(amount));
        },
      };
      signal?.addEventListener('abort', onAbort);
      this.queue.add(waiter);
      this.admitWaiters();
    });
  }

  private hold(amount: number): Release {
    let held = amount;
    this.used += amount;
    return () => {
      this.used -= held;
      held = 0;
      this.admitWaiters();
    };
  }

  private admitWaiters(): void {
    for (const waiter of this.queue) {
      if (this.used + waiter.amount > this.capacity) return;
      waiter.admit();
    }
  }
}
