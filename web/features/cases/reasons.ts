import { isValidResult, isWithheld } from '../../../core/cases/batch.ts';
import { type Line, type Miss, TOOL_FIELD } from '../../../core/cases/line.ts';
import { cellText } from '../../../core/cases/scorer.ts';
import { describePointer, type Mark } from '../../../core/json/pointer.ts';
import { withoutBackticks } from '../../../core/wording.ts';
import { differencesOf, ruleName } from '../scores/near-misses.ts';

/** One reason why a case failed, read in the order of its parts: "total 12 expected 21". */
export type Reason = { place: string; actual?: string; words: string; expected?: string; note?: string };

const MAX_LENGTH = 160;
const CONTEXT = 40;

/** Long values are cut around their first difference, which would otherwise be out of sight. */
export function excerpts(actual: string, expected: string): [actual: string, expected: string] {
  let same = 0;
  while (same < actual.length && actual[same] === expected[same]) same++;
  const start = Math.max(actual.length, expected.length) > MAX_LENGTH ? Math.max(0, same - CONTEXT) : 0;
  const cut = (text: string): string =>
    `${start > 0 ? '…' : ''}${text.slice(start, start + MAX_LENGTH)}${text.length > start + MAX_LENGTH ? '…' : ''}`;
  return [cut(actual), cut(expected)];
}

function reasonOf(
  { kind, field, tool, pointer, cell, actual: json, near }: Miss,
  { result, tools, isAnswered }: Line,
): Reason {
  if (field === TOOL_FIELD) return { place: 'tool', actual: tools?.called, words: 'expected', expected: cell };
  const place = kind === 'tool' ? field : [tool, describePointer(pointer)].filter(Boolean).join('.') || 'value';
  // A string that reads like the expected value, as "12" for 12, keeps its quotes.
  const [actual, expected] = excerpts(cellText(json) === cell || json === '""' ? (json ?? '') : cellText(json), cell);
  if (kind === 'missing') return { place, words: 'missing item', expected };
  if (kind === 'extra')
    return { place, words: /\/\d+$/.test(pointer) ? 'extra item' : 'extra field', expected: actual };
  if (kind === 'tool') return { place, words: 'not called, expected', expected };
  // A snapshot may have left out an answer that was given.
  if (json === undefined && isWithheld(result)) return { place, words: 'expected', expected };
  if (json === undefined) return { place, words: `no ${isAnswered ? 'value' : 'answer'}, expected`, expected };
  return { place, actual, words: 'expected', expected, note: near && `only ${differencesOf([ruleName(near.rule)])}` };
}

/** The first `limit` reasons, with real mistakes before near misses, and how many more there are. */
export function reasonsOf(line: Line, limit: number): { reasons: Reason[]; more: number } {
  const { result, verdict, failedChecks = [] } = line;
  if (verdict !== 'wrong') return { reasons: [], more: 0 };
  const isValid = isValidResult(result);
  // A reply with no answer misses every value, for the one reason.
  const misses = isValid || line.isAnswered ? line.misses : [];
  const weight = ({ field, near }: Miss): number => (field === TOOL_FIELD ? 0 : near ? 2 : 1);
  const reasons: Reason[] = [
    ...(isValid ? [] : [{ place: 'reply', words: withoutBackticks(result.title) }]),
    ...failedChecks.map(({ name, message, error }) => ({
      place: 'check',
      words: error ? 'could not run' : 'failed',
      expected: name,
      note: withoutBackticks(error ?? message ?? ''),
    })),
    ...misses
      .toSorted((a, b) => weight(a) - weight(b))
      .slice(0, limit)
      .map((miss) => reasonOf(miss, line)),
  ].slice(0, limit);
  return { reasons, more: Number(!isValid) + failedChecks.length + misses.length - reasons.length };
}

/** Whether a miss lies in the JSON that the grid's columns show. */
export const isInAnswer = ({ kind, tool }: Miss): boolean => kind !== 'tool' && tool === undefined;

/** The misses as remarks on the answer's values. */
export const missMarks = (misses: Miss[]): Mark[] =>
  misses.filter(isInAnswer).map(({ kind, pointer, cell }) => ({
    pointer,
    message: kind === 'extra' ? 'Not expected.' : `${kind === 'missing' ? 'Missing item' : 'Expected'} \`${cell}\`.`,
  }));
