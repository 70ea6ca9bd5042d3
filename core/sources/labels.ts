import type { Range } from '../json/tree.ts';
import { foldedText } from './folded.ts';

/** What documents call a few common fields, since a schema in English is often used on other languages. */
const SYNONYMS = new Map(
  Object.entries({
    total: 'totale totaal gesamt gesamtbetrag summe endbetrag razem 合计 总计 合計',
    subtotal: 'zwischensumme netto 小计 小計',
    tax: 'vat gst mwst ust tva iva btw 税额',
    date: 'dated datum fecha data 日期',
    jurisdiction: 'law laws governed',
  }).map(([word, others]) => [word, others.split(' ').map(foldedText)]),
);

export const withSynonyms = (word: string): string[] => [word, ...(SYNONYMS.get(word) ?? [])];

/** Where each word of the fields' names stands, itself or as a synonym, in the text's order. */
export function labelPlaces(words: string[], phrases: Map<string, Range[]>): Map<string, Range[]> {
  const placesOf = (word: string): Range[] =>
    SYNONYMS.has(word)
      ? withSynonyms(word)
          .flatMap((each) => phrases.get(each) ?? [])
          .sort((a, b) => a.start - b.start)
      : (phrases.get(word) ?? []);
  return new Map(words.map((word) => [word, placesOf(word)]));
}
