import type { Range } from '../json/tree.ts';
import { numberReadings } from '../spellings/numbers.ts';

/** One way to read a number where it stands in a text. */
export type Amount = Range & {
  size: number;
  /** Those that the text allows: brackets or a dash may or may not make a number negative. */
  signs: 'plus' | 'minus' | 'either';
  /** The range with its sign. */
  signed: Range;
  /** Where the digits read in two ways, the decimal mark that this way takes. */
  style?: string;
  /** Set on the 2.4 of `2.4 billion`. */
  lacksScale?: boolean;
};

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
const CODE_BEFORE = new RegExp(
  String.raw`(?:^|[^A-Za-z])(?:${CURRENCY}|x|X|No|Nr)$|\dx$|\p{sc=Han}$|[^\p{L}]$|^$`,
  'u',
);

/** The day of a date and the minutes of a time are no quantities, but a year is one. */
function isInDateOrTime(before: string, written: string, after: string): boolean {
  if (!/^\d\d?(?:\.|$)/.test(written)) return false;
  const isBetween = /\d[-/]$/.test(before) && /^[-/]\d/.test(after);
  return isBetween || /\d[-/]\d\d?[-/]$|\d:$/.test(before) || /^[-/]\d\d?[-/]\d|^:\d\d/.test(after);
}

/** Reads the digits in a range together with the sign before them and the scale after them. */
export function readAmounts(ascii: string, token: Range): Amount[] {
  let { start, end } = token;
  const written = ascii.slice(start, end);
  let before = ascii.slice(Math.max(start - 12, 0), start);
  const after = ascii.slice(end, end + 16);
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
  const signs = minus?.[1] !== undefined && !minus[2] ? 'minus' : minus || bracket || isMarkedAfter ? 'either' : 'plus';
  const signed = bracket
    ? { start: start - bracket[0].length, end: end + after.indexOf(')') + 1 }
    : { start: minus ? start - before.length + before.search(/[-−–][^-−–]*$/) : start, end };
  const [suffix, factor] =
    SCALES.map(([pattern, size]) => [pattern.exec(after)?.[0], size] as const).find(([found]) => found) ?? [];
  const text = ascii.slice(start, end);
  const readings = /^\d{1,15}$/.test(text) ? [{ value: text, style: undefined }] : numberReadings(text);
  return readings.flatMap(({ value, style }): Amount[] => {
    const plain: Amount = {
      start,
      end,
      size: Number(value),
      signs,
      signed,
      style: readings.length > 1 ? style : undefined,
    };
    if (!suffix || !factor) return [plain];
    const scaledEnd = end + suffix.length;
    return [
      // A letter or two may as well be a unit, as in `50m`.
      { ...plain, lacksScale: factor > 1 && !/^ ?[a-z]{1,2}$/i.test(suffix) },
      {
        ...plain,
        end: scaledEnd,
        size: plain.size * factor,
        signed: { start: signed.start, end: Math.max(signed.end, scaledEnd) },
      },
    ];
  });
}
