import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Backtracker } from './backtrack.ts';
import { matches } from './match.ts';
import { parsePattern } from './parse.ts';

test.each([
  ['b+', 'abbc', true],
  ['^b', 'ab', false],
  ['a$', 'a\n', false],
  ['^.$', '😀', true],
  ['^\\-?.$', '😀', false],
  ['(?<=😀)a', '😀a', true],
  ['^\\p{Lu}\\p{Ll}+$', 'Émile', true],
  ['^(?=.*\\d)(?=.*[A-Z]).{8,}$', 'Password1', true],
  ['^(?=.*\\d)(?=.*[A-Z]).{8,}$', 'password1', false],
  ['^(?<q>["\']).*\\k<q>$', '"a"', true],
  ['^(?<q>["\']).*\\k<q>$', '"a\'', false],
  ['^(?:(a)|b)+\\1$', 'ab', true],
  ['^(?i:ab(?-i:c))$', 'ABc', true],
  ['^(?i:ab(?-i:c))$', 'ABC', false],
  ['(?m:^b$)', 'a\nb\nc', true],
  ['^a{2,1000000}$', 'aaa', true],
  ['^(?:a{1000}){1000}$', 'aaa', false],
  ['(', '', undefined],
])('%s on %j is %s', (pattern, text, expected) => {
  expect(matches(pattern, text)).toBe(expected);
});

test.each([
  ['^(a+)+$', false],
  ['(a|aa)*b', false],
  ['^(?:(?=.*!).)*$', true],
  ['(?<!b.*)!', true],
  ['^.{0,2000000}$', true],
  ['^(a)\\1*!$', true],
])('%s gets through a megabyte', (pattern, expected) => {
  expect(matches(pattern, `${'a'.repeat(2 ** 20)}!`)).toBe(expected);
});

test.each(['^(a+)+\\1$', '(?:){999999999999}b', '^(a{1,9999}){1,9999}$'])('%s runs out of steps', (pattern) => {
  expect(matches(pattern, `${'a'.repeat(60)}!`)).toBeUndefined();
});

const { choice: patterns } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom('a', 'b', '.', '[ab]', '[^a]', '\\w', '\\s', 'é', '\\1', '\\2', '^', '$', '\\b', '\\B'),
    fc
      .tuple(fc.constantFrom('(', '(', '(?:', '(?=', '(?!', '(?<=', '(?<!'), tie('choice'))
      .map(([a, b]) => `${a}${b})`),
  ),
  term: fc.tuple(tie('atom'), fc.constantFrom('', '', '', '', '*', '+', '?', '*?', '{2}', '{0,2}', '{2,}', '{1,2}?')),
  choice: fc
    .array(fc.array(tie('term'), { maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((options) => options.map((terms) => terms.flat().join('')).join('|')),
}));

test('both engines agree with the native one', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom('a', 'a', 'b', ' ', 'é', '\n'), maxLength: 6 }), {
    minLength: 4,
  });
  const property = fc.property(patterns, fc.boolean(), texts, (body, anchored, samples) => {
    const source = anchored ? `^(?:${body})$` : body;
    const parsed = parsePattern(source);
    if ('error' in parsed) return void expect(() => new RegExp(source)).toThrow();
    const native = new RegExp(source, parsed.unicode ? 'u' : '');
    for (const text of samples) {
      expect(matches(source, text)).toBe(native.test(text));
      expect(new Backtracker(text, parsed.unicode).search(parsed.tree, false)).toBe(native.test(text));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
