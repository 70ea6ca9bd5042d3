import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatJson } from './format.ts';

test('indents as JSON.stringify does', () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    expect(formatJson(JSON.stringify(value, null, '\t'))).toBe(JSON.stringify(value, null, 2));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ['[12345678901234567891,1.0]', '[\n  12345678901234567891,\n  1.0\n]'],
  ['{"a":["b, {c', '{\n  "a": [\n    "b, {c'],
  ['"a \\', '"a \\'],
])('changes only the white space of %s', (text, expected) => expect(formatJson(text)).toBe(expected));
