import { inAscii, type Reading } from './reading.ts';
import { DAYS_IN_WORDS, monthOf } from './words.ts';

/** The patterns for what stands with a day's number, and between the parts of a date. */
export const ORDINAL = '(?:st|nd|rd|th|er|º|°|ª)';
export const DAY_IN_WORDS = `(?:${DAYS_IN_WORDS.toReversed().join('|').replaceAll(' ', '[ -]')})`;
export const FILLER = '(?:day|of|the|del?)';

const WEEKDAY = /^(?:\p{L}+day,? |\p{L}+\.?, (?=\d))/iu;
const ORDINAL_ENDING = new RegExp(`(?<=\\d) ?${ORDINAL}(?!\\p{L})`, 'iu');
const WORDED_DAY = new RegExp(`\\b${DAY_IN_WORDS}\\b`, 'i');
const IS_FILLER = new RegExp(`^${FILLER}$`, 'i');

function day(year: string, month: number | string, date: string, style?: string): Reading[] {
  const fullYear = year.length === 2 ? `${Number(year) < 50 ? 20 : 19}${year}` : year;
  const value = `${fullYear}-${String(month).padStart(2, '0')}-${date.padStart(2, '0')}`;
  return /^\d{4}-\d\d-\d\d$/.test(value) && new Date(value).toJSON()?.startsWith(value) ? [{ value, style }] : [];
}

/** Every way to read a date in digits or words, each as `YYYY-MM-DD`. */
export function dateReadings(written: string): Reading[] {
  const text = inAscii(written).replace(/[ T]0?0:00(?::00(?:\.0+)?)?Z?$/, '');
  const compact = /^((?:19|20)\d\d)(\d\d)(\d\d)$/.exec(text);
  if (compact) return day(compact[1] as string, compact[2] as string, compact[3] as string);
  const [a = '', b = '', c = '', more] = text
    .replace(WEEKDAY, '')
    .replace(ORDINAL_ENDING, ' ')
    .replace(WORDED_DAY, (words) => String(DAYS_IN_WORDS.indexOf(words.toLowerCase().replace('-', ' ')) + 1))
    .split(/[\s,./'’年月日号년월일_–-]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)/i)
    .filter((part) => part && !IS_FILLER.test(part));
  if (more !== undefined || !/^\d+$/.test(c)) return [];
  if (/^\D/.test(a)) return /^\d\d?$/.test(b) ? day(c, monthOf(a), b) : [];
  const month = /^\d/.test(b) ? undefined : monthOf(b);
  if (a.length === 4) return day(a, month ?? b, c);
  if (month !== undefined) return day(c, month, a);
  if (Number(a) === Number(b)) return day(c, a, b);
  const dayFirst = day(c, b, a, 'day first');
  return text.includes('.') && dayFirst.length > 0 ? dayFirst : [...dayFirst, ...day(c, a, b, 'month first')];
}
