import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson, readJson, syntaxProblem } from './parse.ts';
import { pretty, stringify } from './stringify.ts';

const seeded = { seed: 1, numRuns: 300 };

test.each([
  '{"2":1,"b":2,"1":3}',
  '{"__proto__":{"a":1},"constructor":2}',
  '[9007199254740993,1e400,0.1234567890123456789012,-12345678901234567890]',
])('%s survives a round trip', (text) => expect(stringify(readJson(text))).toBe(text));

test.each([
  ['{"a": 1 "b": 2}', 'Expected `,` or `}`'],
  ["{'a': 1}", 'straight double quotes'],
  ['{"a": True}', '`True`'],
  ['{"a": "\\d"}', 'not a JSON escape'],
  ['{"a":\u00a01}', 'U+00A0'],
  ['{"a": 01}', '`01`'],
  ['[1,]', 'trailing comma'],
  ['// note\n1', 'comment'],
  ['', 'ends where a value'],
  ['['.repeat(100_000), '512 levels'],
])('names what is wrong with %.30j', (text, message) => {
  expect(syntaxProblem(parseJson(text))?.message).toContain(message);
});

test('a byte order mark and CRLF change nothing', () => expect(readJson('\ufeff{\r\n"a": 1\r\n}')).toEqual({ a: 1 }));

test('reads what it wrote', () => {
  fc.assert(
    fc.property(fc.json({ stringUnit: 'binary' }), (text) => {
      expect(JSON.stringify(readJson(pretty(JSON.parse(text))))).toBe(JSON.stringify(JSON.parse(text)));
    }),
    seeded,
  );
});

test('accepts exactly what JSON.parse accepts', () => {
  const damage = fc.constantFrom('', ',', '"', '\\', '}', ']', '0', '-', '.', 'e', ' ', '\n', ':');
  fc.assert(
    fc.property(fc.json(), fc.nat(), damage, (json, place, character) => {
      const at = place % json.length;
      const text = json.slice(0, at) + character + json.slice(at + 1);
      if (readJson(text) === undefined) expect(() => JSON.parse(text)).toThrow();
      else expect(() => JSON.parse(text)).not.toThrow();
    }),
    { ...seeded, numRuns: 3000 },
  );
});

test('a cut text keeps what it had and says where it was cut', () => {
  const { root, openPath, error } = parseJson('{"items": [{"n": 1}, {"note": "half\\u00');
  expect([root.value, openPath, error.cause]).toEqual([
    { items: [{ n: 1 }, { note: 'half' }] },
    ['items', 1, 'note'],
    'end',
  ]);
});
