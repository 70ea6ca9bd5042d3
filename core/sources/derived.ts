import { addTo } from './occurrence.ts';
import type { Field, Leaf } from './values.ts';

/** Why a value need not stand in the input: it is one of the schema's options, the model's own words, or worked out. */
export type Derivation = 'choice' | 'free-text' | 'computed';

const QUOTED = /\b(?:verbatim|quot(?:e|ed|ation)|exactly as|as (?:written|printed|stated))\b/i;
const FREE_TEXT_NAME =
  /^(?:summary|summaries|reason(?:s|ing)?|explanation|rationale|justification|analysis|assessment|reply|translation|suggestions?|recommendations?|sentiment|category|classification|topics?|tags?|intent|tone|language|priority|urgency|severity|type|steps|actions?|points|takeaways)$/;
const FREE_TEXT_NOTE =
  /\b(?:summar(?:y|i[sz]e)|explain|explanation|paraphrase|translat\w+|own words|classif\w+|suggest\w*|why|(?:one|a|two|few|short) sentences?)\b|^(?:write|draft|describe)\b|总结|摘要|理由/i;
const COMPUTED_NAME = /^(?:confidence|probability|likelihood|score|count|index|average|sum|priority|urgency|severity)$/;
const COMPUTED_NOTE =
  /\b(?:sum of|calculat\w+|comput(?:e|ed)|convert\w*|estimat(?:e|ed)|(?:from|between) [01] (?:to|and) \d+)\b/i;

const PLACEHOLDER =
  /^\s*(?:n\/?a|none|null|unknown|not (?:given|stated|specified|provided|available|applicable|found)|-+)\s*$/i;

/** Units of each kind of quantity, as a field is named for them and as a text writes them. */
const UNITS = [
  ['kg|kilo(?:gram)?s?', 'g|grams?', 'lbs?|pounds?', 'oz|ounces?', 'ton(?:ne)?s?'],
  [
    'km|kilomet(?:er|re)s?',
    'm|met(?:er|re)s?',
    'cm|centimet(?:er|re)s?',
    'mm|millimet(?:er|re)s?',
    'miles?',
    'ft|feet',
    'inch(?:es)?',
  ],
  ['seconds?', 'min(?:ute)?s?', 'hours?', 'days?', 'weeks?', 'months?', 'years?'],
  ['celsius|° ?C', 'fahrenheit|° ?F'],
];

/** Whether the text has this kind of quantity only in other units than the field's. */
function isConverted(names: string[], text: string): boolean {
  const isUsed = (unit: string): boolean =>
    new RegExp(`(?:\\d ?|[a-z)][ -](?=[a-z]{4}))(?:${unit})\\b`, 'i').test(text);
  if (names.includes('cents')) return !isUsed('cents');
  return UNITS.some((units) => {
    const own = units.find((unit) => names.some((name) => new RegExp(`^(?:${unit})$`).test(name)));
    return own !== undefined && !isUsed(own) && units.some(isUsed);
  });
}

function derivationOfField(
  { words, described }: Field,
  isNumber: boolean,
  isNamed: boolean,
  text: string,
): Derivation | undefined {
  if (described.isListed || described.isConstant) return 'choice';
  const note = described.text('description') ?? '';
  if (QUOTED.test(note)) return undefined;
  const name = words.at(-1) ?? '';
  if (!isNumber)
    return FREE_TEXT_NAME.test(name) || words[0] === 'action' || FREE_TEXT_NOTE.test(note) ? 'free-text' : undefined;
  const unitNames = [name, /\bin ([a-z]+)/i.exec(note)?.[1]?.toLowerCase() ?? ''];
  return (COMPUTED_NAME.test(name) && !isNamed) || COMPUTED_NOTE.test(note) || isConverted(unitNames, text)
    ? 'computed'
    : undefined;
}

const MAX_TERMS = 12;
const cents = (amount: number): number => Math.round(amount * 100);

/**
 * Says which of the values that a text does not confirm are plainly no quotations. `labels` are the places of the
 * fields' words: a text that names a field is expected to state its number too.
 */
export function deriver(
  leaves: Leaf[],
  isFound: (leaf: Leaf) => boolean,
  text: string,
  labels: ReadonlyMap<string, unknown[]>,
): (leaf: Leaf) => Derivation | undefined {
  const byField = [new Map<Field, Derivation | undefined>(), new Map<Field, Derivation | undefined>()];
  const amountOf = (leaf: Leaf): number => Number(leaf.query.written);
  const isNamed = ({ words }: Field): boolean => words.every((word) => labels.get(word)?.length);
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
    if (!known.has(leaf.field))
      known.set(leaf.field, derivationOfField(leaf.field, leaf.isNumber, isNamed(leaf.field), text));
    if (PLACEHOLDER.test(leaf.query.written)) return 'choice';
    return (
      known.get(leaf.field) ?? (leaf.isNumber && !isNamed(leaf.field) && isWorkedOut(leaf) ? 'computed' : undefined)
    );
  };
}
