import { expect, test } from 'vitest';
import { object, string } from '../rules/testing.ts';
import { Scorer } from './scorer.ts';
import { draftWith, lineFor } from './testing.ts';
import { isFewEditsApart } from './text-match.ts';

const number = { type: 'number' };
const list = (items) => ({ type: 'array', items });
const schema = JSON.stringify(
  object({
    name: string,
    tax: number,
    buyer: object({ name: string, city: string }),
    tags: list(string),
    sizes: list(number),
    lines: list(object({ sku: string, amount: number, note: string, tags: list(string) })),
  }),
);
const text = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
const draftFor = (labels, match) =>
  draftWith(
    Object.keys(labels).map((place) => `expected.${place}`),
    [Object.values(labels).map(text)],
    { output: { enabled: true, schema }, match },
  );
const score = (labels, answer, match) => lineFor(draftFor(labels, match), text(answer));
const places = ({ misses }) =>
  misses.map(({ kind, pointer, near }) => `${kind} ${pointer}${near ? ` ~${text(near.rule)}` : ''}`);

test.each([
  ['exact', 'Acme Ltd', 'ACME LTD', false],
  ['loose', 'Acme, Ltd.', 'ACME  LTD', true],
  ['loose', 'Müller S.A.', 'MÜLLER SA', true],
  ['loose', 'Straße 5', 'STRASSE 5', true],
  ['loose', 'INV-2027-001', 'inv 2027 001', true],
  ['loose', 'No. 5', 'no.5', true],
  ['loose', 'Acme Ltd', 'Acne Ltd', false],
  ['similar', 'Baltic Tools Ltd', 'Baltik Tool Ltd.', true],
  ['similar', 'Baltic Tools Ltd', 'Nordic Foods Ltd', false],
  ['similar', 'Invoice number 1001', 'Invoice number 1002', false],
  ['ignore', 'a', 'b', true],
])('under %s, %j against %j is %s', (rule, name, given, isMet) =>
  expect(score({ name }, { name: given }, { name: rule }).misses.length === 0).toBe(isMet),
);

test.each([
  ['1.5', '15'],
  ['Steel bolt of 1.5 mm', 'Steel bolt of 15 mm'],
  ['1,5', '15'],
  ['1 5', '15'],
  ['1.5', '1-5'],
  ['-5', '5'],
  ['Balance −5', 'Balance 5'],
  ['.5', '5'],
  ['5%', '5'],
  ['$5', '€5'],
  ['C#', 'C'],
  ['A-', 'A'],
  ['10²', '102'],
  ['-', '?'],
])('%j is never %j', (name, given) => {
  for (const rule of ['exact', 'loose', 'similar'])
    expect(places(score({ name }, { name: given }, { name: rule }))).toEqual(['wrong /name']);
});

test('the edit limit agrees with the full table of distances', () => {
  let seed = 7;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const distance = (a, b) => {
    let above = [...Array(b.length + 1).keys()];
    for (const [i, x] of [...a].entries()) {
      const row = [i + 1];
      for (const [j, y] of [...b].entries())
        row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + Number(x !== y)));
      above = row;
    }
    return above.at(-1);
  };
  for (let round = 0; round < 2000; round++) {
    const letters = Array.from({ length: random(25) }, () => 'abc'[random(3)]);
    const a = letters.join('');
    for (let edits = random(8); edits > 0; edits--)
      letters.splice(random(letters.length + 1), random(2), ...'abc'[random(3)].repeat(random(2)));
    const b = letters.join('');
    expect(isFewEditsApart(a, b), `${a} ${b}`).toBe(distance(a, b) <= Math.floor(Math.max(a.length, b.length) / 5));
  }
});

test.each([
  [0.01, '1', '1.01', true],
  [0.01, '1284.5', '1284.49', true],
  [0.01, '1', '1.0100000000000000001', false],
  ['0.01', '0.07', '0.08', true],
  [1, '9007199254740993', '9007199254740995', false],
  ['1%', '-110', '-111.1', true],
  ['1%', '110', '111.11', false],
  ['1%', '0', '0.001', false],
  [1, '1', '1e999999999', false],
  [1, '1', 'null', false],
  [1, '1', '"1"', false],
])('within %j, %s against %s is %s', (within, tax, given, isMet) =>
  expect(score({ tax }, `{"tax":${given}}`, { tax: { within } }).misses.length === 0).toBe(isMet),
);

test('a rule on a group reaches inside it, and the nearest rule wins', () => {
  const labels = { buyer: { name: 'Ann', city: 'Riga' } };
  const answer = { buyer: { name: 'ANN', city: 'RIGA' } };
  expect(places(score(labels, answer, { buyer: 'loose' }))).toEqual([]);
  for (const buyer of ['loose', 'ignore'])
    expect(places(score(labels, answer, { buyer, 'buyer.city': 'exact' }))).toEqual(['wrong /buyer/city ~loose']);
  expect(score(labels, answer, { buyer: 'ignore' }).verdict).toBe('unchecked');
});

const [a, b, c, d] = ['A', 'B', 'C', 'D'].map((sku, index) => ({ sku, amount: 10 * (index + 1) }));
const ANY = { lines: 'any-order' };

test.each([
  [[c, a, b], {}, ['wrong /lines ~any-order']],
  [[c, a, b], ANY, []],
  [[a, c], {}, ['missing /lines']],
  [[d, a, b, c], {}, ['extra /lines/0']],
  [[c, d, a], ANY, ['missing /lines', 'extra /lines/1']],
  [[a, a, b, c], ANY, ['extra /lines/1']],
  [[a, { ...b, amount: 2 }, c], {}, ['wrong /lines/1/amount']],
  [[{ ...b, amount: 2 }, c, a], ANY, ['wrong /lines/0/amount']],
  [[{ ...b, sku: 'b' }, c, a], {}, ['wrong /lines ~any-order', 'wrong /lines/0/sku ~loose']],
  [[{ ...b, note: 'x' }, c, a], ANY, ['extra /lines/0/note']],
  [[{ ...b, note: 'x' }, c, a], { ...ANY, 'lines[].note': 'ignore' }, []],
  [[{ ...b, amount: 20.01 }, c, a], { ...ANY, 'lines[].amount': { within: 0.01 } }, []],
  [[], ANY, ['missing /lines', 'missing /lines', 'missing /lines']],
  [null, ANY, ['wrong /lines']],
])('the list %j under %j gives %j', (lines, match, expected) =>
  expect(places(score({ lines: [a, b, c] }, { lines }, match))).toEqual(expected),
);

test('the best pairing is found where equal items would block it', () =>
  expect(places(score({ sizes: [1, 2] }, { sizes: [3, 2] }, { sizes: 'any-order', 'sizes[]': { within: 1 } }))).toEqual(
    [],
  ));

test('any-order reaches lists in lists', () => {
  const lines = [
    { ...a, tags: ['x', 'y'] },
    { ...a, tags: ['y', 'z'] },
  ];
  expect(
    places(
      score(
        { lines },
        {
          lines: [
            { ...a, tags: ['z', 'y'] },
            { ...a, tags: ['y', 'x'] },
          ],
        },
        ANY,
      ),
    ),
  ).toEqual([]);
});

test('accepting an order keeps the rule that the list has', () => {
  const [{ near }] = score({ tags: ['a', 'b'] }, { tags: ['B', 'A'] }, { tags: 'loose' }).misses;
  expect(score({ tags: ['a', 'b'] }, { tags: ['B', 'A'] }, { tags: 'loose', [near.field]: near.rule }).verdict).toBe(
    'correct',
  );
});

test('columns that name items are paired as whole items', () => {
  const labels = { 'lines[0].sku': 'A', 'lines[0].amount': '10', 'lines[1].sku': 'B', 'lines[1].amount': '20' };
  expect(score(labels, { lines: [b, a] }, ANY).verdict).toBe('correct');
  expect(score(labels, { lines: [b, a] }).misses.map(({ near }) => near.rule)).toEqual(Array(4).fill('any-order'));
  expect(
    score(
      labels,
      {
        lines: [
          { ...a, amount: 20 },
          { ...b, amount: 10 },
        ],
      },
      ANY,
    ).verdict,
  ).toBe('wrong');
});

test('of 1,000 shuffled items, only the planted mistakes are reported', () => {
  const lines = Array.from({ length: 1000 }, (_, index) => ({ sku: `Part ${index}`, amount: index + 1 }));
  const given = lines
    .map((_, index) => lines[(index * 387) % 1000])
    .map(({ sku, amount }, index) => ({ sku, amount: index === 5 ? -1 : amount + 0.25 }));
  expect(places(score({ lines }, { lines: given }, { ...ANY, 'lines[].amount': { within: 0.25 } }))).toEqual([
    'wrong /lines/5/amount',
  ]);
});

test('a rule that names no field, or has no amount, is reported', () => {
  const match = {
    nmae: 'loose',
    'lines.sku': 'loose',
    'lines[0].sku': 'loose',
    'Lines[].SKU': 'loose',
    tax: { within: 'a bit' },
  };
  const scorer = new Scorer(draftFor({}, match));
  expect(scorer.unusedRules).toEqual(['nmae', 'lines.sku', 'lines[0].sku']);
  expect(scorer.problems).toEqual([expect.stringContaining('`tax`')]);
});

test.each([
  [{ total: '€1,207.50' }, { total: '1207.5' }, []],
  [{ total: '1207.5' }, { total: '1207.500' }, []],
  [{ total: '0' }, { total: '0.00' }, []],
  [{ total: '1207.5' }, { total: '1207.6' }, ['/total']],
  [{ total: '7' }, { total: '007' }, ['/total']],
  [{ total: '9007199254740993' }, { total: '9007199254740992' }, ['/total']],
  [{ parts: [45, '2.50'] }, { parts: ['45.00', 2.5] }, []],
  [{ tax: '5' }, { tax: '5' }, ['/tax']],
])('a decimal may be a number or a string: %j and %j', (labels, answer, missed) => {
  const decimal = { anyOf: [number, string] };
  const output = {
    enabled: true,
    schema: JSON.stringify(object({ total: decimal, parts: list(decimal), tax: number })),
  };
  const { misses } = lineFor({ ...draftFor(labels), output }, text(answer));
  expect(misses.map(({ pointer }) => pointer)).toEqual(missed);
});
