import type { CaseResult } from '../../../core/cases/batch.ts';
import type { CheckLines } from '../../../core/cases/check-lines.ts';
import { inCaseOrder, type Line, Scorer } from '../../../core/cases/scorer.ts';
import type { Draft } from '../../../core/draft/draft.ts';

/** While `isScoring`, the lines are the previous ones, or not all there, or wait for their checks. */
export type Scores = { scorer: Scorer; lines: Line[]; isScoring: boolean };

export const SLICE_MS = 12;
const CHECKED_AT_ONCE = 2000;

/** Unlike a timer, a message is not held back by the browser, even in a hidden tab. */
export const nextTask = (): Promise<unknown> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });

/** Scores a batch's results under one set of rules, checks and labels, in slices that leave the page responsive. */
export class Scoring {
  readonly scorer: Scorer;
  private readonly lines = new Map<CaseResult, Line>();
  private readonly finished = new WeakMap<CaseResult[], Scores>();

  constructor(
    private readonly sent: Draft,
    present: Draft | undefined,
    private readonly checkLines: CheckLines | undefined,
  ) {
    this.scorer = new Scorer(sent, present);
  }

  /** What one slice of work gives. */
  start(results: CaseResult[]): Scores {
    const known = this.finished.get(results);
    if (known) return known;
    const lines: Line[] = [];
    this.scoreSlice(results, lines);
    if (lines.length < results.length) return { scorer: this.scorer, lines: [], isScoring: true };
    return this.scoresOf(results, lines, lines.some(this.awaitsChecks));
  }

  async finish(results: CaseResult[], signal: AbortSignal): Promise<Scores | undefined> {
    const lines: Line[] = [];
    while (lines.length < results.length && !this.finished.has(results)) {
      await nextTask();
      if (signal.aborted) return undefined;
      this.scoreSlice(results, lines);
    }
    const open = lines.filter(this.awaitsChecks);
    for (let start = 0; this.checkLines && start < open.length; start += CHECKED_AT_ONCE) {
      const checked = await this.checkLines(this.sent, this.scorer.checks, open.slice(start, start + CHECKED_AT_ONCE));
      for (const line of checked) this.lines.set(line.result, line);
      await nextTask();
      if (signal.aborted) return undefined;
    }
    return this.finished.get(results) ?? this.scoresOf(results, results.map(this.lineOf), false);
  }

  private readonly lineOf = (result: CaseResult): Line => this.lines.get(result) ?? this.scorer.lineOf(result);

  private readonly awaitsChecks = ({ answer, failedChecks }: Line): boolean =>
    this.checkLines !== undefined && this.scorer.checks.length > 0 && answer !== undefined && !failedChecks;

  private scoreSlice(results: CaseResult[], lines: Line[]): void {
    const end = performance.now() + SLICE_MS;
    while (lines.length < results.length) {
      lines.push(this.lineOf(results[lines.length] as CaseResult));
      if (lines.length % 16 === 0 && performance.now() > end) return;
    }
  }

  private scoresOf(results: CaseResult[], lines: Line[], isScoring: boolean): Scores {
    const scores = { scorer: this.scorer, lines: lines.sort((a, b) => inCaseOrder(a.result, b.result)), isScoring };
    if (!isScoring) this.finished.set(results, scores);
    return scores;
  }
}

const latest = new WeakMap<Draft, { inputs: unknown[]; scoring: Scoring }>();

/** One for all who show a batch, and the same until something that scores depend on changes. */
export function scoringFor(sent: Draft, present: Draft | undefined, checkLines: CheckLines | undefined): Scoring {
  const { match, checks, cases, output, tools } = present ?? {};
  const inputs = [checkLines, match, checks, cases?.columns, cases?.rows, cases?.files, output?.schema, tools];
  const kept = latest.get(sent);
  if (kept?.inputs.every((input, index) => input === inputs[index])) return kept.scoring;
  const scoring = new Scoring(sent, present, checkLines);
  latest.set(sent, { inputs, scoring });
  return scoring;
}
