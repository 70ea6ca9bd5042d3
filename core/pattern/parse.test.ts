import { expect, test } from 'vitest';
import { parsePattern } from './parse.ts';

test.each([
  ['^\\p{L}+$', true],
  ['\\-[\\w-.]{', false],
])('%s is read with unicode %s', (source, unicode) => {
  expect(parsePattern(source)).toMatchObject({ unicode, tree: { start: 0, end: source.length } });
});

test.each([
  ['a(b', 'Unterminated group', 3],
  ['a: **', 'Nothing to repeat', 5],
])('%s is refused', (source, message, index) => {
  expect(parsePattern(source)).toEqual({ error: { message, index, cause: 'syntax' } });
});

test('nesting past the call stack is an error, and the next pattern is unharmed', () => {
  expect(parsePattern('('.repeat(50_000) + ')'.repeat(50_000))).toMatchObject({ error: { cause: 'depth' } });
  expect(parsePattern('(?<a>b)\\k<a>')).toHaveProperty('tree');
});
