import { expect, test } from 'vitest';
import { fieldRemarks } from './field-remarks.ts';

const line = (row, variant, repeat, ...cells) => ({ result: { row, variant, repeat }, isAnswered: true, cells });

test('a case counts once however many of its answers differ, and only if it has several', () => {
  const lines = [
    line(0, 0, 0, '1', '"a"', '1'),
    line(0, 0, 1, '1', '"b"', '1'),
    line(0, 1, 0, '2', '"a"', '1'),
    line(0, 2, 0, '3', '"a"', '1'),
    line(1, 0, 0, 'null', '"a"', '1'),
    line(1, 1, 0, 'null', '"a"', '1'),
    { ...line(2, 0, 0), isAnswered: false },
    line(2, 1, 0, undefined, '"b"', '1'),
  ];
  expect(fieldRemarks([{}, { isListed: true }, {}], lines)).toEqual([
    'Variants differ in 1 of 2 · Null or missing in 3 of 7',
    'Repeats differ in 1 of 1 · a ×5, b ×2',
    '',
  ]);
});
