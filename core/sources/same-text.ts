import type { Range } from '../json/tree.ts';
import { inAscii } from '../spellings/reading.ts';
import { unescaped } from './folded.ts';
import type { Occurrence } from './occurrence.ts';

/** A phrase is found by its letters and digits alone. What is left out can still make it another value. */

const lettersOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^\p{L}\p{M}]+/gu, '');

/** Each run of digits with what stands between them, and in it the gaps by the count of digits before them. */
function digitGaps(text: string): { digits: number; gaps: Map<number, string> }[] {
  return (inAscii(text).match(/\d(?:[^\p{L}]*\d)?/gu) ?? []).map((run) => {
    const gaps = new Map<number, string>();
    let digits = 0;
    for (const [index, part] of run.split(/(\D+)/).entries()) {
      if (index % 2 === 0) digits += part.length;
      else gaps.set(digits, part);
    }
    return { digits, gaps };
  });
}

/** Shorter runs are amounts, where a gap changes the value. Longer ones are phone numbers, accounts and the like. */
const IDENTIFIER_DIGITS = 6;

/** `1.5` is neither `15` nor `1-5`, and `1/12/2027` is not `11/2/2027`, but `555 0199` is `555-0199` and `5550199`. */
function haveSameNumbers(value: string, written: string): boolean {
  const others = digitGaps(written);
  return digitGaps(value).every(({ digits, gaps }, index) => {
    const otherGaps = others[index]?.gaps ?? new Map<number, string>();
    const isDecimal = (at: number, all: Map<number, string>): boolean =>
      /^[.,]$/.test(all.get(at) ?? '') && digits - at <= 2 && !all.has(at - 2);
    const isThousands = (at: number, all: Map<number, string>): boolean =>
      /^[,'’\u00a0\u202f]$/.test(all.get(at) ?? '') && (digits - at === 3 || all.has(at + 3));
    const extra = (own: Map<number, string>, other: Map<number, string>): number[] =>
      [...own.keys()].filter((at) => !other.has(at) && !isThousands(at, own));
    const losesDecimal = (own: Map<number, string>, other: Map<number, string>): boolean =>
      [...own.keys()].some((at) => isDecimal(at, own) && !/[.,]/.test(other.get(at) ?? ''));
    if (losesDecimal(gaps, otherGaps) || losesDecimal(otherGaps, gaps)) return false;
    const sidesWithExtra = [extra(gaps, otherGaps), extra(otherGaps, gaps)].filter(({ length }) => length > 0).length;
    return sidesWithExtra === 0 || (sidesWithExtra === 1 && digits >= IDENTIFIER_DIGITS);
  });
}

/** For a value that fits the first pattern: what before it, and what after it, makes it part of something longer. */
const CONTINUATIONS: [value: RegExp, before: RegExp | undefined, after: RegExp | undefined][] = [
  [/^\d/, /\d[.,]$/, undefined],
  [/\d$/, undefined, /^(?:[-./]\d|,\d{3}\b|,\d\d?(?![\d.,]))/],
  [/[^+#]$/, undefined, /^(?:\+\+|[+#](?![\w#]))/],
  [/^\d{7,}$/, /\+\d{1,3}[ (-]*$/, undefined],
  [/^(?:0?\d|1[01]):\d\d(?::\d\d)?$/, undefined, /^ ?p\.?m\b/i],
  [/^\p{L}/u, /\p{Ll}-$/u, undefined],
  [/\p{Ll}$/u, undefined, /^-\p{Lu}\p{Ll}/u],
  [/@/, /\w[._+-]$/, /^[.-]\w/],
  [
    /^(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b/i,
    /(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[ -]|(?:hundred|thousand) (?:and )?)$/i,
    /^(?:[ -](?:one|two|three|four|five|six|seven|eight|nine|third|half)\b| (?:hundred|thousand|million|billion))/i,
  ],
];

/** Whether the range is only part of a number, a code or an address, although it begins and ends with a word. */
function isPartOfMore(text: string, { start, end }: Range, value: string): boolean {
  const [head, tail] = [text.slice(Math.max(start - 14, 0), start), text.slice(end, end + 10)];
  return CONTINUATIONS.some(([kind, before, after]) => kind.test(value) && (before?.test(head) || after?.test(tail)));
}

const SYMBOLS = /[%<>≤≥\p{Sc}]|(?<=[\p{L}\d+])[+#]|^[-−](?=\W?\d)/gu;

/** How a range that holds a string's letters and digits matches it. */
export function compareText(value: string, text: string, range: Range): Occurrence {
  const lead = Math.max(value.search(/[\p{L}\p{Nd}]/u), 0);
  const isPart = isPartOfMore(text, range, value);
  if (!isPart && range.start >= lead && text.startsWith(value, range.start - lead))
    return { start: range.start - lead, end: range.start - lead + value.length, match: 'exact' };
  const written = unescaped(text.slice(range.start, range.end));
  const around = text
    .slice(Math.max(range.start - 4, 0), range.end + 3)
    .normalize('NFKC')
    .replace('−', '-');
  const isSame =
    !isPart &&
    // In an address every dot and underscore counts.
    (!/^\S+@\S+$/.test(value) || value.toLowerCase() === written.replace(/\s/g, '').toLowerCase()) &&
    lettersOf(unescaped(value)) === lettersOf(written) &&
    (!/\d/.test(inAscii(value)) || haveSameNumbers(value, written)) &&
    (value.normalize('NFKC').match(SYMBOLS) ?? []).every((symbol) => around.includes(symbol.replace('−', '-'))) &&
    // The state `OR` is not the word `or`.
    !(/^[A-Z]{2}$/.test(value) && /^[a-z]{2}$/.test(written) && !/\d/.test(around));
  return { start: range.start, end: range.end, match: isSame ? 'reformatted' : 'close' };
}
