import type { Job } from '../../../core/cases/batch.ts';
import { type CaseResult, jobKey, jobsOf, variantDrafts } from '../../../core/cases/batch.ts';
import { checkLines } from '../../../core/cases/check-lines.ts';
import { type Gate, judge } from '../../../core/cases/gate.ts';
import { junitPieces } from '../../../core/cases/junit.ts';
import { jsonLine } from '../../../core/cases/output.ts';
import { type Line, Scorer } from '../../../core/cases/scorer.ts';
import { type CaseSources, unsourcedIn } from '../../../core/cases/source-figures.ts';
import { draftAsRead } from '../../../core/cases/turns.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { placeholdersIn } from '../../../core/draft/placeholders.ts';
import { UsageError } from '../../usage-error.ts';
import { printable } from '../input.ts';
import { checkProblem } from './checks.ts';
import { readGate } from './gate.ts';
import { RunProgress } from './progress.ts';
import { RunSearch } from './search.ts';
import type { RunOutcome, RunSetup } from './setup.ts';
import type { RunSource } from './source.ts';
import { RunSummary } from './summary.ts';

export const say = (line: string): void => console.error(printable(line));

export type Scoring = { scorer: Scorer; gate: Gate };

/** Refuses what could not be scored, before any call is paid for, and says how the source was read. */
export async function readScoring({ flags, target }: RunSetup, { draft, notes }: RunSource): Promise<Scoring> {
  const scorer = new Scorer(draft);
  const problem = scorer.problems[0] ?? (await checkProblem(draft));
  if (problem) throw new UsageError(printable(problem));
  const gate = await readGate(flags, scorer, target === 'simulator');
  notes.forEach(say);
  for (const field of scorer.unusedRules) say(`The match rule for ${field} doesn't match any field.`);
  const [unfilled] = draft.cases ? [] : placeholdersIn(draft);
  if (unfilled) say(`{{${unfilled}}} is sent as is. Give it values with --cases.`);
  return { scorer, gate };
}

/** Scores results, which come in any order, and prints them in case order, each as soon as all before it are. */
export class RunPrinter {
  private readonly draft: Draft;
  private readonly variants: Draft[];
  private readonly waiting = new Map<string, { line: Line; sources?: CaseSources }>();
  private readonly summary: RunSummary;
  private readonly progress: RunProgress;
  private readonly search: RunSearch;
  private next = 0;

  /** After `stopNow`, no further PDF is read. */
  constructor(
    private readonly setup: RunSetup,
    { draft, readAttachment }: RunSource,
    private readonly scoring: Scoring,
    stopNow: AbortSignal,
    private readonly jobs: Job[] = jobsOf(draft),
  ) {
    this.draft = draft;
    this.variants = variantDrafts(draft);
    const run = { jobs: this.jobs.length, isSimulated: setup.target === 'simulator' };
    this.summary = new RunSummary({ ...run, draft, examinesAnswers: scoring.scorer.examinesAnswers });
    this.progress = new RunProgress(run);
    this.search = new RunSearch({
      readAttachment,
      onUnreadable: ({ name }, error) => this.interject(`${name}: ${error} Its answers have no "unsourced".`),
      signal: stopNow,
    });
  }

  /** Says something while the progress line is shown. */
  interject(line: string): void {
    this.progress.above(() => say(line));
  }

  async add(...results: CaseResult[]): Promise<void> {
    const { scorer } = this.scoring;
    const [lines, sources] = await Promise.all([
      checkLines(this.draft, scorer.checks, results.map(scorer.lineOf)),
      Promise.all(results.map((result) => this.search.search(draftAsRead(this.variants, result), result))),
    ]);
    for (const [index, line] of lines.entries()) {
      this.waiting.set(jobKey(line.result), { line, sources: sources[index] });
      this.progress.add(line);
    }
    this.print(false);
  }

  /** Prints the lines that were held back by cases with no result. */
  close(): void {
    this.search.close();
    this.progress.close();
    this.print(true);
  }

  /** Prints the summary. */
  conclude(): RunOutcome {
    const { draft, summary } = this;
    const judgement = judge(draft, summary.lines, this.scoring.gate);
    summary.sentences(judgement).forEach(say);
    return { hasPassed: judgement.hasPassed, report: () => junitPieces(this.setup.file, draft, judgement) };
  }

  private print(skipsGaps: boolean): void {
    const { draft, jobs, waiting } = this;
    for (let job = jobs[this.next]; job && (skipsGaps || waiting.has(jobKey(job))); job = jobs[++this.next]) {
      const { line, sources } = waiting.get(jobKey(job)) ?? {};
      if (!line) continue;
      const unsourced = unsourcedIn(sources, draft.sourcesOff);
      waiting.delete(jobKey(job));
      this.progress.above(() => console.log(jsonLine(draft, line, unsourced)));
      this.summary.add(line, sources !== undefined, unsourced);
    }
  }
}
