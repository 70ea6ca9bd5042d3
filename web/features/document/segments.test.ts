import { expect, test } from 'vitest';
import { chunksOf, segmentsOf } from './segments.ts';

test.each(['a line\n', 'word ', 'x', 'a😀'])('a long text of %j is cut into short, whole pieces', (unit) => {
  const text = unit.repeat(20_000);
  const pieces = chunksOf(text).map(({ start, end }) => text.slice(start, end));
  expect(pieces.join('')).toBe(text);
  expect(pieces.filter((piece) => piece.length > 8000 || !piece.isWellFormed())).toEqual([]);
});

test.each([
  [undefined, ['0-2 ', '2-4 long', '4-6 short', '6-8 long', '8-10 ']],
  ['long', ['0-2 ', '2-8 long', '8-10 ']],
])('a mark inside another shows, unless the other is selected (%s)', (selected, expected) => {
  const mark = (id: string, start: number, end: number) => ({ id, isClose: false, place: { part: 0, start, end } });
  const segments = segmentsOf({ start: 0, end: 10 }, [mark('long', 2, 8), mark('short', 4, 6)], selected);
  expect(segments.map(({ start, end, mark }) => `${start}-${end} ${mark?.id ?? ''}`)).toEqual(expected);
});
