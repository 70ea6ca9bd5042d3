import type { Range } from '../json/tree.ts';
import { CHINESE_DIGIT, CHINESE_UNIT, chineseNumber } from '../spellings/chinese.ts';
import { type Amount, readAmounts } from './amounts.ts';
import { addTo, type Occurrence } from './occurrence.ts';
import type { Leeway } from './query.ts';

/** Digits with their separators: in groups of three with spaces, or with anything else. */
const NUMBER = /\d{1,3}(?:[ \u00a0\u202f\u2009]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,'’]\d+)*/g;

const CHINESE_NUMBER = new RegExp(
  String.raw`(?:\d[\d.]{0,15}|${CHINESE_DIGIT}|${CHINESE_UNIT}){1,24}(?:[元圆](?:${CHINESE_DIGIT}{1,2}[角分]){1,2})?`,
  'g',
);
const HAS_CHINESE_UNIT = new RegExp(CHINESE_UNIT);
/** Two decimals, as money has them. A section's number or a date would mislead. */
const DECIMAL_MARK = /^(?:\d+|\d{1,3}(?:\D\d{3})+)([.,])\d\d$/;

/** `2 450.00` may be two columns of a table, and `2,450` two cells of a CSV row or a JSON list. */
function piecesOf(ascii: string, written: string, start: number): RegExp | undefined {
  const hasComma = written.includes(',');
  const after = (): string => ascii.slice(start + written.length, start + written.length + 24);
  if (written.includes(' ')) return !hasComma || /^(?: ?\p{Sc})? \d[\d .]*,\d/u.test(after()) ? /[^ ]+/g : undefined;
  if (!hasComma) return undefined;
  const isInList = /\S,$|\[$/.test(ascii.slice(Math.max(start - 2, 0), start)) || /^,\S/.test(after());
  return isInList || !/^\d{1,3}(?:\D\d{2,3})*(?:[.,]\d+)?$|^\d+,\d+$/.test(written) ? /[^,]+/g : undefined;
}

/** Numbers that differ only in sign, separators or scale have the same digits. */
function significantDigits(written: string): string {
  return written.replace(/e.*|\D/gi, '').replace(/^0+|(?<!0)0+$/g, '');
}

const isSameNumber = (a: number, b: number): boolean => Math.abs(a - b) <= Math.abs(a) * 1e-12;

/** Finds numbers in a text, in any spelling. Only those with a wanted value's digits are read. */
export class NumberIndex {
  private readonly tokens = new Map<string, Range[]>();
  private readonly amounts = new Map<string, Amount[]>();
  private readonly marks = { point: 0, comma: 0 };
  private statedScales: number[] | undefined;

  /** `ascii` is the text after `inAscii`. */
  constructor(private readonly ascii: string) {
    for (const { 0: written, index: start } of ascii.matchAll(NUMBER)) {
      this.add(written, start);
      if (written.length < 3) continue;
      const decimalMark = DECIMAL_MARK.exec(written)?.[1];
      if (decimalMark) this.marks[decimalMark === '.' ? 'point' : 'comma']++;
      const piece = piecesOf(ascii, written, start);
      if (piece) for (const match of written.matchAll(piece)) this.add(match[0], start + match.index);
    }
    for (const { 0: written, index: start } of HAS_CHINESE_UNIT.test(ascii) ? ascii.matchAll(CHINESE_NUMBER) : []) {
      if (
        written.length < 2 ||
        !HAS_CHINESE_UNIT.test(written) ||
        /^[\d.]+\D+$/.test(written) ||
        /[\d,]/.test(ascii.charAt(start - 1))
      )
        continue;
      const [size, range] = [chineseNumber(written), { start, end: start + written.length }];
      this.amountsWith(significantDigits(String(size))).push({ ...range, size, signs: 'plus', signed: range });
    }
  }

  /** The decimal mark that the text's other numbers clearly use, which settles `1,234`. */
  private get style(): string | undefined {
    const { point, comma } = this.marks;
    return point > 3 * comma ? 'decimal point' : comma > 3 * point ? 'decimal comma' : undefined;
  }

  private add(written: string, start: number): void {
    addTo(this.tokens, significantDigits(written), { start, end: start + written.length });
  }

  private amountsWith(digits: string): Amount[] {
    let amounts = this.amounts.get(digits);
    if (!amounts) {
      amounts = (this.tokens.get(digits) ?? []).flatMap((token) => readAmounts(this.ascii, token));
      this.amounts.set(digits, amounts);
    }
    return amounts;
  }

  /** `value` is a number in JSON's form. One with another sign, scale or decimal mark is a near miss. */
  find(value: string, leeway?: Leeway): Occurrence[] {
    const size = Math.abs(Number(value));
    const isNegative = Number(value) < 0;
    const digits = significantDigits(value);
    const amounts = this.amountsWith(digits);
    let equal = amounts.filter((amount) => isSameNumber(size, amount.size));
    if (equal.length === 0 && digits.length >= 3) {
      this.statedScales ??= [/\bin thousands\b/i, /\bin millions\b/i].flatMap((note, index) =>
        note.test(this.ascii) ? 1000 ** (index + 1) : [],
      );
      const scales = this.statedScales;
      equal = amounts.filter((amount) => scales.some((scale) => isSameNumber(size, amount.size * scale)));
    }
    return equal.map(({ start, end, signs, signed, style, lacksScale }) => {
      const hasSign = size === 0 || leeway === 'sign' || signs !== (isNegative ? 'plus' : 'minus');
      const fits = hasSign && (!lacksScale || leeway === 'scale') && (!style || style === (this.style ?? style));
      const range = isNegative || !hasSign ? signed : { start, end };
      return { start: range.start, end: range.end, match: fits ? 'reformatted' : 'close' };
    });
  }

  /** Numbers with one digit changed or two swapped. Where many are that near, none of them says anything. */
  findNear(value: string): Occurrence[] {
    const digits = significantDigits(value);
    if (digits.length < 4 || digits.length > 20) return [];
    const variants = [...digits].flatMap((digit, at) => [
      ...[...'0123456789'].map((other) => digits.slice(0, at) + other + digits.slice(at + 1)),
      digits.slice(0, at) + digits.charAt(at + 1) + digit + digits.slice(at + 2),
    ]);
    const magnitude = (size: number): number => Math.floor(Math.log10(Math.abs(size)));
    const near = [...new Set(variants.map((variant) => variant.replace(/0+$/, '')))]
      .filter((variant) => this.tokens.has(variant))
      .map((variant) => this.amountsWith(variant).filter(({ size }) => magnitude(size) === magnitude(Number(value))))
      .filter(({ length }) => length > 0);
    return near.length > 2 ? [] : near.flat().map(({ start, end }) => ({ start, end, match: 'close' }));
  }
}
