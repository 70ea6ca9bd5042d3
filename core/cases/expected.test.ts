import { expect, test } from 'vitest';
import { readExpectations } from './expected.ts';
import { draftWith, lineFor } from './testing.ts';

function expectationsOf(draft) {
  const { byCase, problems } = readExpectations(draft);
  if (problems.length > 0) throw new Error(problems[0]);
  return byCase;
}

const answer =
  '{"code":"007","size":"Large","paid":true,"due":"2027-02-01","note":null,"lines":[{"unit_price":1234.5,"count":9007199254740993}]}';
const isMet = (draft, json) => lineFor(draft, json).verdict === 'correct';
const tableOf = (place, cells) =>
  draftWith(
    [`expected.${place}`],
    cells.map((cell) => [cell]),
  );
const read = (place, ...cells) => expectationsOf(tableOf(place, cells));

test.each([
  ['code', ['007'], true],
  ['code', ['7'], false],
  ['size', ['large'], true],
  ['paid', ['TRUE'], true],
  ['paid', ['no'], false],
  ['note', ['null'], true],
  ['due', ['1 Feb 2027'], true],
  ['due', ['February 1st, 2027'], true],
  ['due', ['01.02.2027'], true],
  ['due', ['2027/2/1 00:00:00'], true],
  ['due', ['01/02/2027', '25/02/2027'], true],
  ['due', ['01/02/2027', '02/25/2027'], false],
  ['lines[0].unit_price', ['$1,234.50'], true],
  ['lines[0].unit_price', ['1.234,5 €'], true],
  ['lines[0].unit_price', ['1234,500', '2,5'], true],
  ['lines[0].unit_price', ['١٬٢٣٤٫٥'], true],
  ['due', ['۲۰۲۷/۲/۱'], true],
  ['lines[1].unit_price', ['1'], false],
  ['lines[0].count', ['9007199254740993'], true],
  ['lines[0].count', ['9007199254740992'], false],
  ['lines[0]', ['{"count": 9007199254740993, "unit_price": 1234.50}'], true],
])('%s against %j is %s', (place, cells, met) => expect(isMet(tableOf(place, cells), answer)).toBe(met));

test('an empty cell is unchecked', () => expect(read('code', ' ')).toEqual([[]]));

test.each([
  ['due', '01/02/2027', 'could be 2027-02-01 or 2027-01-02'],
  ['lines[0].unit_price', '1,234', 'could be 1234 or 1.234'],
  ['paid', 'perhaps', 'not of type boolean'],
  ['totl', '1', 'names nothing in the schema'],
])('%s of %j is refused', (place, cell, words) => expect(() => read(place, cell)).toThrow(words));

test('the type and the other columns settle a number, or else it is refused', () => {
  const accepted = (columns, row) => expectationsOf(draftWith(columns, [row]))[0][0].accepted;
  expect(['1.200', '1,200', '１２００'].flatMap((cell) => accepted(['expected.lines[0].count'], [cell]))).toEqual([
    1200, 1200, 1200,
  ]);
  expect(() => read('lines[0].count', '1.000')).toThrow('could be 1 or 1000');
  const prices = ['expected.lines[0].unit_price', 'expected.lines[1].unit_price'];
  expect(accepted(prices, ['1.234', '5.25-'])).toEqual([1.234]);
  expect(() => accepted(prices, ['1.234', '2,5'])).toThrow('could be 1.234 or 1234');
});

test.each([
  ['2027-02-01T11:00:00+01:00', true],
  ['2027-02-01T11:00:00Z', false],
])('the time %s is compared as an instant', (cell, met) => {
  const output = { enabled: true, schema: '{"type":"string","format":"date-time"}' };
  expect(isMet(draftWith(['expected'], [[cell]], { output }), '"2027-02-01T10:00:00Z"')).toBe(met);
});

const timed = (format, cells) =>
  draftWith(
    ['expected'],
    cells.map((cell) => [cell]),
    { output: { enabled: true, schema: JSON.stringify({ type: 'string', format }) } },
  );

test.each([
  ['date-time', ['3/12/2027 14:30', '3/25/2027 9:00'], '2027-03-12T14:30:00+01:00', true],
  ['date-time', ['3/12/2027 14:30', '25/3/2027 9:00'], '2027-03-12T14:30:00Z', false],
  ['date-time', ['12.03.2027 14:30:00'], '2027-03-12T14:30:00.000Z', true],
  ['date-time', ['March 12, 2027 at 2:30 PM'], '2027-03-12T14:30:00Z', true],
  ['date-time', ['2027-03-12 12:00 am'], '2027-03-12T00:00:00Z', true],
  ['date-time', ['2027-03-12 14:30'], '2027-03-12T14:31:00Z', false],
  ['date-time', ['2027-03-12 14:30 UTC'], '2027-03-12T14:30:00+01:00', false],
  ['date-time', ['2027-03-12 14:30+0100'], '2027-03-12T13:30:00Z', true],
  ['time', ['2:30 pm'], '14:30:00Z', true],
  ['time', ['2:30'], '14:30:00Z', false],
])('the %s %j against %s is %s', (format, cells, actual, met) =>
  expect(isMet(timed(format, cells), JSON.stringify(actual))).toBe(met),
);

test.each([
  ['3/12/2027 14:30', 'could be 2027-12-03T14:30:00 or 2027-03-12T14:30:00'],
  ['2027-03-12', 'not a date with a time'],
  ['2027-03-12 25:00', 'not a date with a time'],
])('the date-time %j is refused', (cell, words) =>
  expect(() => expectationsOf(timed('date-time', [cell]))).toThrow(words),
);
