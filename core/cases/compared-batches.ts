import type { Draft } from '../draft/draft.ts';
import { readJson } from '../json/parse.ts';
import { describePointer } from '../json/pointer.ts';
import { type CaseResult, isValidResult } from './batch.ts';
import { type Attempt, type Comparison, compareCases, valueChanges } from './comparison.ts';
import type { Line, Verdict } from './line.ts';
import { matchRows } from './relabel.ts';
import { callsOf, describeTools } from './score-case.ts';

/** A case that has not been run yet has no line. */
export type LineAttempt = Attempt & { row: number; line?: Line };

const VERDICTS: Record<Verdict, Attempt['verdict']> = {
  correct: 'correct',
  wrong: 'wrong',
  unchecked: 'unlabelled',
  pending: 'unanswered',
  'no-answer': 'unanswered',
};

/** One variant of a scored batch. */
export type ScoredSide = { draft: Draft; lines: Line[]; variant: number };

/** Every row has an attempt, so that one that is still to run does not read as removed. */
export function attemptsOfRow(key: string, row: number, lines: Line[] = []): LineAttempt[] {
  if (lines.length === 0) return [{ key, row, verdict: 'unanswered' }];
  return lines.map((line) => ({
    key,
    row,
    line,
    verdict: VERDICTS[line.verdict],
    isValid: isValidResult(line.result),
  }));
}

export function attemptsOf({ lines, variant }: ScoredSide, keys: string[]): LineAttempt[] {
  const byRow = keys.map((): Line[] => []);
  for (const line of lines) if (line.result.variant === variant) byRow[line.result.row]?.push(line);
  return keys.flatMap((key, row) => attemptsOfRow(key, row, byRow[row]));
}

export function compareBatches(before: ScoredSide, after: ScoredSide): Comparison<LineAttempt> {
  const earlierKeys = matchRows(before.draft, after.draft).map((match, row) => String(match ?? `removed ${row}`));
  const laterKeys = Array.from({ length: after.draft.cases?.rows.length ?? 1 }, (_, row) => String(row));
  return compareCases(attemptsOf(before, earlierKeys), attemptsOf(after, laterKeys));
}

/** The sides are JSON text, or undefined where the value is absent. */
export type AnswerChange = { place: string; before?: string; after?: string };

function jsonChanges(prefix: string, before: string | undefined, after: string | undefined): AnswerChange[] {
  if (before === after) return [];
  return valueChanges(readJson(before ?? ''), readJson(after ?? '')).map(({ pointer, ...sides }) => ({
    place: [prefix, describePointer(pointer)].filter(Boolean).join('.') || 'answer',
    ...sides,
  }));
}

function textChange(place: string, before: string | undefined, after: string | undefined): AnswerChange[] {
  return before === after ? [] : [{ place, before: JSON.stringify(before), after: JSON.stringify(after) }];
}

/** What differs between two answers to a case: how it ended, the tools called, their arguments, and the answer itself. */
export function answerChanges(before: CaseResult, after: CaseResult): AnswerChange[] {
  const [earlierCalls, laterCalls] = [callsOf(before), callsOf(after)];
  const ending = (result: CaseResult): string => (isValidResult(result) ? 'Valid' : result.title);
  const sequence = (calls: { name: string }[]): string => describeTools(calls.map(({ name }) => name));
  const output = ({ tool, json }: CaseResult): string | undefined => (tool ? undefined : json);
  return [
    ...textChange('result', ending(before), ending(after)),
    ...textChange('tool calls', sequence(earlierCalls), sequence(laterCalls)),
    ...laterCalls.flatMap(({ name, json }, index) =>
      earlierCalls[index]?.name === name ? jsonChanges(name, earlierCalls[index].json, json) : [],
    ),
    ...jsonChanges('', output(before), output(after)),
    ...textChange('text', before.text, after.text),
  ];
}
