import { expect, test } from 'vitest';
import { object, string } from '../rules/testing.ts';
import { jobDraft } from './batch.ts';
import { searchCoverage, searchNote, sourcesByField, unsourcedIn } from './source-figures.ts';
import { answerOf, traceCase } from './sources.ts';
import { draftWith } from './testing.ts';

const draft = draftWith(['order_id', 'text'], [['K-77', 'Lamps at 19.50 and desks at 240.00']]);
const resultOf = (code, prices, variant = 0) => ({
  row: 0,
  variant,
  json: JSON.stringify({ code, paid: true, lines: prices.map((unit_price) => ({ unit_price })) }),
});
const sourcesOf = (result) => {
  const sent = jobDraft([{ ...draft, sourcesOff: ['code'] }], result);
  return traceCase({ draft: sent, answer: answerOf(sent, result) }, new Map());
};

test('a field is switched off and on with no second search', () => {
  const sources = sourcesOf(resultOf('Z-12', [19.5, 987.25]));
  expect(unsourcedIn(sources)).toEqual(['/code', '/lines/1/unit_price']);
  expect(unsourcedIn(sources, ['lines[].unit_price'])).toEqual(['/code']);
});

test('values are counted by field and variant, weakest field first', () => {
  const results = [resultOf('K-77', [19.5, 240]), resultOf('K-77', [19.5, 987.25], 1)];
  expect(sourcesByField(results, sourcesOf)).toMatchObject([
    {
      field: 'lines[].unit_price',
      variants: [
        { found: 2, notFound: 0 },
        { found: 1, notFound: 1 },
      ],
    },
    { field: 'code', found: 2, notFound: 0 },
  ]);
});

test('the figures say which answers they leave out', () => {
  const known = [{ isSearched: true }, { isSearched: false }, undefined];
  const results = [...known.map((_, row) => ({ row, json: '{}' })), { row: 3 }];
  const noteOn = (some) => searchNote(searchCoverage(some, ({ row }) => known[row]));
  expect(noteOn(results)).toMatch(/covers 1 of 3 answers: 1 still to search, 1 with input/);
  expect(noteOn(results.slice(0, 1))).toBeUndefined();
});

test.each([
  [{ json: '{"city":"Oslo"}' }, 'weather'],
  [{ json: '{"city":"Oslo","day":"Monday"}' }, 'forecast'],
  [{ json: '{"city":"Oslo"}', tool: 'forecast' }, 'forecast'],
  [{ json: '{"city":"Oslo"}', stopReason: 'end_turn' }, undefined],
])('the tool of %j is %s', (result, tool) => {
  const tools = Object.entries({ forecast: { city: string, day: string }, weather: { city: string } }).map(
    ([name, properties]) => ({ name, schema: JSON.stringify(object(properties)) }),
  );
  expect(answerOf({ ...draft, tools }, { stopReason: 'tool_use', ...result }).tool).toBe(tool);
});
