import { expect, test } from 'vitest';
import { summarize } from './summary.ts';

test.each([
  ['found found', '2 of 2 values', 0, [], true],
  ['found close missing', '1 of 3 values', 2, [], false],
  ['found derived off', '1 of 3 values', 0, ['1 is not a direct quote', '1 switched off'], false],
  ['found unknown unknown', '1 of 3 values', 0, ['2 could not be searched for'], false],
  ['off', '0 of 1 value', 0, ['1 switched off'], false],
])('%s', (statuses, count, unsourced, unexamined, isComplete) => {
  const values = statuses.split(' ').map((status) => ({ status }));
  expect(summarize(values as never, true)).toEqual({
    headline: `${count} found in the input`,
    unsourced,
    unexamined,
    isComplete,
  });
});

test('with no text there is no count', () => {
  expect(summarize([{ status: 'unknown' }], false)).toMatchObject({
    headline: 'The input has no text to search',
    isComplete: false,
  });
});
