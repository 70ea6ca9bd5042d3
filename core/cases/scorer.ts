import type { Draft } from '../draft/draft.ts';
import { identityOf } from '../json/identity.ts';
import { readJson } from '../json/parse.ts';
import { valueAt } from '../json/pointer.ts';
import type { Json } from '../json/value.ts';
import { LIMITS } from '../limits.ts';
import { type CaseResult, gotNoAnswer, isValidResult, isWithheld } from './batch.ts';
import { answerTool } from './columns.ts';
import { ExpectedValues } from './expected.ts';
import { type Column, gridColumns } from './grid-columns.ts';
import type { FailedCheck, Line, Verdict } from './line.ts';
import { MatchRules } from './match-rules.ts';
import { matchRows, relabel } from './relabel.ts';
import { CaseScorer, callsOf, type Score } from './score-case.ts';

export type { Column, Line };

/** A result's answer, read against the columns whose pointers `key` joins. */
type Answer = { key: string; text?: string; value?: Json; cells: Line['cells'] };

/** Kept across scorers, as a change of rules or labels changes no answer. */
const answers = new WeakMap<CaseResult, Answer>();

const NO_SCORE: Score = { checked: [], misses: [] };
const NOTHING_TO_CHECK = 'The reply has no answer to check.';

/** Scores the results of one batch, each once. */
export class Scorer {
  readonly columns: Column[];
  /** The keys of `match` that name no field. */
  readonly unusedRules: string[];
  private readonly columnsKey: string;
  private readonly rules: MatchRules;
  private readonly own: ExpectedValues;
  private readonly current: ExpectedValues | undefined;
  private readonly matches: (number | undefined)[];
  private readonly cases: CaseScorer[] = [];
  private readonly lines = new WeakMap<CaseResult, Line>();
  private relabelled: Draft | undefined;

  /** `sent` is the draft that was run. The rules, checks and labels are those of `present`, if it is given. */
  constructor(
    private readonly sent: Draft,
    private readonly present?: Draft,
  ) {
    this.rules = new MatchRules({ ...sent, match: (present ?? sent).match }, present);
    this.unusedRules = this.rules.unused;
    this.matches = present ? matchRows(sent, present) : [];
    this.own = new ExpectedValues(sent);
    const isMatched = this.matches.some((row) => row !== undefined);
    this.current = present && isMatched ? new ExpectedValues({ ...sent, cases: present.cases }, present) : undefined;
    const inAnswer = (this.current ?? this.own).columns.filter(({ target }) => target.tool === undefined);
    this.columns = gridColumns(
      sent,
      inAnswer.map(({ pointer }) => pointer),
    );
    this.columnsKey = JSON.stringify([answerTool(sent), this.columns.map(({ pointer }) => pointer)]);
  }

  /** The draft that was run, with the rules, checks and labels that apply. */
  get draft(): Draft {
    this.relabelled ??= this.present ? relabel(this.sent, this.present, this.matches) : this.sent;
    return this.relabelled;
  }

  get checks(): NonNullable<Draft['checks']> {
    return (this.present ?? this.sent).checks ?? [];
  }

  /** Whether any case has an expected value or a check to be held against. */
  get examinesAnswers(): boolean {
    return this.checks.length > 0 || (this.sent.cases?.rows ?? []).some((_, row) => this.caseScorer(row).isLabelled);
  }

  /** Why some rules or expected values cannot be read, as far as the cases have been scored. */
  get problems(): string[] {
    const own = this.current && !this.matches.includes(undefined) ? [] : this.own.problems;
    return [...new Set([...(this.current?.problems ?? []), ...own, ...this.rules.problems])];
  }

  /** Where there are checks, a line that is right so far stays `pending` until `withChecks`. */
  readonly lineOf = (result: CaseResult): Line => {
    let line = this.lines.get(result);
    if (!line) {
      line = this.score(result);
      this.lines.set(result, line);
    }
    return line;
  };

  private score(result: CaseResult): Line {
    const scorer = this.caseScorer(result.row);
    const { text, value, cells } = this.answerOf(result);
    const stored = result.score ?? (result.missed && scorer.scoreMissed(result.missed));
    const isUnscored = scorer.isLabelled && isWithheld(result) && !stored;
    const { checked, misses, tools }: Score =
      gotNoAnswer(result) || isUnscored ? NO_SCORE : (stored ?? scorer.score(result, value));
    const failedChecks = this.knownChecks(result, text, scorer);
    let verdict: Verdict = checked.length > 0 || failedChecks ? 'correct' : 'unchecked';
    const awaitsChecks =
      this.checks.length > 0 && !failedChecks && (text !== undefined || (isWithheld(result) && !stored));
    if (isUnscored || scorer.isIncomplete || awaitsChecks) verdict = 'pending';
    if (!isValidResult(result) || misses.length > 0 || failedChecks?.length) verdict = 'wrong';
    if (gotNoAnswer(result)) verdict = 'no-answer';
    return {
      result,
      verdict,
      isAnswered: value !== undefined,
      answer: text,
      cells,
      isUnscored,
      isIncomplete: scorer.isIncomplete,
      checked,
      misses,
      failedChecks,
      tools,
    };
  }

  /** The outcome of the checks, where it takes no running of them. */
  private knownChecks(result: CaseResult, answer: string | undefined, scorer: CaseScorer): FailedCheck[] | undefined {
    if (this.checks.length === 0) return undefined;
    if (isWithheld(result) || (!this.present && result.failedChecks)) return result.failedChecks;
    // A case that is meant to end at a tool call, or with none, has no answer for the checks to be about.
    const isExcused = scorer.choice && (result.stopReason === 'tool_use' || !this.sent.output.enabled);
    return answer !== undefined || isExcused || !isValidResult(result)
      ? undefined
      : this.checks.map(({ name }) => ({ name, error: NOTHING_TO_CHECK }));
  }

  private caseScorer(row: number): CaseScorer {
    let scorer = this.cases[row];
    if (!scorer) {
      const match = this.matches[row];
      const labels = this.current && match !== undefined ? this.current.of(match) : this.own.of(row);
      scorer = new CaseScorer(labels, this.rules, answerTool(this.sent));
      // Those of a batch job's table would fill the memory.
      if (row < LIMITS.cases) this.cases[row] = scorer;
    }
    return scorer;
  }

  private answerOf(result: CaseResult): Answer {
    const known = answers.get(result);
    if (known?.key === this.columnsKey) return known;
    const json = answerText(result, answerTool(this.sent));
    const value = json === undefined ? undefined : readJson(json);
    const cells = this.columns.map(({ path }) => {
      const cell = valueAt(value, path);
      return cell === undefined ? undefined : identityOf(cell);
    });
    const answer = { key: this.columnsKey, text: value === undefined ? undefined : json, value, cells };
    answers.set(result, answer);
    return answer;
  }
}

/** The JSON output, or the input of the tool that stands for it. A call of another tool is neither. */
function answerText(result: CaseResult, tool: string | undefined): string | undefined {
  if (tool !== undefined) return callsOf(result).find(({ name }) => name === tool)?.json;
  return result.tool === undefined && result.stopReason !== 'tool_use' ? result.json : undefined;
}

/** The model answered, and its answer is invalid, not as expected, or fails a check. */
export const isFailure = ({ verdict }: Line): boolean => verdict === 'wrong';

/** A line once its checks have run. */
export function withChecks(line: Line, failedChecks: FailedCheck[]): Line {
  if (line.verdict === 'no-answer') return line;
  const isOpen = line.verdict === 'pending' && !line.isUnscored && !line.isIncomplete;
  return { ...line, failedChecks, verdict: failedChecks.length > 0 ? 'wrong' : isOpen ? 'correct' : line.verdict };
}

export const inCaseOrder = (a: CaseResult, b: CaseResult): number =>
  a.row - b.row || a.variant - b.variant || a.repeat - b.repeat;

/** A cell as people read it: a string without its quotes. */
export const cellText = (cell: string | undefined): string => (cell?.startsWith('"') ? JSON.parse(cell) : (cell ?? ''));
