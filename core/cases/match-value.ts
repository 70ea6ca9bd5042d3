import type { MatchRule } from '../draft/draft.ts';
import { isNumber, isWithin, type JsonNumber } from '../json/numbers.ts';
import { equal, type Json, numberFrom, numberOf } from '../json/value.ts';
import type { Field, Tolerance } from './match-rules.ts';
import { figuresIn, isFewEditsApart, looseText } from './text-match.ts';

const ONE_CENT: Tolerance = { amount: 0.01, isPercent: false };
const NO_TOLERANCE: Tolerance = { amount: 0, isPercent: false };

/** Amounts often travel as strings, so that no digit is lost. */
function asNumber(value: Json): JsonNumber | undefined {
  if (typeof value === 'string') return /^-?\d+(?:\.\d+)?$/.test(value) ? numberFrom(value) : undefined;
  return isNumber(value) ? value : undefined;
}

/** A value with the forms that the rules compare, each worked out once, as pairing compares it with many others. */
export class Comparable {
  readonly text: string | undefined;
  readonly loose: string | undefined;
  readonly figures: string | undefined;
  readonly number: JsonNumber | undefined;
  readonly double: number;

  constructor(
    readonly value: Json,
    fold: (text: string) => string,
  ) {
    this.text = typeof value === 'string' ? fold(value) : undefined;
    this.loose = typeof value === 'string' ? looseText(value) : undefined;
    this.figures = this.loose && figuresIn(this.loose);
    this.number = asNumber(value);
    this.double = numberOf(this.number) ?? Number.NaN;
  }
}

function isClose(expected: Comparable, actual: Comparable, { amount, isPercent }: Tolerance): boolean {
  if (expected.number === undefined || actual.number === undefined) return false;
  const size = Math.abs(expected.double);
  const limit = isPercent ? (size * amount) / 100 : amount;
  const excess = Math.abs(actual.double - expected.double) - limit;
  // Doubles settle all but the borderline.
  if (Math.abs(excess) > (size + limit) * 1e-12) return excess < 0;
  return isWithin(actual.number, expected.number, amount, isPercent);
}

/** Such as "007", whose zeros matter. */
const isCode = ({ text = '' }: Comparable): boolean => /^0\d/.test(text);

export function isMatch(expected: Comparable, actual: Comparable, { manner, isDecimal }: Field): boolean {
  if ((expected.text === undefined) !== (actual.text === undefined))
    return isDecimal && ![expected, actual].some(isCode) && isClose(expected, actual, manner.tolerance ?? NO_TOLERANCE);
  if (manner.tolerance && isClose(expected, actual, manner.tolerance)) return true;
  if (expected.loose === undefined || actual.loose === undefined)
    return typeof expected.value === 'object' ? equal(expected.value, actual.value) : expected.value === actual.value;
  if (expected.text === actual.text) return true;
  if (manner.text === 'exact') return false;
  if (expected.loose === actual.loose) return true;
  return (
    manner.text === 'similar' && expected.figures === actual.figures && isFewEditsApart(expected.loose, actual.loose)
  );
}

const WITHIN_ONE_CENT: MatchRule = { within: ONE_CENT.amount };

/** The rule that would accept a mismatch that is one of spelling or rounding. A typo may be a real mistake. */
export function nearRule(expected: Comparable, actual: Comparable, { manner }: Field): MatchRule | undefined {
  if ((expected.text === undefined) !== (actual.text === undefined)) return undefined;
  if (expected.loose !== undefined && expected.loose === actual.loose) return 'loose';
  const isAmount = !manner.tolerance && Math.abs(expected.double) >= 1;
  return isAmount && isClose(expected, actual, ONE_CENT) ? WITHIN_ONE_CENT : undefined;
}
