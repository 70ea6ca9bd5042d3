import { numberReadings } from '../spellings/numbers.ts';
import { addTo, type Occurrence } from './occurrence.ts';

/** Digits with their separators: in groups of three with spaces, or with anything else. */
const NUMBER = /\d{1,3}(?:[ \u00a0\u202f\u2009]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,'’]\d+)*/g;

const SCALES: [after: RegExp, factor: number][] = [
  [/^\s?(?:万亿|兆|trillions?\b|tn\b|billionen\b)/i, 1e12],
  [/^\s{0,2}(?:billions?|bn|mrd|milliard(?:e|en|s)?|miliard[io]|miljard|mil millones)\b|^B\b/i, 1e9],
  [/^\s?[亿億]/, 1e8],
  [/^\s?千[万萬]|^\s?crores?\b/i, 1e7],
  [
    /^\s{0,2}(?:million(?:s|en)?|millones|mill[oó]n|milion[ei]|milh[õo]es|miljoen|mio|mn|mm)\b|^m\b|^ ?M(?=\s?[€$]|\b)|^\s?百[万萬]/i,
    1e6,
  ],
  [/^\s?lakhs?\b/i, 1e5],
  [/^\s?[万萬]/, 1e4],
  [/^\s{0,2}(?:thousand|tausend|tsd)\b|^k\b|^\s?千/i, 1e3],
  [/^\s?(?:%|per ?cent\b|prozent\b)/i, 0.01],
];

const CURRENCY = String.raw`(?:\p{Sc}|[A-Z]{3}|RM|Rs\.?|Rp|kr\.?|[A-Z]{1,2}\$)`;
const MINUS = new RegExp(String.raw`(?:(^|[^\p{L}\d)%.-])|.)[-−–](\s{0,2})(?:${CURRENCY}\s{0,2})?$`, 'us');
const BRACKET = new RegExp(String.raw`\(\s{0,8}(?:${CURRENCY}\s{0,2})?$`, 'u');
const CODE_BEFORE = new RegExp(String.raw`(?:^|[^\p{L}])(?:${CURRENCY}|x|X|No|Nr)$|\dx$|\p{sc=Han}$|[^\p{L}]$|^$`, 'u');

/** Numbers that differ only in sign, separators or scale have the same digits. */
function significantDigits(written: string): string {
  return written.replace(/e.*|\D/gi, '').replace(/^0+|(?<!0)0+$/g, '');
}

const isSameNumber = (a: number, b: number): boolean => Math.abs(a - b) <= Math.abs(a) * 1e-12;

/** The day of a date and the minutes of a time are no quantities, but a year is one. */
function isInDateOrTime(before: string, written: string, after: string): boolean {
  if (!/^\d\d?(?:\.|$)/.test(written)) return false;
  const isBetween = /\d[-/]$/.test(before) && /^[-/]\d/.test(after);
  return isBetween || /\d[-/]\d\d?[-/]$|\d:$/.test(before) || /^[-/]\d\d?[-/]\d|^:\d\d/.test(after);
}

type Token = { start: number; end: number };
/** `signs` are those that the text allows: brackets or a dash may or may not make a number negative. */
type Amount = Token & { size: number; signs: 'plus' | 'minus' | 'either'; signed: Token };

/** Finds numbers in a text, in any spelling. Only those with a wanted value's digits are read. */
export class NumberIndex {
  private readonly tokens = new Map<string, Token[]>();
  private readonly amounts = new Map<string, Amount[]>();
  private statedScales: number[] | undefined;

  /** `ascii` is the text after `inAscii`. */
  constructor(private readonly ascii: string) {
    for (const { 0: written, index: start } of ascii.matchAll(NUMBER)) {
      this.add(written, start);
      if (written.length < 3) continue;
      // `2 450.00` may be two columns, and `2,450` two cells of a CSV row or a JSON list.
      const end = start + written.length;
      if (written.includes(' ') && !written.includes(',')) this.addPieces(written, start, /[^ ]+/g);
      else if (
        written.includes(',') &&
        (/\S[,]$|\[$/.test(ascii.slice(Math.max(start - 2, 0), start)) ||
          /^,\S/.test(ascii.slice(end, end + 2)) ||
          !/^\d{1,3}(?:[,.' ]\d{2,3})*(?:[.,]\d+)?$|^\d+,\d+$/.test(written))
      )
        this.addPieces(written, start, /[^,]+/g);
    }
  }

  private add(written: string, start: number): void {
    addTo(this.tokens, significantDigits(written), { start, end: start + written.length });
  }

  private addPieces(written: string, start: number, piece: RegExp): void {
    for (const match of written.matchAll(piece)) this.add(match[0], start + match.index);
  }

  private read(token: Token): Amount[] {
    let { start, end } = token;
    const written = this.ascii.slice(start, end);
    let before = this.ascii.slice(Math.max(start - 12, 0), start);
    const after = this.ascii.slice(end, end + 16);
    const hasDecimals = /[.,]\d\d?$/.test(written);
    const isInCode = !hasDecimals && (!CODE_BEFORE.test(before) || /^[a-wyz]+\d/i.test(after));
    if (isInCode || isInDateOrTime(before, written, after)) return [];
    if (/(?:^|[\s(\p{Sc}-])\.$/u.test(before) && /^\d+$/.test(written)) {
      start--;
      before = before.slice(0, -1);
    }
    const minus = MINUS.exec(before);
    const bracket = /^%?\s{0,2}\)/.exec(after) && BRACKET.exec(before);
    const isMarkedAfter = /^(?:-(?![\w-])|\s?CR\b)/.test(after);
    const signs =
      minus?.[1] !== undefined && !minus[2] ? 'minus' : minus || bracket || isMarkedAfter ? 'either' : 'plus';
    const signed = bracket
      ? { start: start - bracket[0].length, end: end + after.indexOf(')') + 1 }
      : { start: minus ? start - before.length + before.search(/[-−–][^-−–]*$/) : start, end };
    const [suffix, factor] =
      SCALES.map(([pattern, size]) => [pattern.exec(after)?.[0], size] as const).find(([found]) => found) ?? [];
    const text = this.ascii.slice(start, end);
    const sizes = /^\d{1,15}$/.test(text) ? [Number(text)] : numberReadings(text).map(({ value }) => Number(value));
    return sizes.flatMap((size): Amount[] => {
      const plain: Amount = { start, end, size, signs, signed };
      if (!suffix || !factor) return [plain];
      const scaledEnd = end + suffix.length;
      return [
        plain,
        {
          start,
          end: scaledEnd,
          size: size * factor,
          signs,
          signed: { start: signed.start, end: Math.max(signed.end, scaledEnd) },
        },
      ];
    });
  }

  private amountsWith(digits: string): Amount[] {
    let amounts = this.amounts.get(digits);
    if (!amounts) {
      amounts = (this.tokens.get(digits) ?? []).flatMap((token) => this.read(token));
      this.amounts.set(digits, amounts);
    }
    return amounts;
  }

  /** `value` is a number in JSON's form. One with the other sign is a near miss. */
  find(value: string): Occurrence[] {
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
    return equal.map(({ start, end, signs, signed }) => {
      const fits = size === 0 || signs !== (isNegative ? 'plus' : 'minus');
      const range = isNegative || !fits ? signed : { start, end };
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
