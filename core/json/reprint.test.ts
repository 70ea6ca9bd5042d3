import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from './parse.ts';
import { applyPatch } from './patch.ts';
import { reprint } from './reprint.ts';

function edited(text, patch) {
  const { root } = parseJson(text);
  return reprint(text, root, applyPatch(root.value, patch));
}

test.each([
  ['{"a":1.0,"b":2}', ['b'], 3, '{"a":1.0,"b":3}'],
  ['{ "a": "\\u0041" }', ['b'], [1, 2], '{ "a": "\\u0041", "b": [1, 2] }'],
  ['\ufeff{\r\n\t"a": 1\r\n}\r\n', ['b'], { c: 1 }, '\ufeff{\r\n\t"a": 1,\r\n\t"b": {\r\n\t\t"c": 1\r\n\t}\r\n}\r\n'],
  ['{\n    "a": 1,\n\n    "b": 2,\n    "c": 3\n}', ['c'], undefined, '{\n    "a": 1,\n\n    "b": 2\n}'],
  ['{"2": 1, "1": 2}', ['0'], 3, '{"2": 1, "1": 2, "0": 3}'],
  ['{"a": 1, "a": 2}', ['a'], 3, '{"a": 1, "a": 3}'],
  ['{"a": [1]}', ['a', 0], undefined, '{"a": []}'],
])('in %j, %j becomes %j', (text, path, value, expected) => expect(edited(text, [{ path, value }])).toBe(expected));

test('no change keeps the text, and any change gives the changed value', () => {
  const path = fc.array(fc.constantFrom('a', 'b'), { maxLength: 3 });
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.jsonValue({ maxDepth: 1 }),
      fc.dictionary(fc.constantFrom('a', 'b', '1'), tie('tree')),
    ),
  }));
  const property = fc.property(
    tree,
    fc.constantFrom('', '\t', '   '),
    path,
    fc.jsonValue(),
    (before, indent, steps, after) => {
      const text = JSON.stringify(before, null, indent);
      const patch = () => [{ path: steps, value: JSON.parse(JSON.stringify(after)) }];
      expect(edited(text, [])).toBe(text);
      expect(JSON.parse(edited(text, patch()))).toEqual(applyPatch(JSON.parse(text), patch()));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
