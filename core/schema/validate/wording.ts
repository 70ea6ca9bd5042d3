import { brief } from '../../json/stringify.ts';
import { isObject, isScalar } from '../../json/value.ts';
import { pluralize } from '../../wording.ts';

export const TYPE_NAMES = new Map([
  ['null', 'null'],
  ['boolean', 'true or false'],
  ['integer', 'an integer'],
  ['number', 'a number'],
  ['string', 'a string'],
  ['array', 'an array'],
  ['object', 'an object'],
]);

/** Something that a value may be: a kind, in words, or one of a list of members. */
export type Option = string | readonly unknown[];

const LISTED = 10;

export function show(value: unknown): string {
  if (typeof value === 'string') return brief(value.slice(0, 100));
  if (value === undefined || (typeof value === 'number' && !Number.isFinite(value))) return String(value);
  if (typeof value === 'bigint') return `${value}n`;
  return isScalar(value) ? brief(value) : isObject(value) ? 'an object' : 'an array';
}

/** Listing a constant object costs its size, so the words are kept for the next value that misses it. */
const memberWords = new WeakMap<readonly unknown[], string[]>();

function wordsFor(option: Option): string[] {
  if (typeof option === 'string') return [option];
  const words = memberWords.get(option) ?? option.slice(0, LISTED).map((member) => brief(member));
  memberWords.set(option, words);
  return words;
}

export function listOptions(options: readonly Option[]): string {
  const known = [...new Set(options.flatMap(wordsFor))];
  const words = known.slice(0, LISTED);
  let unlisted = known.length - words.length;
  for (const option of options) if (typeof option !== 'string') unlisted += Math.max(option.length - LISTED, 0);
  if (unlisted > 0) words.push(pluralize(unlisted, 'other value'));
  const last = words.pop() ?? 'a member of an empty list';
  return words.length > 0 ? `${words.join(', ')} or ${last}` : last;
}
