import { expect, test } from 'vitest';
import { splitAtDifference } from './difference.ts';

test.each([
  ['1,248.50', '1284.5', true, '1,2[48].50'],
  ['€ 541,00', '540', true, '€ 54[1],00'],
  ['1,500', '1600', true, '1,[5]00'],
  ['A-20417', 'A-2041', false, 'A-2041[7]'],
  ['BALTIC Tools Ltd.', 'Baltic Toals Ltd', false, 'BALTIC To[o]ls Ltd.'],
  ['Jon Smith', 'John Smith', false, '[Jon Smith]'],
])('%s differs from %s', (quote, value, isNumber, expected) => {
  const [before, differing, after] = splitAtDifference(quote, value, isNumber);
  expect(`${before}[${differing}]${after}`).toBe(expected);
});
