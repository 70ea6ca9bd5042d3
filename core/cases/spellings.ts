/** Numbers, dates and truth values as spreadsheets write them. Each reader gives every way that a cell can be read. */

/** `style` names the convention that gives this value, such as "decimal comma" or "day first". */
export type Reading = { value: string; style?: string };

/** Full-width forms, and the Arabic and Persian digits and separators, as ASCII. */
const inAscii = (cell: string): string =>
  cell
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[\u066a-\u066c]/g, (sign) => '%. '.charAt(sign.charCodeAt(0) - 0x66a));

export function numberReadings(cell: string): Reading[] {
  const text = inAscii(cell)
    .replace(/^(.*\d)-$/, '-$1')
    .replace(/^\((.*)\)$/, '-$1')
    .replace(/[\s'’\p{Sc}]/gu, '')
    .replace('−', '-')
    .replace(/^\+/, '');
  const percent = text.endsWith('%');
  const digits = percent ? text.slice(0, -1) : text;
  if (percent && /e/i.test(digits)) return [];
  const read = (style: string, pattern: RegExp, plain: string): Reading[] =>
    pattern.test(digits)
      ? [
          {
            value: percent
              ? String(Number(`${plain}e-2`))
              : plain.replace(/^(-?)0+(?=\d)/, '$1').replace(/^(-?)\./, '$10.'),
            style: /[.,]/.test(digits) ? style : undefined,
          },
        ]
      : [];
  const point = read(
    'decimal point',
    /^-?(?:\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|(?=\.))(?:\.\d+)?(?:e[+-]?\d+)?$/i,
    digits.replaceAll(',', ''),
  );
  const comma = read(
    'decimal comma',
    /^-?(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?(?:e[+-]?\d+)?$/i,
    digits.replaceAll('.', '').replace(',', '.'),
  );
  return point[0]?.value === comma[0]?.value ? point : [...point, ...comma];
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

function day(year: string, month: number | string, date: string, style?: string): Reading[] {
  const value = `${year.length === 2 ? `${Number(year) < 50 ? 20 : 19}${year}` : year}-${String(month).padStart(2, '0')}-${date.padStart(2, '0')}`;
  return new Date(value).toJSON()?.startsWith(value) ? [{ value, style }] : [];
}

export function dateReadings(cell: string): Reading[] {
  const text = inAscii(cell).replace(/[ T]0?0:00(?::00(?:\.0+)?)?Z?$/, '');
  const [a = '', b = '', c = '', more] = text
    .replace(/^\p{L}+day,? /iu, '')
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/, '')
    .split(/[\s,./年月日-]+/)
    .filter(Boolean);
  if (more !== undefined || c === '') return [];
  const monthOf = (word: string): number => MONTHS.indexOf(word.slice(0, 3).toLowerCase()) + 1;
  if (monthOf(a)) return day(c, monthOf(a), b);
  if (a.length === 4) return day(a, monthOf(b) || b, c);
  if (monthOf(b)) return day(c, monthOf(b), a);
  if (Number(a) === Number(b)) return day(c, a, b);
  return [...day(c, b, a, 'day first'), ...(text.includes('.') ? [] : day(c, a, b, 'month first'))];
}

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

export function truthReadings(cell: string): Reading[] {
  if (/^(?:true|t|yes|y|1|wahr|ja|vrai|oui|verdadero|sí|是)$/i.test(cell)) return [{ value: 'true' }];
  return /^(?:false|f|no|n|0|falsch|nein|faux|non|falso|否)$/i.test(cell) ? [{ value: 'false' }] : [];
}
