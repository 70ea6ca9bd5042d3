import { readJson } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { isScalar, type Json, numberFrom, typeOf } from '../json/value.ts';
import type { Described } from '../schema/described.ts';
import { dateReadings } from '../spellings/dates.ts';
import { numberReadings } from '../spellings/numbers.ts';
import type { Reading } from '../spellings/reading.ts';
import { dateTimeReadings, timeReadings } from '../spellings/times.ts';
import { truthReadings } from '../spellings/truth.ts';

const CALENDARS = new Map([
  ['date', { readings: dateReadings, name: 'a date, such as 2027-03-12' }],
  ['date-time', { readings: dateTimeReadings, name: 'a date with a time, such as 2027-03-12 14:30' }],
  ['time', { readings: timeReadings, name: 'a time, such as 14:30' }],
]);

/** Text that a table would read as something else, or a spreadsheet run as a formula. */
const NEEDS_QUOTES = /^(?:null)?$|^[\s"[{=+\-@]|\s$|[\r\ufeff]/i;

function isPlainText(text: string, described: Described): boolean {
  const { types } = described;
  if (NEEDS_QUOTES.test(text) || !types.includes('string')) return false;
  const calendar = CALENDARS.get(described.text('format') ?? '');
  if (calendar)
    return calendar.readings(text).every(({ value }) => value === text) && calendar.readings(text).length > 0;
  const isOnlyText = types.every((type) => type === 'string' || type === 'null');
  return isOnlyText || (numberReadings(text).length === 0 && truthReadings(text).length === 0);
}

/** The cell that reads back as this value and no other. */
export function cellFor(value: Json, described: Described): string {
  if (typeof value === 'string' && isPlainText(value, described)) return value;
  const text = stringify(value);
  // `1.234` is a thousand and more where commas are decimal, and `1.2340` is not.
  return typeOf(value) === 'number' && numberReadings(text).length > 1 ? `${text}0` : text;
}

export type Typed = { value: Json } | { problem: string };

function only(readings: Reading[], toValue: (text: string) => Json): Typed | undefined {
  const [first, second] = readings;
  if (first && second) return { problem: `That could be ${first.value} or ${second.value}. Type the one you mean.` };
  return first && { value: toValue(first.value) };
}

/** A correction as a person types it, read by the field's type. Double quotes make anything text. */
export function readCorrection(typed: string, described: Described): Typed {
  const text = typed.trim();
  const { types } = described;
  const may = (type: string): boolean => types.length === 0 || types.includes(type);
  const json = readJson(text);
  if (typeof json === 'string' && may('string')) return { value: json };
  // A value that is absent counts as null, so any field can be null.
  if (text.toLowerCase() === 'null' || (text === '' && !may('string'))) return { value: null };
  if (json !== undefined && !isScalar(json) && may(typeOf(json))) return { value: json };
  // JSON's own spelling is how a doubt between `1.234` and `1,234` is settled.
  if (typeOf(json) === 'number' && may('number')) return { value: json as Json };
  const numbers = numberReadings(text).filter(
    ({ value }) => may('number') || (may('integer') && Number.isInteger(Number(value))),
  );
  const calendar = CALENDARS.get(described.text('format') ?? '');
  return (
    only(numbers, numberFrom) ??
    only(
      may('boolean') && (!may('string') || typeof json === 'boolean') ? truthReadings(text) : [],
      (value) => value === 'true',
    ) ??
    only(calendar?.readings(text) ?? [], String) ??
    (may('string') && !calendar
      ? { value: text }
      : { problem: `That is not ${calendar?.name ?? `of type ${types.join(' or ')}`}.` })
  );
}

/** What a new item of a list starts as. */
export function blankValue(described: Described, depth = 0): Json {
  const { types, keys, choices } = described;
  if (depth > 0 && types.includes('null')) return null;
  if (keys.length > 0 && depth < 8)
    return Object.fromEntries(keys.map((key) => [key, blankValue(described.member(key).described, depth + 1)]));
  const blanks: Record<string, Json> = { string: '', number: 0, integer: 0, boolean: false, array: [], object: {} };
  return choices?.[0] ?? blanks[types.find((type) => type !== 'null') ?? 'string'] ?? null;
}
