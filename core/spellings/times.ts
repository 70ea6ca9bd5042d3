import { dateReadings } from './dates.ts';
import { inAscii, type Reading } from './reading.ts';

const TIME =
  /(?:^|(?<=[\sT]))(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s?(?:([ap])\.?m\.?)?\s?(?:(Z|UTC|GMT)|([+-]\d\d):?(\d\d)?)?$/i;

/** `time` is in RFC 3339's form, with an offset only if the cell has one. `before` is what precedes it. */
function splitTime(cell: string): { before: string; time: string } | undefined {
  const text = inAscii(cell);
  const match = TIME.exec(text);
  if (!match) return undefined;
  const [, hours, minutes, seconds = '00', fraction, half, utc, offset, offsetMinutes = '00'] = match;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 60) return undefined;
  const zone = utc ? 'Z' : offset ? `${offset}:${offsetMinutes}` : '';
  return {
    before: text.slice(0, match.index).replace(/(?:T|,? at |,? )$/i, ''),
    time: `${String(hour).padStart(2, '0')}:${minutes}:${seconds}${fraction ? `.${fraction}` : ''}${zone}`,
  };
}

export function timeReadings(cell: string): Reading[] {
  const split = splitTime(cell);
  return split?.before === '' ? [{ value: split.time }] : [];
}

export function dateTimeReadings(cell: string): Reading[] {
  const split = splitTime(cell);
  return split
    ? dateReadings(split.before).map(({ value, style }) => ({ value: `${value}T${split.time}`, style }))
    : [];
}
