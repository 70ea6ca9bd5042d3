import { addTo } from './occurrence.ts';
import type { Field, Leaf } from './values.ts';

/** Why a value need not stand in the input: it is one of the schema's options, the model's own words, or worked out. */
export type Derivation = 'choice' | 'free-text' | 'computed';

const QUOTED = /\b(?:verbatim|quot(?:e|ed|ation)|exactly as|as (?:written|printed|stated))\b/i;
const FREE_TEXT_NAME =
  /^(?:summary|summaries|reason(?:s|ing)?|explanation|rationale|justification|analysis|assessment|reply|translation|suggestions?|recommendations?|sentiment|category|classification|topics?|tags?|intent|tone|language)$/;
const FREE_TEXT_NOTE =
  /\b(?:summar(?:y|i[sz]e)|explain|explanation|paraphrase|translat\w+|own words|classif\w+|suggest\w*|why|(?:one|a|two|few|short) sentences?)\b|^(?:write|draft|describe)\b|总结|摘要|理由/i;
const COMPUTED_NAME = /^(?:confidence|probability|likelihood|score|count|index|average|sum)$/;
const COMPUTED_NOTE =
  /\b(?:sum of|calculat\w+|comput(?:e|ed)|convert\w*|estimat(?:e|ed)|(?:from|between) [01] (?:to|and) \d+)\b/i;

/** Units that a field may be named for, with how a text writes them. */
const UNITS: [name: RegExp, inText: RegExp][] = [
  [/^(?:kg|kilograms?)$/, /\d ?(?:kg|kilo)/i],
  [/^(?:grams?)$/, /\d ?(?:g\b|gram)/i],
  [/^(?:lbs?|pounds?)$/, /\d ?(?:lb|pound)/i],
  [/^(?:km|kilomet(?:er|re)s?)$/, /\d ?(?:km|kilomet)/i],
  [/^(?:cm|centimet(?:er|re)s?)$/, /\d ?(?:cm|centimet)/i],
  [/^(?:mm|millimet(?:er|re)s?)$/, /\d ?(?:mm|millimet)/i],
  [/^(?:met(?:er|re)s?)$/, /\d ?(?:m\b|met(?:er|re))/i],
  [/^celsius$/, /°\s?C|celsius/i],
  [/^cents$/, /\d ?(?:cents|¢)/i],
  ...['second', 'minute', 'hour', 'day', 'week', 'month', 'year'].map((unit): [RegExp, RegExp] => [
    new RegExp(`^${unit}s$`),
    new RegExp(String.raw`[\w)][ -]${unit}s?\b`, 'i'),
  ]),
];

function derivationOfField({ words, described }: Field, isNumber: boolean, text: string): Derivation | undefined {
  if (described.isListed || described.isConstant) return 'choice';
  const note = described.text('description') ?? '';
  if (QUOTED.test(note)) return undefined;
  const name = words.at(-1) ?? '';
  if (!isNumber) return FREE_TEXT_NAME.test(name) || FREE_TEXT_NOTE.test(note) ? 'free-text' : undefined;
  const named = [name, /\bin ([a-z]+)/i.exec(note)?.[1]?.toLowerCase() ?? ''];
  // A quantity in a unit that the text never uses can only have been converted.
  const unit = UNITS.find(([pattern]) => named.some((word) => pattern.test(word)));
  return COMPUTED_NAME.test(name) || COMPUTED_NOTE.test(note) || (unit && !unit[1].test(text)) ? 'computed' : undefined;
}

const MAX_TERMS = 12;
const cents = (amount: number): number => Math.round(amount * 100);

/** Says which of the values that a text does not confirm are plainly no quotations. */
export function deriver(
  leaves: Leaf[],
  isFound: (leaf: Leaf) => boolean,
  text: string,
): (leaf: Leaf) => Derivation | undefined {
  const byField = [new Map<Field, Derivation | undefined>(), new Map<Field, Derivation | undefined>()];
  const amountOf = (leaf: Leaf): number => Number(leaf.query.written);
  let sums: Set<number> | undefined;

  /** Of each column of numbers that were all found. */
  function columnSums(): Set<number> {
    const columns = new Map<Field, Leaf[]>();
    for (const leaf of leaves) if (leaf.isNumber) addTo(columns, leaf.field, leaf);
    const whole = [...columns.values()].filter((column) => column.length > 1 && column.every(isFound));
    return new Set(whole.map((column) => cents(column.reduce((sum, leaf) => sum + amountOf(leaf), 0))));
  }

  function isWorkedOut(leaf: Leaf): boolean {
    const amount = cents(amountOf(leaf));
    sums ??= columnSums();
    if (!/total|sum|amount|gross/.test(leaf.field.words.join())) return false;
    const terms = leaf.group.leaves
      .slice(0, MAX_TERMS)
      .filter((other) => other.isNumber && isFound(other))
      .map(amountOf);
    return (
      sums.has(amount) ||
      terms.some(
        (a, index) =>
          sums?.has(amount - cents(a)) ||
          terms.slice(index + 1).some((b) => cents(a * b) === amount || cents(a + b) === amount),
      )
    );
  }

  return (leaf) => {
    const known = byField[Number(leaf.isNumber)] as Map<Field, Derivation | undefined>;
    if (!known.has(leaf.field)) known.set(leaf.field, derivationOfField(leaf.field, leaf.isNumber, text));
    return known.get(leaf.field) ?? (leaf.isNumber && isWorkedOut(leaf) ? 'computed' : undefined);
  };
}
