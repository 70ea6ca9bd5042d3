import type { Random } from './random.ts';

/** What is known about the meaning of a value. Words are in lower case and singular. */
export type Topic = {
  name: string[];
  /** From the title and the description. */
  prose: string[];
  /** From the objects around it, nearest first. */
  context: string[];
  /** Fields that share this number speak of one person, place or product, and so agree with each other. */
  subject: number;
  /** Above zero when the usual values are used up in a list that allows no repeats. */
  serial: number;
  random: Random;
};

export function wordsOf(text: string): string[] {
  const spaced = text.slice(0, 160).replace(/([a-z])([A-Z])/g, '$1 $2');
  const words = spaced.toLowerCase().match(/[a-z]+(?:(?<=ipv)\d)?/g) ?? [];
  return words.map((word) => word.replace(/ies$/, 'y').replace(/(?<=ss)es$|(?<=..[^su])s$/, ''));
}

/** A table with several spaced words for each entry. */
export function lexicon<Entry>(entries: Record<string, Entry>): Map<string, Entry> {
  return new Map(Object.entries(entries).flatMap(([words, entry]) => words.split(' ').map((word) => [word, entry])));
}

/** Each pair of neighbours, joined, comes ahead of its words: "zip code" says more than "code". */
export function terms(words: string[], lastFirst: boolean): string[] {
  if (!lastFirst) return words.flatMap((word, at) => [word + (words[at + 1] ?? ''), word]);
  return words.flatMap((word, at) => [word, (words[at - 1] ?? '') + word]).reverse();
}

/** The last word of a name says the most (`customer_email`), and the first of a description. */
export function lookUp<Entry>(table: Map<string, Entry>, name: string[], ...others: string[][]): Entry | undefined {
  for (const [rank, words] of [name, ...others].entries()) {
    const term = terms(words, rank === 0).find((candidate) => table.has(candidate));
    if (term) return table.get(term);
  }
  return undefined;
}

const TELLING_KEYS = lexicon({
  'price sku quantity stock': 'product',
  'industry founded headquarter ticker': 'company',
  'ingredient cuisine serving': 'recipe',
  'population latitude': 'city',
  'venue agenda attendee participant': 'event',
  'email phone age': 'person',
});

/** What an object describes, judged by its keys: a `name` beside a `price` is a product's. */
export function kindsShownBy(keys: string[]): string[] {
  return keys.slice(0, 30).flatMap((key) => TELLING_KEYS.get(wordsOf(key).at(-1) ?? '') ?? []);
}
