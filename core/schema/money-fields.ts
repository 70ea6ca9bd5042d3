import type { Path } from '../json/pointer.ts';
import { type JsonObject, numberOf } from '../json/value.ts';

const setOf = (words: string): Set<string> => new Set(words.split(' '));

/** A name that ends in one of these is money, whatever comes before: `hotel_price`. */
const ALWAYS = setOf(
  'price prices cost costs fee fees subtotal salary wage rent revenue refund deposit surcharge budget preis betrag prix precio importe montant',
);
/** These are money only among words that leave no doubt: `total_due`, but not `total_pages` or `dose_amount`. */
const USUALLY = setOf(
  'amount amounts total totals sum balance net gross due paid payable payment charge charges shipping freight tip debit credit premium income profit netto brutto summe',
);
/** Alone, these are as often a percentage. */
const MAYBE_RATE = setOf('tax taxes vat gst discount mwst');
const QUALIFIERS = setOf(
  'line sub grand unit invoice order transaction claim loan sales opening closing outstanding remaining original final min max monthly annual before after with without incl excl including excluding inc ex to pay of',
);
const GERMAN_COMPOUND = /(?<!k)(?:preis|betrag|kosten)$/;
const CHINESE = /(?:金额|金額|单价|單價|単価|总价|總價|价格|價格|税额|稅額|费用)$/;
const QUANTITY = /^(?:quantity|qty|count|hours|units|menge)$/;
const OTHER_UNIT = /\b(?:percent(?:age)?|cents|pence|minor units?|smallest|thousands|millions|number of|how many)\b/i;

export const wordsOf = (key: string): string[] =>
  key
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\d%]+/gu) ?? [];

function namesMoney(words: string[]): boolean {
  const last = words[words.includes('per') ? words.indexOf('per') - 1 : words.length - 1] ?? '';
  if (words.some((word) => /^(?:num|number|count|percent|pct|cents|%)$/.test(word))) return false;
  if (ALWAYS.has(last) || GERMAN_COMPOUND.test(last) || CHINESE.test(last)) return true;
  const isMoney = (word: string): boolean => ALWAYS.has(word) || USUALLY.has(word);
  return words.some(isMoney) && words.every((word) => isMoney(word) || MAYBE_RATE.has(word) || QUALIFIERS.has(word));
}

const hasField = (owner: JsonObject, test: (word: string) => boolean): boolean =>
  Object.keys(owner).some((key) => wordsOf(key).some(test));

/** Beside a total it is an amount, unless only a percentage explains the other amounts. */
function isAddedAmount(owner: JsonObject, key: string): boolean {
  const value = Math.abs(Number(numberOf(owner[key]) ?? owner[key]));
  const amounts = Object.keys(owner)
    .filter((other) => namesMoney(wordsOf(other)))
    .slice(0, 20)
    .map((other) => Number(numberOf(owner[other]) ?? owner[other]));
  const explains = (gap: (amount: number) => number): boolean =>
    amounts.some((from) => amounts.some((to) => Math.abs(Math.abs(to - from) - gap(from)) < 0.011));
  const isRate = explains((from) => (from * value) / 100) || (value < 1 && explains((from) => from * value));
  return amounts.length > 0 && (explains(() => value) || !isRate);
}

/** Whether the field at the end of `path`, a member of `owner`, is plainly money. In doubt it is not. */
export function isMoneyField(path: Path, owner: JsonObject, description = ''): boolean {
  const [key = '', parent = ''] = path.filter((step) => typeof step === 'string').reverse();
  const words = wordsOf(key);
  const name = words.join(' ');
  if (OTHER_UNIT.test(description) || /\bin %|\(%\)/.test(description)) return false;
  if (name === 'value') return namesMoney(wordsOf(parent)) && !hasField(owner, (word) => word === 'unit');
  if (MAYBE_RATE.has(words.at(-1) ?? '') && words.every((word) => MAYBE_RATE.has(word) || QUALIFIERS.has(word)))
    return typeof path.at(-2) !== 'number' && !/\brate\b/i.test(description) && isAddedAmount(owner, key);
  // Beside a unit or a price, and with no quantity, "amount" is the quantity.
  if (name === 'amount' && !hasField(owner, (word) => QUANTITY.test(word)))
    return !hasField(owner, (word) => word === 'unit' || word === 'price');
  // `weight: { net, gross }`, `pages: { total }`
  if (/^(?:weights?|pages?|pagination|counts?|quantity|hours|scores?)$/.test(wordsOf(parent).at(-1) ?? ''))
    return ALWAYS.has(words.at(-1) ?? '');
  return namesMoney(words);
}
