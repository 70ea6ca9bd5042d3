import { inAscii, type Reading } from './reading.ts';

const CODES = 'USD|EUR|GBP|CHF|JPY|CNY|RMB|CAD|AUD|INR|SEK|NOK|DKK|PLN|CZK|BRL|MXN|HKD|SGD|MYR';
const CURRENCY_NAME = new RegExp(
  `^(?:${CODES}|RM|Rs\\.?|人民币|[A-Z]{1,2}(?=\\$))|(?:${CODES}|kr\\.?|zł|[元円]整?)$`,
  'g',
);
const POINT_CURRENCY = /(?<!R)\$|[£¥￥元円]|USD|GBP|CNY|RMB|JPY/;
/** The accounting format shows zero as a currency sign and a dash. */
const ACCOUNTING_ZERO = /^\s*(?:\p{Sc}\s*[-–—]|[-–—]\s*\p{Sc})\s*$/u;

/** Every way to read a number as spreadsheets and documents write it. */
export function numberReadings(cell: string): Reading[] {
  const unitless = inAscii(cell).trim().replace(CURRENCY_NAME, '');
  if (ACCOUNTING_ZERO.test(unitless)) return [{ value: '0' }];
  const text = unitless
    .trim()
    .replace(/^(.*\d)-$/, '-$1')
    .replace(/^\p{Sc}?\s*\((.*)\)$/u, '-$1')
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
  // Nobody writes dollars, pounds or yuan with a decimal comma and three decimals.
  if (point.length > 0 && /,/.test(digits) && POINT_CURRENCY.test(cell)) return point;
  return point[0]?.value === comma[0]?.value ? point : [...point, ...comma];
}
