import { RawJson } from './value.ts';

export type JsonNumber = number | RawJson;
/** `sign * digits * 10^exponent`, with no zero at either end of the digits. */
type Decimal = { sign: number; digits: string; exponent: number };

export const isNumber = (value: unknown): value is JsonNumber => Number.isFinite(value) || value instanceof RawJson;
const numberText = (value: JsonNumber): string => (typeof value === 'number' ? String(value) : value.text);

function toDecimal(value: JsonNumber): Decimal {
  const [mantissa = '', power = '0'] = numberText(value).split(/e/i);
  const [whole = '', fraction = ''] = mantissa.split('.');
  const all = (whole + fraction).replace(/^-?0*/, '');
  let end = all.length;
  while (all[end - 1] === '0') end--;
  if (end === 0) return { sign: 0, digits: '', exponent: 0 };
  const exponent = Number(power) - fraction.length + all.length - end;
  return { sign: whole.startsWith('-') ? -1 : 1, digits: all.slice(0, end), exponent };
}

/** Negative, zero or positive, as `a` is below, equal to or above `b`. */
export function compareNumbers(a: JsonNumber, b: JsonNumber): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  const x = toDecimal(a);
  const y = toDecimal(b);
  if (x.sign !== y.sign) return x.sign - y.sign;
  const magnitude = x.digits.length + x.exponent - (y.digits.length + y.exponent);
  return x.sign * (magnitude || (x.digits === y.digits ? 0 : x.digits < y.digits ? -1 : 1));
}

export function isInteger(value: unknown): boolean {
  return Number.isInteger(value) || (value instanceof RawJson && toDecimal(value).exponent >= 0);
}

/** Works on the decimal digits, because in doubles 0.3 is no multiple of 0.1. */
export function isMultipleOf(value: JsonNumber, divisor: JsonNumber): boolean {
  if (Number.isSafeInteger(value) && Number.isSafeInteger(divisor)) return Number(value) % Number(divisor) === 0;
  const x = toDecimal(value);
  const y = toDecimal(divisor);
  if (x.sign === 0) return true;
  if (x.exponent < y.exponent) return false;
  // Once the zeros cover every factor of 2 and 5 that the divisor can hold, more of them change nothing.
  const zeros = Math.min(x.exponent - y.exponent, 4 * y.digits.length);
  return BigInt(x.digits + '0'.repeat(zeros)) % BigInt(y.digits) === 0n;
}

/** One spelling for each number: that of the double, where a double holds it exactly. */
export function canonicalNumber(value: RawJson): string {
  const double = Number(value.text);
  if (Number.isFinite(double) && compareNumbers(double, value) === 0) return String(double);
  const { sign, digits, exponent } = toDecimal(value);
  return `${sign < 0 ? '-' : ''}${digits}E${exponent}`;
}

/** Beyond the range of a double, lining up the digits could take any amount of memory. */
const MAX_EXPONENT = 400;

/** Whether `value` is at most `tolerance` from `target`, or that many percent of it. In doubles, 1.01 is over 0.01 from 1. */
export function isWithin(value: JsonNumber, target: JsonNumber, tolerance: JsonNumber, isPercent = false): boolean {
  const decimals = [value, target, tolerance].map(toDecimal);
  if (decimals.some(({ exponent }) => Math.abs(exponent) > MAX_EXPONENT)) return compareNumbers(value, target) === 0;
  const unit = Math.min(0, ...decimals.map(({ exponent }) => exponent));
  const [x = 0n, y = 0n, limit = 0n] = decimals.map(
    ({ sign, digits, exponent }) => BigInt(sign) * BigInt(digits + '0'.repeat(exponent - unit)),
  );
  const distance = x > y ? x - y : y - x;
  return isPercent ? distance * 100n * 10n ** BigInt(-unit) <= limit * (y < 0n ? -y : y) : distance <= limit;
}
