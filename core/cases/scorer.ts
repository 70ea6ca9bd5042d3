import type { Draft } from '../draft/draft.ts';
import { identityOf } from '../json/identity.ts';
import { readJson } from '../json/parse.ts';
import { childPointer, describePointer, fieldOf, type Path, toPath, valueAt } from '../json/pointer.ts';
import type { Described } from '../schema/described.ts';
import { type CaseResult, gotNoAnswer, isValidResult, isWithheld, variantDrafts } from './batch.ts';
import { type Expectation, isMet, readExpectations } from './expected.ts';
import { answerSchema } from './headers.ts';
import type { FailedCheck, Line } from './line.ts';

export type Column = { pointer: string; path: Path; label: string; isListed: boolean };

export type { Line };

const MAX_COLUMNS = 60;
const MAX_COLUMN_DEPTH = 3;

/** Reads the results of one batch, each once. */
export class Scorer {
  readonly columns: Column[];
  /** Why some expected values cannot be read. Their columns are not checked. */
  readonly problems: string[];
  private readonly expectations: Expectation[][];
  private readonly lines = new WeakMap<CaseResult, Line>();

  /** `draft` has the rules, checks and expected values that apply. */
  readonly draft: Draft;
  /** The keys of `match` that name no field. */
  readonly unusedRules: string[] = [];

  constructor(sent: Draft, present?: Draft) {
    const draft = present ? { ...sent, match: present.match, checks: present.checks } : sent;
    this.draft = draft;
    const { byCase, problems } = readExpectations(draft);
    this.expectations = byCase;
    this.problems = problems;
    const listed = new Map<string, boolean>();
    const visit = (described: Described, pointer: string, depth: number): void => {
      const keys = depth < MAX_COLUMN_DEPTH && listed.size < MAX_COLUMNS ? described.keys : [];
      if (keys.length === 0) listed.set(pointer, described.isListed || described.types.includes('boolean'));
      for (const key of keys) visit(described.member(key).described, childPointer(pointer, key), depth + 1);
    };
    for (const variant of variantDrafts(draft)) visit(answerSchema(variant), '', 0);
    const shown = new Map([...listed].slice(0, MAX_COLUMNS));
    for (const { pointer } of this.expectations.flat()) if (!shown.has(pointer)) shown.set(pointer, false);
    this.columns = [...shown].map(([pointer, isListed]) => ({
      pointer,
      path: toPath(pointer),
      label: describePointer(pointer) || 'value',
      isListed,
    }));
  }

  readonly lineOf = (result: CaseResult): Line => {
    let line = this.lines.get(result);
    if (!line) {
      // The columns are the output's, so a turn that calls a tool in its place has given none of them.
      const isCallInstead = this.draft.output.enabled && result.stopReason === 'tool_use';
      const answer = result.json === undefined || isCallInstead ? undefined : readJson(result.json);
      const expected = this.expectations[result.row] ?? [];
      const isUnscored = expected.length > 0 && isWithheld(result) && !result.missed;
      const checked = gotNoAnswer(result) || isUnscored ? [] : expected;
      const cells = this.columns
        .map(({ path }) => valueAt(answer, path))
        .map((value) => (value === undefined ? undefined : identityOf(value)));
      const misses = checked
        .filter((expectation) => result.missed?.includes(expectation.pointer) ?? !isMet(expectation, answer))
        .map(({ column, pointer, cell, path }) => ({
          kind: 'wrong' as const,
          column,
          pointer,
          cell,
          field: fieldOf(pointer),
          actual: result.missed ? undefined : identityOf(valueAt(answer, path) ?? null),
        }));
      const isWrong = !isValidResult(result) || misses.length > 0;
      line = {
        result,
        verdict: gotNoAnswer(result) ? 'no-answer' : isWrong ? 'wrong' : checked.length > 0 ? 'correct' : 'unchecked',
        isAnswered: answer !== undefined,
        cells,
        isUnscored,
        checked: [...new Set(checked.map(({ pointer }) => fieldOf(pointer)))],
        misses,
      };
      this.lines.set(result, line);
    }
    return line;
  };
}

/** The model answered, and its answer is invalid or not as expected. */
export const isFailure = ({ verdict }: Line): boolean => verdict === 'wrong';

/** A line once its checks have run. */
export function withChecks(line: Line, failedChecks: FailedCheck[]): Line {
  const isOpen = line.verdict === 'pending' && !line.isUnscored;
  return { ...line, failedChecks, verdict: failedChecks.length > 0 ? 'wrong' : isOpen ? 'correct' : line.verdict };
}

export const inCaseOrder = (a: CaseResult, b: CaseResult): number =>
  a.row - b.row || a.variant - b.variant || a.repeat - b.repeat;

/** A cell as people read it: a string without its quotes. */
export const cellText = (cell: string | undefined): string => (cell?.startsWith('"') ? JSON.parse(cell) : (cell ?? ''));
