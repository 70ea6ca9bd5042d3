import { dateReadings } from '../spellings/dates.ts';
import { numberReadings } from '../spellings/numbers.ts';
import { timeReadings } from '../spellings/times.ts';
import { DAYS_IN_WORDS, monthName, numberInWords } from '../spellings/words.ts';

/** What a field's name lets a number leave out: the sign of a discount, or the scale of `revenue_millions`. */
export type Leeway = 'sign' | 'scale';

/** All that one value may look like in a text. */
export type Query = {
  /** As the answer has it. */
  written: string;
  /** Texts that are the same value, whatever their letter case, spacing and punctuation. */
  spellings: string[];
  /** Each in JSON's form. */
  numbers: string[];
  dates: string[];
  time?: string;
  leeway?: Leeway;
};

export function numberQuery(written: string): Query {
  const words = numberInWords(Number(written));
  return { written, spellings: words ? [words] : [], numbers: [written], dates: [] };
}

/** `3 years` may be `three years`, `three (3) years`, a `three-year` term or the `third anniversary`. */
function quantitySpellings(value: string): string[] {
  const [, count, unit] = /^(\d{1,3}) (\p{L}{3,}?)s?$/u.exec(value) ?? [];
  const words = numberInWords(Number(count));
  if (!count || !words) return [];
  const spellings = [count, words, `${words} ${count}`, `${count} ${words}`].flatMap((number) => [
    `${number} ${unit}`,
    `${number} ${unit}s`,
  ]);
  const ordinal = /^year$/i.test(unit ?? '') && DAYS_IN_WORDS[Number(count) - 1];
  return ordinal ? [...spellings, `${ordinal} anniversary`] : spellings;
}

function timeSpellings(value: string): string[] {
  const [hours, minutes, seconds] = timeReadings(value)[0]?.value.split(/\D/) ?? [];
  if (!hours) return [];
  const rest = seconds === '00' ? [`:${minutes}`, `:${minutes}:00`] : [`:${minutes}:${seconds}`];
  const [hour, half] = [Number(hours) % 12 || 12, Number(hours) < 12 ? 'am' : 'pm'];
  return [
    ...rest.flatMap((after) => [
      hours + after,
      Number(hours) + after,
      `${hour}${after} ${half}`,
      `0${hour}${after} ${half}`,
    ]),
    ...(seconds === '00' ? [`${Number(hours)}h${minutes}`, `${Number(hours)}.${minutes} Uhr`] : []),
    ...(minutes === '00' && seconds === '00' ? [`${hour} ${half}`] : []),
  ];
}

/** A text often has a phone number without its country code, of one to three digits, and with a zero in its place. */
function phoneSpellings(value: string): string[] {
  if (!/^\+[\d ()-]{10,20}$/.test(value)) return [];
  const digits = value.replace(/\D/g, '');
  return [1, 2, 3].flatMap((length) => [
    digits.slice(length),
    `0${digits.slice(length)}`,
    `+${digits.slice(0, length)}0${digits.slice(length)}`,
  ]);
}

function monthSpellings(value: string): string[] {
  const [, year, month] = /^(\d{4})-(0[1-9]|1[0-2])$/.exec(value) ?? [];
  if (!month) return [];
  const name = monthName(Number(month));
  return [`${name} ${year}`, `${name.slice(0, 3)} ${year}`, `${month}/${year}`, `${year}年${Number(month)}月`];
}

/** Only signs that name one currency, or that most documents use for it. */
const CURRENCY_SIGNS: Record<string, string[]> = {
  USD: ['$', 'US dollars'],
  EUR: ['€', 'euro', 'euros'],
  GBP: ['£'],
  JPY: ['¥', '￥', '円'],
  CNY: ['¥', '￥', '元', '人民币', 'RMB'],
  INR: ['₹', 'Rs'],
  KRW: ['₩'],
  MYR: ['RM'],
  PLN: ['zł'],
};

const ABBREVIATIONS = [
  ['&', 'and'],
  ['inc', 'incorporated'],
  ['ltd', 'limited'],
  ['corp', 'corporation'],
  ['co', 'company'],
  ['llc', 'limited liability company'],
  ['sdn bhd', 'sendirian berhad'],
  ['st', 'street'],
  ['ave', 'avenue'],
  ['rd', 'road'],
  ['blvd', 'boulevard'],
];
const COUNTERPARTS = new Map(
  ABBREVIATIONS.flatMap(([short = '', long = '']) => [[short, long] as const, [long, short] as const]),
);
const ABBREVIATED = new RegExp(
  `(?<= )(?:${[...COUNTERPARTS.keys()].sort((a, b) => b.length - a.length).join('|')})(?![^\\s.,])`,
  'gi',
);

/** The value with each of a few usual abbreviations written out or shortened, one at a time. */
function abbreviatedSpellings(value: string): string[] {
  // Unlike `matchAll`, this does not copy the expression.
  if (value.search(ABBREVIATED) < 0) return [];
  return [...value.matchAll(ABBREVIATED)].map(
    ({ 0: word, index }) =>
      value.slice(0, index) + COUNTERPARTS.get(word.toLowerCase()) + value.slice(index + word.length),
  );
}

const MAX_NAME_LENGTH = 120;
const MAX_FORMATTED_LENGTH = 48;
const DATE_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d)?(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?$/;

export function stringQuery(written: string): Query {
  const query: Query = { written, spellings: [written], numbers: [], dates: [] };
  const value = written.trim();
  if (value.length <= MAX_NAME_LENGTH) query.spellings.push(...abbreviatedSpellings(value));
  if (/stra(?:ß|ss)e\b|\Bstr\./i.test(value))
    query.spellings.push(value.replace(/str(?:a(?:ß|ss)e\b|(\.))/i, (_, dot) => (dot ? 'straße' : 'str.')));
  if (Object.hasOwn(CURRENCY_SIGNS, value)) query.spellings.push(...(CURRENCY_SIGNS[value] as string[]));
  if (value.length > MAX_FORMATTED_LENGTH || !/\d/.test(value)) return query;
  query.spellings.push(
    ...quantitySpellings(value),
    ...timeSpellings(value),
    ...monthSpellings(value),
    ...phoneSpellings(value),
  );
  const [, date, time, seconds = ':00'] = DATE_TIME.exec(value) ?? [];
  if (date) return { ...query, dates: [date], time: time + seconds === '00:00:00' ? undefined : time + seconds };
  // A short run of digits is an amount. A long one may be a code, which a text writes in groups.
  if (/^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(value))
    return { ...query, numbers: [value], spellings: value.length < 6 ? [] : query.spellings };
  // Leading zeros and spaces belong to codes, and a currency or a percent sign must be found with its amount.
  if (/^-?[1-9][\d.,]*$/.test(value)) query.numbers = numberReadings(value).map((reading) => reading.value);
  if (query.numbers.length === 0 && /\d\D+\d/.test(value))
    query.dates = dateReadings(value).map((reading) => reading.value);
  return query;
}
