import { inAscii, type Reading } from './reading.ts';

/** Every way to read a number as spreadsheets and documents write it. */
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
