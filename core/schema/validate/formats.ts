import { parsePattern } from '../../pattern/parse.ts';
import { isEmail, isHostname, isIpv4, isIpv6, isUri, isUriReference, isUriTemplate, toAscii } from './addresses.ts';

export type Format = { words: string; test(text: string): boolean };

const DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const TIME = /^([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(?:\.\d+)?(?:z|([+-])([01]\d|2[0-3]):([0-5]\d))$/i;
const DURATION = /^P(?:\d+W|(?=.)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=.)(?:\d+H)?(?:\d+M)?(?:\d+S)?)?)$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const MINUTES_A_DAY = 24 * 60;

function isDate(text: string): boolean {
  const [, year = 0, month = 0, day = 0] = DATE.exec(text)?.map(Number) ?? [];
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const days = [0, 31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month] ?? 0;
  return day >= 1 && day <= days;
}

function isTime(text: string): boolean {
  const [whole, hour, minute, second, sign, offsetHour = 0, offsetMinute = 0] = TIME.exec(text) ?? [];
  if (second !== '60') return whole !== undefined;
  // A leap second ends a day in UTC.
  const offset = (sign === '-' ? -1 : 1) * (Number(offsetHour) * 60 + Number(offsetMinute));
  return (Number(hour) * 60 + Number(minute) - offset + 1) % MINUTES_A_DAY === 0;
}

function isDateTime(text: string): boolean {
  return isDate(text.slice(0, 10)) && (text[10] === 'T' || text[10] === 't') && isTime(text.slice(11));
}

function isPointer(text: string): boolean {
  return (text === '' || text.startsWith('/')) && !/~(?![01])/.test(text);
}

function isRelativePointer(text: string): boolean {
  const rest = text.replace(/^(?:0|[1-9]\d*)/, '');
  return rest !== text && (rest === '#' || isPointer(rest));
}

const formats: [name: string, words: string, test: Format['test']][] = [
  ['date-time', 'a date and time such as 2026-03-14T09:30:00Z', isDateTime],
  ['date', 'a date such as 2026-03-14', isDate],
  ['time', 'a time with its offset, such as 09:30:00Z', isTime],
  ['duration', 'a duration such as P3DT4H', (text) => DURATION.test(text)],
  ['email', 'an email address', isEmail],
  ['idn-email', 'an email address', (text) => isEmail(toAscii(text))],
  ['hostname', 'a host name', isHostname],
  ['idn-hostname', 'a host name', (text) => isHostname(toAscii(text))],
  ['ipv4', 'an IPv4 address', isIpv4],
  ['ipv6', 'an IPv6 address', isIpv6],
  ['uri', 'an absolute URI such as https://example.com/page', isUri],
  ['uri-reference', 'a URI or a relative reference', isUriReference],
  ['iri', 'an absolute IRI such as https://example.com/page', (text) => isUri(toAscii(text))],
  ['iri-reference', 'an IRI or a relative reference', (text) => isUriReference(toAscii(text))],
  ['uri-template', 'a URI template', isUriTemplate],
  ['uuid', 'a UUID', (text) => UUID.test(text)],
  ['json-pointer', 'a JSON pointer', isPointer],
  ['relative-json-pointer', 'a relative JSON pointer', isRelativePointer],
  ['regex', 'a regular expression', (text) => 'tree' in parsePattern(text)],
];

/** The formats that JSON Schema defines. Any other name is only an annotation. */
export const FORMAT_CHECKS = new Map<string, Format>(formats.map(([name, words, test]) => [name, { words, test }]));
