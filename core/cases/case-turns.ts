import type { Draft } from '../draft/draft.ts';
import { LIMITS } from '../limits.ts';
import type { Diagnosis } from '../reply/diagnosis.ts';
import type { Run } from '../run/run.ts';
import { type CaseResult, gotNoAnswer, type Job, resultOf } from './batch.ts';
import { nextTurn, TURN_LIMIT } from './turns.ts';

/** A cancelled call whose reply had begun is kept for what it cost. */
export const CANCELLED: Diagnosis = {
  kind: 'stream-broken',
  cause: 'cancelled',
  title: 'Cancelled when the batch was stopped',
};

/** A case that has more turns to go counts as cancelled until it has made them. */
export function aheadOfNextTurn(result: CaseResult): CaseResult {
  const { turns = 1, row, variant, repeat, usage, toolCalls, ms, cost, simulated } = result;
  const { kind, cause } = CANCELLED;
  const title = `Stopped after turn ${turns}`;
  return { row, variant, repeat, kind, cause, title, usage, toolCalls, turns: turns + 1, ms, cost, simulated };
}

export type Outcome = { result: CaseResult; run: Run };

/** A case that has begun, on its way through its turns. */
export class OpenCase {
  /** What its next call sends. */
  sent: Draft;
  /** Of all its calls, those of an earlier start included. */
  cost: number;
  /** How often this turn has failed, and how often it has been throttled. */
  failures = 0;
  throttles = 0;
  /** Set while it has turns from an earlier start to take up. */
  needsRestoring: boolean;
  private soFar?: Outcome;

  constructor(
    readonly job: Job,
    private readonly opening: Draft,
    private readonly before: CaseResult | undefined,
  ) {
    this.sent = opening;
    this.cost = before?.cost ?? 0;
    this.needsRestoring = Boolean(before?.turns && gotNoAnswer(before) && before.kind !== 'bad-request');
  }

  async restore(load: (job: Job) => Promise<Run | undefined>): Promise<void> {
    const { before } = this;
    this.needsRestoring = false;
    const run = before && (await load(this.job));
    if (!run) return;
    this.soFar = { result: before, run };
    this.sent = nextTurn(this.opening, run) ?? run.draft;
  }

  /** A rerun that got no answer must not replace an answer that was paid for. */
  isWorthKeeping(result: CaseResult): boolean {
    return !gotNoAnswer(result) || !this.before || gotNoAnswer(this.before);
  }

  endWith(run: Run): Outcome {
    return { result: resultOf(this.job, run, this.cost, this.soFar?.result), run };
  }

  /** Takes a turn's reply, and gives the case as it now stands. */
  advance(run: Run): Outcome & { isOver: boolean } {
    const next = nextTurn(this.opening, run);
    if (!next) return { ...this.endWith(run), isOver: true };
    if ((this.soFar?.result.turns ?? 1) >= LIMITS.turns)
      return { ...this.endWith({ ...run, diagnosis: { ...run.diagnosis, ...TURN_LIMIT } }), isOver: true };
    this.soFar = { result: aheadOfNextTurn(this.endWith(run).result), run };
    this.sent = next;
    this.failures = 0;
    this.throttles = 0;
    return { ...this.soFar, isOver: false };
  }

  /** The turns that an interrupted case has paid for. */
  get interrupted(): Outcome | undefined {
    return this.soFar && { result: { ...this.soFar.result, cost: this.cost }, run: this.soFar.run };
  }
}
