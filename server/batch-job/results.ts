import type { Target } from '../../core/api/endpoint.ts';
import { type CaseResult, costOf, gotNoAnswer, type Job, resultOf, variantDrafts } from '../../core/cases/batch.ts';
import type { Draft } from '../../core/draft/draft.ts';
import type { Diagnosis } from '../../core/reply/diagnosis.ts';
import { casesReader } from '../../core/run/read.ts';
import { formatNumber, pluralize } from '../../core/wording.ts';
import { fitRemedy } from '../cli/fit-notes.ts';
import { forJob, type Where } from './remedies.ts';
import type { ScratchFile } from './scratch-file.ts';
import { explanationOf, type Outcome, type ResultRow } from './service.ts';
import type { Work } from './work.ts';

const MAX_NAMED_CASES = 10;
const MAX_NAMED_FAILURES = 10;
const MAX_REMEMBERED_ERRORS = 1000;
const MAX_TITLE_LENGTH = 300;

const MISSING: Diagnosis = { kind: 'unknown', cause: 'missing', title: 'Missing from the job’s results' };
const NEEDS_TURNS: Diagnosis = {
  kind: 'unknown',
  cause: 'paused',
  title: 'The model paused, and a job cannot give it another turn',
  remedy: 'Run these cases without --batch.',
};

export const notRun = (reason: string): Diagnosis => ({
  kind: 'unknown',
  title: `No answer from the job: ${reason.slice(0, MAX_TITLE_LENGTH).replace(/\.$/, '')}`,
  apiMessage: reason,
});

type Failure = { diagnosis: Diagnosis; count: number; rows: number[]; hasMoreRows: boolean };

/** The results of a run's jobs, which come in any order. They wait on disk, and are read in case order. */
export class Results {
  /** For each request, the number of its outcome in `file`. */
  private readonly numbers: Int32Array;
  private readonly isAnswered: Uint8Array;
  private readonly skipped = { unreadable: 0, unknown: 0, repeated: 0 };
  private readonly variants: Draft[];
  private readonly readers: ReturnType<typeof casesReader>[];
  private readonly errors = new Map<string, Diagnosis>();
  private readonly failures = new Map<string, Failure>();
  private otherFailures = 0;
  /** How many requests the service says have succeeded. */
  reported = 0;

  constructor(
    private readonly work: Work,
    private readonly file: ScratchFile,
    private readonly run: { draft: Draft; target: Target; token: string; where: Where },
  ) {
    this.numbers = new Int32Array(work.jobs.length).fill(-1);
    this.isAnswered = new Uint8Array(work.jobs.length);
    this.variants = variantDrafts(run.draft);
    this.readers = this.variants.map((variant) => casesReader(variant, run.target, run.where.project));
  }

  /** Of several results for one request, the first answer counts. */
  add(row: ResultRow): void {
    const index = row && this.work.indexOf(row.id, this.run.token);
    if (!row || index === undefined) {
      this.skipped[row ? 'unknown' : 'unreadable']++;
      return;
    }
    if (this.numbers[index] !== -1) this.skipped.repeated++;
    if (this.isAnswered[index]) return;
    this.numbers[index] = this.file.add(JSON.stringify(row.outcome));
    this.isAnswered[index] = Number('status' in row.outcome && row.outcome.status === 200);
  }

  /** The places of the requests that have no answer. */
  unanswered(): number[] {
    const indexes: number[] = [];
    for (const [index, isAnswered] of this.isAnswered.entries()) if (!isAnswered) indexes.push(index);
    return indexes;
  }

  get hasAnswers(): boolean {
    return this.isAnswered.includes(1);
  }

  /** Drops the failures of requests that were sent again, whose new results are no duplicates. */
  expectAgain(indexes: number[]): void {
    for (const index of indexes) if (!this.isAnswered[index]) this.numbers[index] = -1;
  }

  /** Answers that were paid for, and are not in the output as it was read. */
  get unread(): number {
    const found = this.numbers.filter((number) => number >= 0).length;
    return Math.max(Math.min(this.reported, this.numbers.length) - found, 0);
  }

  /** Call it once for each request. */
  resultOf(job: Job, index: number): CaseResult {
    const number = this.numbers[index] ?? -1;
    const diagnosis = number < 0 ? MISSING : this.diagnose(job, JSON.parse(this.file.read(number)));
    if (gotNoAnswer(diagnosis)) this.noteFailure(diagnosis, job.row);
    const { draft, target } = this.run;
    const cost = costOf(diagnosis.usage, this.variants[job.variant] ?? draft, target, { asJob: true });
    return resultOf(job, { diagnosis, reply: { totalMs: 0, simulated: false } }, cost);
  }

  /** Names the cases that got no answer, and the lines that were not used. */
  sentences(): string[] {
    const { unreadable, unknown, repeated } = this.skipped;
    const skipped = [
      unreadable > 0 && `${pluralize(unreadable, 'line')} that could not be read`,
      unknown > 0 && `${pluralize(unknown, 'result')} with an unknown id`,
      repeated > 0 && `${pluralize(repeated, 'duplicate result')}`,
    ].filter(Boolean);
    const failures = [...this.failures.values()].flatMap(({ diagnosis, count, rows, hasMoreRows }) => {
      const numbers =
        rows.map((row) => row + 1).join(', ') +
        (hasMoreRows ? ` and more, ${formatNumber(count)} requests in all` : '');
      const details = explanationOf(diagnosis).filter((line) => !diagnosis.title.includes(line.replace(/\.$/, '')));
      return [
        `${rows.length === 1 ? 'Case' : 'Cases'} ${numbers}: ${diagnosis.title}.`,
        ...[...details, fitRemedy(diagnosis) ?? []].flat().map((line) => `  ${line}`),
      ];
    });
    return [
      ...(skipped.length > 0 ? [`Ignored in the job’s output: ${skipped.join(', ')}.`] : []),
      ...failures,
      ...(this.otherFailures > 0
        ? [`${pluralize(this.otherFailures, 'request')} failed in other ways. See "title" in the results.`]
        : []),
    ];
  }

  private diagnose({ row, variant }: Job, outcome: Outcome): Diagnosis {
    const where = { ...this.run.where, model: this.variants[variant]?.model };
    if ('notRun' in outcome) return forJob(notRun(outcome.notRun), where);
    const read = (): Diagnosis => this.readers[variant]?.(row, outcome) ?? MISSING;
    if (outcome.status === 200) {
      const diagnosis = read();
      return diagnosis.kind === 'paused' ? { ...NEEDS_TURNS, usage: diagnosis.usage } : diagnosis;
    }
    // Explaining an error runs the checker, and every row may have the same one.
    const key = `${variant} ${outcome.body.replace(/"request_id":"[^"]*"/, '')}`;
    const diagnosis = this.errors.get(key) ?? forJob(read(), where);
    if (this.errors.size >= MAX_REMEMBERED_ERRORS) this.errors.clear();
    this.errors.set(key, diagnosis);
    return diagnosis;
  }

  private noteFailure(diagnosis: Diagnosis, row: number): void {
    const failure = this.failures.get(diagnosis.title) ?? { diagnosis, count: 0, rows: [], hasMoreRows: false };
    if (failure.count === 0 && this.failures.size >= MAX_NAMED_FAILURES && diagnosis !== MISSING) {
      this.otherFailures++;
      return;
    }
    this.failures.set(diagnosis.title, failure);
    failure.count++;
    if (failure.rows.at(-1) === row) return;
    if (failure.rows.length < MAX_NAMED_CASES) failure.rows.push(row);
    else failure.hasMoreRows = true;
  }
}
