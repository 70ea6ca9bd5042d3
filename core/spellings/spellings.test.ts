import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dateReadings } from './dates.ts';
import { numberReadings } from './numbers.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const locale = fc.constantFrom('en-US', 'en-GB', 'en-IN', 'de-DE', 'de-CH', 'fr-FR', 'sv-SE', 'ja-JP', 'zh-CN');

test('a number as any locale writes it has the right value among its readings', () =>
  fc.assert(
    fc.property(fc.integer({ min: -1e9, max: 1e9 }), fc.integer({ min: 0, max: 3 }), locale, (whole, places, name) => {
      const number = whole / 10 ** places;
      expect(numberReadings(number.toLocaleString(name)).map(({ value }) => Number(value))).toContain(number);
    }),
    SEEDED,
  ));

test('a date as any locale writes it has the right day among its readings', () =>
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 25_000 }), locale, (days, name) => {
      const date = new Date(days * 86_400_000);
      const written = date.toLocaleDateString(name, { timeZone: 'UTC' });
      expect(dateReadings(written).map(({ value }) => value)).toContain(date.toJSON().slice(0, 10));
    }),
    SEEDED,
  ));

test('any other text is read as a number or a day, or not at all', () =>
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'0123456789.,-/ e%()$') }), (text) => {
      for (const { value } of numberReadings(text)) expect(Number(value)).not.toBeNaN();
      for (const { value } of dateReadings(text)) expect(value).toMatch(/^\d{4}-\d\d-\d\d$/);
    }),
    { ...SEEDED, numRuns: 5000 },
  ));

test.each([
  ['279.06元', ['279.06']],
  ['￥1,280元', ['1280']],
  ['$-', ['0']],
  [' $ -   ', ['0']],
  ['- €', ['0']],
  ['$1,308', ['1308']],
  ['US$1,308', ['1308']],
  ['$ (1,308.50)', ['-1308.50']],
  ['1.308,50 EUR', ['1308.50']],
  ['1,308', ['1308', '1.308']],
  ['R$ 1,308', ['1308', '1.308']],
  ['-', []],
  ['USD', []],
])('%j reads as %j', (cell, values) => {
  expect(numberReadings(cell).map(({ value }) => value)).toEqual(values);
});
