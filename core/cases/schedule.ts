import { findModel } from '../api/models.ts';
import type { Draft } from '../draft/draft.ts';
import { type Batch, type CaseResult, gotNoAnswer, type Job, jobDraft, jobKey, variantDrafts } from './batch.ts';
import { OpenCase } from './case-turns.ts';
import { Pace } from './pace.ts';

/** A case that is throttled this often may be too large for the limit, so the others go first. */
const THROTTLES_IN_FRONT = 3;

type Waiting = { order: number; job: Job; open?: OpenCase };

/** The cases of one schema on one model. */
export type Lane = {
  pace: Pace;
  model: string;
  /** The last is the next. */
  waiting: Waiting[];
  /** Set once a case has shown that the API takes the schema. */
  isProven: boolean;
  /** Set if an earlier start got an answer, so that a rejection is the fault of its row. */
  wasAnswered?: boolean;
};

export type Turn = { lane: Lane; order: number; open: OpenCase };

const modelNames = (lanes: Lane[]): string =>
  [...new Set(lanes.map(({ model }) => findModel(model)?.name ?? model))].join(' and ');

/** Which case of a batch makes the next call, and when. */
export class Schedule {
  private readonly lanes: Lane[];
  private readonly variants: Draft[];
  private readonly earlier: Map<string, CaseResult>;
  private readonly taken = new Set<Turn>();
  private readonly givenUp = new Set<Pace>();
  private lastOrder: number;

  constructor(
    { draft, results }: Batch,
    jobs: Job[],
    private readonly most: number,
  ) {
    this.variants = variantDrafts(draft);
    this.earlier = new Map(results.map((result) => [jobKey(result), result]));
    this.lastOrder = jobs.length;
    const paces = new Map<string, Pace>();
    const lanes = new Map<string, Lane>();
    const byVariant = this.variants.map(({ model, location }, variant) => {
      const endpoint = `${model} ${location}`;
      const pace = paces.get(endpoint) ?? new Pace(most, false);
      paces.set(endpoint, pace);
      pace.hasAnswered ||= results.some((result) => result.variant === variant && result.usage);
      // A variant may have a prompt cache of its own, which its first call writes for the others.
      const schema = draft.cache ? `${variant}` : `${endpoint} ${draft.variants?.[variant - 1]?.schema ?? ''}`;
      const lane: Lane = lanes.get(schema) ?? { pace, model, waiting: [], isProven: false };
      lanes.set(schema, lane);
      lane.wasAnswered ||= results.some((result) => result.variant === variant && !gotNoAnswer(result));
      return lane;
    });
    for (const [order, job] of jobs.entries()) (byVariant[job.variant] ?? byVariant[0])?.waiting.push({ order, job });
    this.lanes = [...lanes.values()];
    for (const { waiting } of this.lanes) waiting.reverse();
  }

  get underWay(): number {
    return this.taken.size;
  }

  get waiting(): number {
    return this.lanes.reduce((sum, { waiting }) => sum + waiting.length, 0);
  }

  /** The lanes that have a call to make, unless their pace holds it back. */
  private candidates(): Lane[] {
    // The first case of each schema goes alone, so that a rejected schema costs one call.
    if (this.taken.size >= this.most || [...this.taken].some(({ lane }) => !lane.isProven)) return [];
    const lanes = this.lanes.filter(({ waiting }) => waiting.length > 0);
    const first = lanes.find(({ isProven }) => !isProven);
    const isOnlySlow = first?.pace.hasAnswered && first.pace.slowedBy;
    return first && !isOnlySlow ? [first] : lanes;
  }

  /** Infinite if a call has to end first, or none is left. */
  get readyAt(): number {
    return Math.min(...this.candidates().map(({ pace }) => pace.readyAt));
  }

  /** The earliest case that may make a call now. Give it back with `release`. */
  take(now: number): Turn | undefined {
    const orderOf = ({ waiting }: Lane): number => waiting.at(-1)?.order ?? 0;
    const [lane] = this.candidates()
      .filter(({ pace }) => pace.readyAt <= now)
      .sort((a, b) => orderOf(a) - orderOf(b));
    const next = lane?.waiting.pop();
    if (!lane || !next) return undefined;
    const { order, job, open = new OpenCase(job, jobDraft(this.variants, job), this.earlier.get(jobKey(job))) } = next;
    const turn = { lane, order, open };
    this.taken.add(turn);
    return turn;
  }

  /** A case that `goesOn` waits for its next call. */
  release(turn: Turn, goesOn: boolean): void {
    const { lane, order, open } = turn;
    this.taken.delete(turn);
    if (!goesOn) return;
    const entry = { order, job: open.job, open };
    if (open.throttles >= THROTTLES_IN_FRONT) lane.waiting.unshift({ ...entry, order: this.lastOrder++ });
    else lane.waiting.splice(lane.waiting.findLastIndex((other) => other.order > order) + 1, 0, entry);
  }

  /** Takes out the cases that wait for a pace, or for any, and gives those that had begun. */
  drop(pace?: Pace): OpenCase[] {
    return this.lanes
      .filter((lane) => !pace || lane.pace === pace)
      .flatMap(({ waiting }) => waiting.splice(0).flatMap(({ open }) => open ?? []));
  }

  /** Drops the cases of a model that lets nothing through. */
  giveUp(pace: Pace): OpenCase[] {
    this.givenUp.add(pace);
    return this.drop(pace);
  }

  /** What to tell the user while other models go on without those. */
  get givenUpNote(): string | undefined {
    const shut = this.lanes.filter(({ pace }) => this.givenUp.has(pace));
    const goesOn = this.lanes.some(({ pace, waiting }) => !this.givenUp.has(pace) && waiting.length > 0);
    if (shut.length === 0 || !goesOn) return undefined;
    return `No call to ${modelNames(shut)} gets through, so those cases are left to resume. The other variants continue.`;
  }

  /** What to tell the user while throttling slows the batch. */
  get throttleNote(): string | undefined {
    const busy = new Set([...this.taken].map(({ lane }) => lane));
    const slow = this.lanes.filter((lane) => lane.pace.slowedBy && (lane.waiting.length > 0 || busy.has(lane)));
    if (slow.length === 0) return undefined;
    const reason = slow.some(({ pace }) => pace.slowedBy === 'rate-limit') ? 'a rate limit' : 'an overloaded service';
    return `Waiting on ${reason} for ${modelNames(slow)}. The batch continues automatically, at a lower rate.`;
  }
}
