import { answerSchema } from '../cases/headers.ts';
import type { Draft } from '../draft/draft.ts';

export const DEFAULT_NOUN = 'cases';

/** Things that a model is given to read. Any other title, such as "Extraction result", may not name the input. */
const INPUTS =
  `abstract agreement application article bill booking claim comment complaint contract conversation document
  email enquiry form incident inquiry invoice lease letter listing message order payslip policy prescription question
  quote receipt recipe report request resume review statement ticket transaction transcript`.split(/\s+/);

/** What follows one of these is not the title's subject, as in "Invoices with orders". */
const QUALIFIER = /^(?:and|by|for|in|into|of|on|or|to|with|without)$/;

const plural = (word: string): string =>
  /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : /(?:s|x|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;

const wordsOf = (title: string): string[] =>
  title
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

function nounIn(title: string, known: string[]): string | undefined {
  const all = wordsOf(title);
  // In "Orders from emails", the emails are the cases.
  const words = all.slice(all.lastIndexOf('from') + 1);
  const end = words.findIndex((word) => QUALIFIER.test(word));
  const subject = end < 0 ? words : words.slice(0, end);
  const plurals = known.map(plural);
  // Of "Invoice review", only the first word is sure to be a thing and not an activity.
  const singular = subject.find((word) => known.includes(word));
  return subject.findLast((word) => plurals.includes(word)) ?? (singular && plural(singular));
}

/** What a draft's titles call its cases, in the plural. */
export function derivedNoun(draft: Draft): string {
  const schemaTitle = answerSchema(draft).text('title') ?? '';
  // A draft "Waybills" with a schema "Waybill" vouches for a word that the list lacks.
  const own = wordsOf(schemaTitle).filter((word) => wordsOf(draft.title).includes(plural(word)));
  return nounIn(draft.title, [...INPUTS, ...own]) ?? nounIn(schemaTitle, INPUTS) ?? DEFAULT_NOUN;
}
