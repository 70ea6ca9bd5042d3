import type { Range } from '../json/tree.ts';
import { inAscii } from '../spellings/reading.ts';
import { DateIndex } from './dates.ts';
import { fold, foldedText } from './folded.ts';
import { labelPlaces, withSynonyms } from './labels.ts';
import { findNear } from './near.ts';
import { NumberIndex } from './numbers.ts';
import { isConfirmed, type Occurrence } from './occurrence.ts';
import { findPhrases } from './phrases.ts';
import type { Query } from './query.ts';
import { compareText } from './same-text.ts';

/** `occurrences` are in the text's order: those that confirm a value or, only if there are none, its near misses. */
export type Found = { occurrences: Map<Query, Occurrence[]>; words: Map<string, Range[]> };

/** For a value with no letter or digit, such as `€`. */
function findSigns(text: string, signs: string): Occurrence[] {
  const found: Occurrence[] = [];
  for (
    let start = signs.trim() ? text.indexOf(signs) : -1;
    start >= 0;
    start = text.indexOf(signs, start + signs.length)
  )
    found.push({ start, end: start + signs.length, match: 'reformatted' });
  return found;
}

/** Several spellings can lead to one place. */
function tidy(text: string, written: string, all: Occurrence[]): Occurrence[] {
  const confirmed = all.filter(isConfirmed);
  const kept: Occurrence[] = [];
  for (const occurrence of (confirmed.length > 0 ? confirmed : all).sort(
    (a, b) => a.start - b.start || b.end - a.end,
  )) {
    const { start, end, match } = occurrence;
    if (start < (kept.at(-1)?.end ?? 0)) continue;
    const isExact = match !== 'close' && end - start === written.length && text.startsWith(written, start);
    kept.push({ start, end, match: isExact ? 'exact' : match === 'exact' ? 'reformatted' : match });
  }
  return kept;
}

/** Finds every value, and the words of the fields' names, in a few passes over the text. */
export function searchText(text: string, queries: Query[], words: string[]): Found {
  const folded = fold(text);
  const phraseOf = new Map<string, string>();
  for (const { spellings } of queries) for (const spelling of spellings) phraseOf.set(spelling, foldedText(spelling));
  const phrases = findPhrases(folded, [...phraseOf.values(), ...words.flatMap(withSynonyms)]);
  const ascii = queries.some(({ numbers, dates }) => numbers.length + dates.length > 0) ? inAscii(text) : '';
  const numberIndex = new NumberIndex(queries.some(({ numbers }) => numbers.length > 0) ? ascii : '');
  const dateIndex = new DateIndex(
    ascii,
    new Set(queries.flatMap(({ dates }) => dates.map((date) => date.slice(0, 4)))),
  );

  function findSpelling(spelling: string): Occurrence[] {
    const phrase = phraseOf.get(spelling) as string;
    if (phrase === '') return findSigns(text, spelling);
    return (phrases.get(phrase) as Range[]).map((range) => compareText(spelling, text, range));
  }

  const occurrences = new Map<Query, Occurrence[]>();
  const lost: Query[] = [];
  for (const query of queries) {
    const { written, spellings, numbers, dates, time } = query;
    let all: Occurrence[] = [];
    for (const number of numbers) all = all.concat(numberIndex.find(number, query.leeway));
    for (const date of dates) all = all.concat(dateIndex.find(date, time));
    for (const spelling of spellings) all = all.concat(findSpelling(spelling));
    if (all.length === 0)
      all = [
        ...numbers.flatMap((number) => numberIndex.findNear(number)),
        ...dates.flatMap((date) => dateIndex.findNear(date)),
      ];
    if (all.length === 0 && spellings[0] === written && dates.length === 0) lost.push(query);
    occurrences.set(query, tidy(text, written, all));
  }
  const near = findNear(
    folded,
    lost.map(({ written }) => phraseOf.get(written) as string),
  );
  for (const query of lost) {
    const nearest = near.get(phraseOf.get(query.written) as string);
    if (nearest) occurrences.set(query, [nearest]);
  }
  return { occurrences, words: labelPlaces(words, phrases) };
}
