import type { Draft } from '../draft/draft.ts';
import { identityOf } from '../json/identity.ts';
import { readJson } from '../json/parse.ts';
import { childPointer, describePointer, type Path, toPath, valueAt } from '../json/pointer.ts';
import type { Described } from '../schema/described.ts';
import { type CaseResult, gotNoAnswer, isValidResult, isWithheld, variantDrafts } from './batch.ts';
import { type Expectation, isMet, readExpectations } from './expected.ts';
import { answerSchema } from './headers.ts';

export type Column = { pointer: string; path: Path; label: string; isListed: boolean };

/** A result read against the columns. A cell is undefined where the value is missing, and else its JSON text. */
export type Line = {
  result: CaseResult;
  isAnswered: boolean;
  cells: (string | undefined)[];
  /** It has expected values, but a snapshot left out the answer and holds no score for it. */
  isUnscored: boolean;
  checked: Expectation[];
  misses: Expectation[];
};

const MAX_COLUMNS = 60;
const MAX_COLUMN_DEPTH = 3;

/** Reads the results of one batch, each once. */
export class Scorer {
  readonly columns: Column[];
  /** Why some expected values cannot be read. Their columns are not checked. */
  readonly problems: string[];
  private readonly expectations: Expectation[][];
  private readonly lines = new WeakMap<CaseResult, Line>();

  constructor(private readonly draft: Draft) {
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
      line = {
        result,
        isAnswered: answer !== undefined,
        cells,
        isUnscored,
        checked,
        misses: checked.filter(
          (expectation) => result.missed?.includes(expectation.pointer) ?? !isMet(expectation, answer),
        ),
      };
      this.lines.set(result, line);
    }
    return line;
  };
}

/** The model answered, and its answer is invalid or not as expected. */
export const isFailure = ({ result, misses }: Line): boolean =>
  !gotNoAnswer(result) && (!isValidResult(result) || misses.length > 0);

export const inCaseOrder = (a: CaseResult, b: CaseResult): number =>
  a.row - b.row || a.variant - b.variant || a.repeat - b.repeat;

/** A cell as people read it: a string without its quotes. */
export const cellText = (cell: string | undefined): string => (cell?.startsWith('"') ? JSON.parse(cell) : (cell ?? ''));
