import { backoffMs, MAX_RETRIES, MAX_WAIT_MS, retryAfterMs } from '../run/retry.ts';
import type { Run } from '../run/run.ts';

/** How many calls are under way at first. */
export const FIRST_WIDTH = 5;
/** Quotas are counted by the minute, so one that refuses everything for this long will not open soon. */
export const PATIENCE_MS = 120_000;
/** A quota of zero looks like a used-up one, so before any answer it gets only the two retries that Google advises. */
const ZERO_QUOTA_RETRIES = 2;
/** After a pause, calls start this far apart until they are answered, so that a limit that is still shut wastes one. */
const PROBE_GAP_MS = 200;
/** After the first throttling, one more call is allowed for at most this many answers. */
const ANSWERS_TO_WIDEN = 8;
/** Where each of `pauses` pauses in a row lets fewer than `calls` through, calls are spaced evenly instead. */
const TRICKLE = { pauses: 3, calls: 4 };
/** Spaced calls start a little under the measured rate, and speed up more with each answer until they are throttled. */
const SPACING = { margin: 1.1, speedUp: 0.002, leastMs: 10, worthwhileCalls: 6 };
const ANSWERS_TO_RECOVER = 20;

/** The calls that started between one throttling and the next. */
export type Period = { since: number; started: number; answered: number; refused: number };

const accepted = ({ started, refused }: Period): number => started - refused;
const periodFrom = (since: number): Period => ({ since, started: 0, answered: 0, refused: 0 });

/** How fast calls may go to one model in one location, which has a quota of its own. Times are in milliseconds. */
export class Pace {
  /** The kind of the throttling that slows the calls now. */
  slowedBy?: 'rate-limit' | 'overload';
  private underWay = 0;
  private width: number;
  private period = periodFrom(0);
  /** The last that let any call through, and the latest few that let only a trickle through. */
  private previous?: Period;
  private trickle: Period[] = [];
  private pausedUntil = 0;
  private lastStart = 0;
  private spacing = 0;
  /** Since the last answer. */
  private shut?: { since: number; pauses: number };

  constructor(
    private readonly most: number,
    public hasAnswered: boolean,
  ) {
    this.width = Math.min(FIRST_WIDTH, most);
  }

  /** When the next call may start. It is infinite while as many are under way as may be. */
  get readyAt(): number {
    if (this.underWay >= Math.floor(this.width)) return Number.POSITIVE_INFINITY;
    if (this.pausedUntil === 0) return 0;
    const unconfirmed = Math.max(0, this.period.started - 2 * this.period.answered);
    // A window is likely to shut after as many calls as last time, so the next two go as probes.
    const beyond = this.previous ? accepted(this.period) - accepted(this.previous) : 0;
    const gap = Math.max(this.spacing, beyond === 1 || beyond === 2 ? PROBE_GAP_MS : 0);
    return Math.max(this.pausedUntil + unconfirmed * PROBE_GAP_MS, this.lastStart + gap);
  }

  /** Gives the period to report the call's outcome with. Its place is taken until `release`. */
  start(now: number): Period {
    this.underWay++;
    this.lastStart = now;
    this.period.started++;
    return this.period;
  }

  release(): void {
    this.underWay--;
  }

  answered(period: Period): void {
    this.hasAnswered = true;
    this.shut = undefined;
    period.answered++;
    if (period !== this.period) return;
    // An answer shows only that the width in use is taken.
    if (this.underWay * 2 > this.width)
      this.width = Math.min(
        this.most,
        this.width + (this.pausedUntil ? 1 / Math.min(this.width, ANSWERS_TO_WIDEN) : 2),
      );
    this.spacing *= 1 - Math.min(0.5, SPACING.speedUp * period.answered);
    if (this.spacing < SPACING.leastMs) this.spacing = 0;
    if (this.spacing === 0 && period.answered >= ANSWERS_TO_RECOVER) this.slowedBy = undefined;
  }

  /** Pauses and narrows the calls. Gives false if there is no hope that more will get through soon. */
  throttled(period: Period, { reply, diagnosis }: Pick<Run, 'reply' | 'diagnosis'>, now: number): boolean {
    const asked = retryAfterMs(reply);
    const isRateLimit = diagnosis.kind === 'quota' || diagnosis.cause === 'rate_limit_error';
    period.refused++;
    this.slowedBy = isRateLimit ? 'rate-limit' : 'overload';
    this.shut ??= { since: now, pauses: 0 };
    // Calls that were sent together are refused together, which counts once.
    if (period === this.period) {
      this.narrow(isRateLimit);
      const wasOpen = accepted(period) > 0;
      if (isRateLimit && wasOpen) {
        this.space(now);
        this.previous = period;
      }
      this.pausedUntil = now + (asked ?? backoffMs(this.shut.pauses));
      this.shut.pauses++;
      this.period = periodFrom(wasOpen ? now : period.since);
    } else if (asked) this.pausedUntil = Math.max(this.pausedUntil, now + asked);

    if (asked && asked > MAX_WAIT_MS) return false;
    if (this.underWay > 1) return true;
    if (now - this.shut.since >= PATIENCE_MS) return false;
    const retries = diagnosis.cause === 'exceeded' && !asked ? ZERO_QUOTA_RETRIES : MAX_RETRIES;
    return this.hasAnswered || this.shut.pauses <= retries;
  }

  private narrow(isRateLimit: boolean): void {
    // An overload now and then is mostly other people's doing.
    const least = !isRateLimit && accepted(this.period) >= TRICKLE.calls ? Math.min(FIRST_WIDTH, this.most) : 1;
    this.width = Math.max(least, Math.min(this.width, this.underWay) / 2);
  }

  /** A limit is used up at each throttling, so what it accepted between two of them is its rate. */
  private space(now: number): void {
    const { period } = this;
    if (this.pausedUntil === 0) return;
    if (this.spacing > 0) {
      const isWorthwhile = accepted(period) >= SPACING.worthwhileCalls;
      this.spacing = isWorthwhile ? (SPACING.margin * (now - period.since)) / accepted(period) : 0;
      return;
    }
    this.trickle = accepted(period) < TRICKLE.calls ? [...this.trickle, period].slice(-TRICKLE.pauses) : [];
    const calls = this.trickle.reduce((sum, each) => sum + accepted(each), 0);
    if (this.trickle.length < TRICKLE.pauses || calls === 0) return;
    const since = this.trickle[0]?.since ?? now;
    this.spacing = (SPACING.margin * (now - since)) / calls;
    this.trickle = [];
  }
}
