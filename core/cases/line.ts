import type { MatchRule } from '../draft/draft.ts';
import type { CaseResult } from './batch.ts';

/** The field under which the choice of tool is scored. */
export const TOOL_FIELD = '$tool';

/** The field that is the answer itself. */
export const WHOLE_ANSWER = '$';

/** A scored field within a sentence. */
export const fieldName = (field: string): string =>
  field === TOOL_FIELD ? 'the tool' : field === WHOLE_ANSWER ? 'the answer' : field;

export type FieldRule = { field: string; rule: MatchRule };

/** One place at which an answer is not as expected. */
export type Miss = {
  /** `missing` is an item of a list, and `extra` an item or a member. `tool` is the choice of tool, or an argument of one that was not called. */
  kind: 'wrong' | 'missing' | 'extra' | 'tool';
  /** The header of the table's column. */
  column: string;
  /** Into the answer, or into the input of `tool`. For an item missing from a JSON cell's list, the list. */
  pointer: string;
  /** Set where the place is in a tool's input, and that is not what the grid's columns show. */
  tool?: string;
  /** As a match rule names it: `lines[].note`, or `TOOL.PATH`. */
  field: string;
  /** What was expected here, as people read it. Empty for an extra item. */
  cell: string;
  /** JSON text. Undefined where the answer has nothing, or a snapshot left it out. */
  actual?: string;
  /** Set on a near miss: the rule that would accept it. */
  near?: FieldRule;
};

/** `message` has the figures of a check that is false, and `error` says why one gave neither true nor false. */
export type FailedCheck = { name: string; message?: string; error?: string };

/**
 * `correct`: valid, as expected, and every check true. `unchecked`: valid, with nothing to hold it against.
 * `pending`: nothing wrong so far, but its checks have not run, an expected value cannot be read, or a snapshot holds no score for it.
 */
export type Verdict = 'correct' | 'wrong' | 'unchecked' | 'pending' | 'no-answer';

/** A result, scored and read against the columns. */
export type Line = {
  result: CaseResult;
  verdict: Verdict;
  isAnswered: boolean;
  /** The JSON text that the cells and the checks are about. */
  answer?: string;
  /** JSON text, or undefined where the value is missing. */
  cells: (string | undefined)[];
  /** It has expected values, but a snapshot left out the answer and holds no score for it. */
  isUnscored: boolean;
  /** One of its expected values cannot be read. */
  isIncomplete?: boolean;
  /** The fields that were compared, each once. Those inside lists are among them. */
  checked: string[];
  misses: Miss[];
  /** Undefined where no checks have run. */
  failedChecks?: FailedCheck[];
  /** The tools that it called and those that it should have, as `a > b` or `none`. Only with an `expected.tool`. */
  tools?: { expected: string; called: string };
};
