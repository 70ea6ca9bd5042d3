import { expect, test } from 'vitest';
import { excerpts } from './reasons.ts';

test('short values are shown whole', () => {
  expect(excerpts('GLOBEX LTD', 'Globex Ltd')).toEqual(['GLOBEX LTD', 'Globex Ltd']);
});

test.each([0, 100, 159, 5000])('long values show a difference that comes after %i characters', (length) => {
  const [before, after] = ['a'.repeat(length), 'z'.repeat(500)];
  const [actual, expected] = excerpts(`${before}RED${after}`, `${before}BLUE${after}`);
  expect(actual).toContain('RED');
  expect(expected).toContain('BLUE');
  expect(actual.length).toBeLessThan(170);
});
