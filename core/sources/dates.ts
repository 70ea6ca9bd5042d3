import type { Range } from '../json/tree.ts';
import { CHINESE_DIGIT, chineseNumber } from '../spellings/chinese.ts';
import { DAY_IN_WORDS, dateReadings, FILLER, ORDINAL } from '../spellings/dates.ts';
import type { Reading } from '../spellings/reading.ts';
import { timeReadings } from '../spellings/times.ts';
import { addTo, type Occurrence } from './occurrence.ts';

const DAY = String.raw`(?:(?<!\d)\d\d? ?${ORDINAL}?|\b${DAY_IN_WORDS})`;
const MONTH = String.raw`(?<!\p{L})\p{L}{3,12}`;
const GAP = String.raw`[\s,./'’_–-]*(?:${FILLER}[\s,_]+){0,3}`;

/** What may stand before a year, and after one. Whether it is a date is for `dateReadings` to say. */
const BEFORE_YEAR = [
  /(?<!\d)\d\d? ?([-./]) ?\d\d? ?\1 ?$|(?<!\d)\d\d \d\d $/,
  new RegExp(`${DAY}${GAP}${MONTH}${GAP}$`, 'iu'),
  new RegExp(String.raw`${MONTH}${GAP}${DAY}[\s,./'’_-]+$`, 'iu'),
];
const UNTIL = ' ?(?:[-–—]|to|through|until|bis|au|al?|and|und|et) ?';
/** Two days that share a year, and perhaps a month: `3 to 5 March`, `March 3-5` and `July 1 - July 31`. */
const RANGE_BEFORE_YEAR = new RegExp(
  String.raw`(?<first>${DAY}\.?(?: ${MONTH})??|${MONTH}\.? ${DAY})${UNTIL}(?<last>${DAY}\.?(?: de)? ${MONTH}|(?:${MONTH}\.? )?${DAY})${GAP}$`,
  'iu',
);
const HAS_RANGE = new RegExp(String.raw`\d\D{0,14}${UNTIL}\D{0,14}\d\d?\D{1,20}$`, 'i');
const CHINESE_DATE = new RegExp(
  `(${CHINESE_DIGIT}{4})年([十一二三四五六七八九]{1,2})月([十一二三四五六七八九]{1,3})[日号]`,
  'g',
);
const AFTER_YEAR = /^ ?[-./年년] ?(?:\d\d?|\p{L}{3,12}) ?[-./月월 ] ?\d\d?(?!\d)(?: ?[日号일])?/u;
const BEFORE_SHORT_YEAR = String.raw`(?:[\da-z] ?[-./'’] ?|[a-z],? ?)`;
const MAX_DATE_LENGTH = 60;
const TIME = /(?<![\d:])\d\d?(?::\d\d){1,2}(?: ?[ap]\.?m\b\.?)?|(?<![\d:])\d\d? ?[ap]\.?m\b/gi;

type Dated = Range & { style?: string };

/** Finds dates in a text, in any spelling. It reads only around the years that are wanted. */
export class DateIndex {
  private readonly dates = new Map<string, Dated[]>();
  private readonly readings = new Map<string, Reading[]>();
  /** The orders of day and month that the text's unambiguous dates show. */
  private readonly styles = new Set<string>();

  /** `ascii` is the text after `inAscii`. */
  constructor(
    private readonly ascii: string,
    years: Set<string>,
  ) {
    if (years.size === 0) return;
    const [long, short] = [[...years].join('|'), [...years].map((year) => year.slice(2)).join('|')];
    // The digits come first, and what precedes them is checked afterwards, so that the engine can skip ahead to them.
    const pattern = new RegExp(
      String.raw`(?:(?:${long})(?<!\d{5})(?:\d{4})?|(?:${short})(?<=${BEFORE_SHORT_YEAR}..)(?![.,:]\d))(?!\d)`,
      'gi',
    );
    for (const { 0: year, index } of ascii.matchAll(pattern))
      this.readAround({ start: index, end: index + year.length });
    for (const match of ascii.includes('年') ? ascii.matchAll(CHINESE_DATE) : [])
      this.add({ start: match.index, end: match.index + match[0].length }, match.slice(1).map(chineseNumber).join('-'));
  }

  private readRange(before: string, { start, end }: Range): void {
    const match = HAS_RANGE.test(before) && RANGE_BEFORE_YEAR.exec(before);
    if (!match) return;
    const { first = '', last = '' } = match.groups ?? {};
    const month = /\p{L}{3,}/u.exec(`${first} ${last}`)?.[0];
    const range = { start: start - match[0].length, end };
    for (const day of month ? [first, last] : [])
      this.add(range, `${day} ${/\p{L}{3}/u.test(day) ? '' : month} ${this.ascii.slice(start, end)}`);
  }

  private readAround({ start, end }: Range): void {
    if (end - start === 8) return void this.add({ start, end });
    const after = end - start === 4 && AFTER_YEAR.exec(this.ascii.slice(end, end + MAX_DATE_LENGTH));
    if (after && this.add({ start, end: end + after[0].length })) return;
    const before = this.ascii.slice(Math.max(start - MAX_DATE_LENGTH, 0), start);
    if (!/\d|first|second|third|th\b/i.test(before.slice(-32))) return;
    if (end - start === 4) this.readRange(before.slice(-40), { start, end });
    BEFORE_YEAR.some((pattern) => {
      const head = pattern.exec(before)?.[0];
      return head !== undefined && this.add({ start: start - head.length, end });
    });
  }

  private add(range: Range, written = this.ascii.slice(range.start, range.end)): boolean {
    const readings = this.readings.get(written) ?? dateReadings(written);
    this.readings.set(written, readings);
    const isAmbiguous = readings.length > 1;
    for (const { value, style } of readings) {
      addTo(this.dates, value, { start: range.start, end: range.end, style: isAmbiguous ? style : undefined });
      if (style && !isAmbiguous && !written.includes('.')) this.styles.add(style);
    }
    return readings.length > 0;
  }

  private hasTime({ start, end }: Range, time: string): boolean {
    const around = this.ascii.slice(Math.max(start - MAX_DATE_LENGTH, 0), end + MAX_DATE_LENGTH);
    return (around.match(TIME) ?? []).some((written) =>
      timeReadings(written.replace(/^\d+(?![\d:])/, '$&:00')).some(({ value }) => value === time),
    );
  }

  /** `date` is `YYYY-MM-DD`. With a `time`, as `HH:MM:SS`, a date that lacks it nearby is a near miss. */
  find(date: string, time?: string): Occurrence[] {
    return (this.dates.get(date) ?? []).map(({ start, end, style }) => {
      const isSwapped = style !== undefined && this.styles.size === 1 && !this.styles.has(style);
      const fits = !isSwapped && (time === undefined || this.hasTime({ start, end }, time));
      return { start, end, match: fits ? 'reformatted' : 'close' };
    });
  }

  /** The dates that differ only in the day, or only in the month. */
  findNear(date: string): Occurrence[] {
    const [year, month, day] = date.split('-');
    const twoDigits = (count: number): string[] =>
      Array.from({ length: count }, (_, at) => String(at + 1).padStart(2, '0'));
    return [
      ...twoDigits(31).map((other) => [month, other]),
      ...twoDigits(12).map((other) => [other, day]),
      [day, month],
    ]
      .flatMap((parts) => this.dates.get([year, ...parts].join('-'))?.slice(0, 5) ?? [])
      .map(({ start, end }) => ({ start, end, match: 'close' }));
  }
}
