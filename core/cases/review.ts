import type { Draft } from '../draft/draft.ts';
import { describePointer, valueAt } from '../json/pointer.ts';
import { equal } from '../json/value.ts';
import { addTo } from '../sources/occurrence.ts';
import { type CaseResult, isValidResult } from './batch.ts';
import type { Line } from './line.ts';
import { type Reviewed, reviewedOf } from './review-answer.ts';
import { reviewRows } from './review-rows.ts';
import { type SourcesOf, unsourcedIn } from './source-figures.ts';

/** Why an answer deserves a closer look. `names` are of values, checks or fields. */
export type Doubt = { kind: 'not-found' | 'check' | 'label' | 'variants' | 'repeats' | 'invalid'; names: string[] };

export type Answered = { result: CaseResult; answer: Reviewed };

/** A case in the queue, by its row in the batch's table. `others` are the answers of its other variants and repeats. */
export type QueuedCase = Answered & { row: number; others: Answered[]; doubts: Doubt[]; notFound: string[] };

export type Queue = {
  cases: QueuedCase[];
  /** Fields in the model's own words, which no two runs would word alike. */
  freeText: string[];
};

/** The mean number of words from which text is prose: if it is plainly no quotation, and in any event. */
const PROSE_WORDS = { unquoted: 3, any: 12 };
const SAMPLE_SIZE = 100;

/** Text of several words that the inputs mostly do not hold. */
function* freeTextFields(draft: Draft, cases: Answered[], sourcesOf: SourcesOf): Generator<void, string[]> {
  const texts = new Map<string, { words: number; isFound: boolean; isUnquoted: boolean }[]>();
  const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
  for (const { result, answer } of cases.slice(0, SAMPLE_SIZE)) {
    const sources = sourcesOf(result);
    const searched = sources?.isSearched ? sources : undefined;
    for (const { field, value, described } of reviewRows(draft, answer, answer)) {
      if (typeof value !== 'string' || value === '' || described.choices || described.text('format')) continue;
      addTo(texts, field, {
        words: [...segmenter.segment(value.slice(0, 500))].filter(({ isWordLike }) => isWordLike).length,
        isFound: searched?.found.has(field) ?? false,
        isUnquoted: searched !== undefined && !searched.notFound.some((value) => value.field === field),
      });
    }
    yield;
  }
  return [...texts].flatMap(([field, values]) => {
    const words = values.reduce((sum, value) => sum + value.words, 0) / values.length;
    const least = values.every(({ isUnquoted }) => isUnquoted) ? PROSE_WORDS.unquoted : PROSE_WORDS.any;
    return words >= least && 2 * values.filter(({ isFound }) => isFound).length < values.length ? [field] : [];
  });
}

function disagreements(draft: Draft, answer: Reviewed, others: Answered[], ignored: string[]): string[] {
  const differing = others.filter((other) => !equal(other.answer, answer));
  if (differing.length === 0) return [];
  const rows = reviewRows(draft, answer, answer).filter(({ kind, path, value, field }) => {
    if (ignored.includes(field)) return false;
    const theirs = differing.map((other) => valueAt(other.answer, path) ?? null);
    if (kind !== 'group') return theirs.some((other) => !equal(other, value ?? null));
    return Array.isArray(value) && theirs.some((other) => !Array.isArray(other) || other.length !== value.length);
  });
  return [...new Set(rows.map(({ field }) => field || 'the tool'))];
}

/** The cases that have an answer, the most doubtful first. `lines` are in case order. It yields where it can be paused. */
export function* reviewQueue(sent: Draft, draft: Draft, lines: Line[], sourcesOf: SourcesOf): Generator<void, Queue> {
  const byRow = new Map<number, (Answered & { line: Line })[]>();
  for (const line of lines) {
    const answer = reviewedOf(sent, line.result);
    if (answer) addTo(byRow, line.result.row, { line, result: line.result, answer });
    yield;
  }
  const groups = [...byRow.values()].map(([first, ...others]) => ({ ...(first as NonNullable<typeof first>), others }));
  const freeText = yield* freeTextFields(draft, groups, sourcesOf);
  const rules = Object.entries(draft.match ?? {});
  const ignored = [...freeText, ...rules.flatMap(([field, rule]) => (rule === 'ignore' ? [field] : []))];
  const cases: QueuedCase[] = [];
  for (const { line, result, answer, others } of groups) {
    const differing = (isRepeat: boolean): string[] =>
      disagreements(
        draft,
        answer,
        others.filter((other) => (other.result.variant === result.variant) === isRepeat),
        ignored,
      );
    const notFound = unsourcedIn(sourcesOf(result), draft.sourcesOff) ?? [];
    const doubts: Doubt[] = [
      { kind: 'invalid', names: isValidResult(result) ? [] : [result.title] },
      { kind: 'not-found', names: notFound.map(describePointer) },
      { kind: 'check', names: line.failedChecks?.map(({ name }) => name) ?? [] },
      { kind: 'label', names: [...new Set(line.misses.map(({ field }) => field))] },
      { kind: 'variants', names: differing(false) },
      { kind: 'repeats', names: differing(true) },
    ];
    cases.push({
      row: result.row,
      result,
      answer,
      others,
      notFound,
      doubts: doubts.filter(({ names }) => names.length > 0),
    });
    yield;
  }
  return { cases: cases.sort((a, b) => b.doubts.length - a.doubts.length), freeText };
}
