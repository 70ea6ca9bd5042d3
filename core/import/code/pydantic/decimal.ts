import { type JsonObject, numberOf } from '../../../json/value.ts';

/** A number's digits, without zeros at either end. */
type Digits = { isNegative: boolean; whole: string; fraction: string };

export type Sizes = { digits?: number; places?: number };

/** The pattern that Pydantic gives the text form of any `Decimal`. */
const START = '^(?!^[-+.]*$)';
const BODY = '[+-]?0*\\d*\\.?\\d*$';

function digitsOf(value: number): Digits {
  const [mantissa = '', exponent] = Math.abs(value).toExponential().split('e');
  const point = Number(exponent) + 1;
  const all = '0'.repeat(Math.max(-point, 0)) + mantissa.replace('.', '').padEnd(point, '0');
  const cut = Math.max(point, 0);
  return { isNegative: value < 0, whole: all.slice(0, cut).replace(/^0+/, ''), fraction: all.slice(cut) };
}

const anyDigits = (count: number): string => (count > 0 ? `\\d{${count}}` : '');

/** For each digit, the numbers that first differ there and are larger. */
const largerAt = (digits: string, rest: (index: number) => string): string[] =>
  [...digits].flatMap((digit, index) =>
    digit === '9' ? [] : `${digits.slice(0, index)}[${Number(digit) + 1}-9]${rest(index)}`,
  );

/** Matches the start of each number without a sign that is larger than this one, or also equal to it. */
function beyond({ whole, fraction }: Digits, orEqual: boolean): string {
  const ways = [
    `[1-9]${anyDigits(whole.length)}`,
    ...largerAt(whole, (index) => anyDigits(whole.length - index - 1)),
    ...largerAt(fraction, () => '').map((digits) => `${whole}\\.${digits}`),
    orEqual ? `${whole}${fraction && `\\.${fraction}`}` : `${whole}\\.${fraction}\\d*[1-9]`,
  ];
  return `0*(?:${ways.join('|')})`;
}

function boundPattern(bound: number, isUpper: boolean, isExclusive: boolean): string {
  const digits = digitsOf(bound);
  // Zero has both signs, so it is compared on the side where it need not be told from its neighbours.
  const isNegative = bound === 0 ? isUpper === isExclusive : digits.isNegative;
  const demandsMore = isUpper === isNegative;
  return `(?${demandsMore ? '=' : '!'}${isNegative ? '-' : '\\+?'}${beyond(digits, demandsMore !== isExclusive)})`;
}

const BOUNDS = [
  ['minimum', 'at least', false, false],
  ['exclusiveMinimum', 'above', false, true],
  ['maximum', 'at most', true, false],
  ['exclusiveMaximum', 'below', true, true],
] as const;

function textForm(number: JsonObject, { digits, places }: Sizes, stepPlaces: number | undefined): JsonObject {
  const limits = BOUNDS.flatMap(([keyword, words, isUpper, isExclusive]): [string, string][] => {
    const bound = numberOf(number[keyword]);
    return bound === undefined ? [] : [[`${words} ${bound}`, boundPattern(bound, isUpper, isExclusive)]];
  });
  const most = Math.min(places ?? Infinity, stepPlaces ?? Infinity);
  if (most < Infinity) limits.push([`up to ${most} decimal places`, `(?![^.]*\\.\\d{${most}}0*[1-9])`]);
  if (digits !== undefined && places !== undefined) {
    const whole = Math.max(digits - places, 0);
    limits.push([`up to ${whole} digits before the point`, `(?![+-]?0*[1-9]${anyDigits(whole)})`]);
  } else if (digits !== undefined) {
    limits.push([
      `up to ${digits} digits`,
      `(?=[+-]?0*(?:\\d{0,${digits}}|(?=.*\\.)[\\d.]{1,${digits + 1}}0*)$)(?![+-]?0*[1-9]\\d{${digits}})`,
    ]);
  }
  const pattern = START + limits.map(([, lookahead]) => lookahead).join('') + BODY;
  const description = `A decimal number as text: ${limits.map(([words]) => words).join(', ')}.`;
  return { type: 'string', pattern, ...(limits.length > 0 && { description }) };
}

const powerOfTen = (exponent: number): number => Number(`1e${exponent}`);

function numberForm(given: JsonObject, { digits, places }: Sizes): JsonObject {
  const number = { ...given };
  const step = numberOf(given.multipleOf);
  const mostPlaces = places ?? digits;
  if (mostPlaces === undefined) return number;
  if (step === undefined) number.multipleOf = powerOfTen(-mostPlaces);
  else if (digitsOf(step).fraction.length > mostPlaces) number.allOf = [{ multipleOf: powerOfTen(-mostPlaces) }];
  if (digits === undefined) return number;
  const top = powerOfTen(Math.max(digits - (places ?? 0), 0));
  if ((numberOf(given.maximum ?? given.exclusiveMaximum) ?? top) >= top) number.exclusiveMaximum = top;
  if ((numberOf(given.minimum ?? given.exclusiveMinimum) ?? -top) <= -top) number.exclusiveMinimum = -top;
  if (places !== undefined) return number;
  // Each digit before the point leaves one fewer after it.
  const tooLong = Array.from({ length: digits }, (_, whole) => ({
    not: {
      anyOf: [
        { multipleOf: powerOfTen(whole + 1 - digits) },
        { exclusiveMinimum: -powerOfTen(whole), exclusiveMaximum: powerOfTen(whole) },
      ],
    },
  }));
  return { ...number, not: { anyOf: tooLong } };
}

/**
 * Pydantic's own schema puts bounds only on the number and sizes only on the text, though it holds both forms to all
 * of them. Here each form has every limit. No pattern expresses a step such as 0.25, so that leaves only the number.
 */
export function decimalSchema(number: JsonObject, sizes: Sizes): JsonObject {
  const step = numberOf(number.multipleOf);
  const stepPlaces = step === undefined ? undefined : digitsOf(step).fraction.length;
  if (stepPlaces !== undefined && step !== powerOfTen(-stepPlaces)) return numberForm(number, sizes);
  return { anyOf: [numberForm(number, sizes), textForm(number, sizes, stepPlaces)] };
}
