import { expect, test, vi } from 'vitest';
import { unsourcedIn } from '../../../core/cases/source-figures.ts';
import { traceCases } from '../../../core/cases/sources.ts';
import { draftWith } from '../../../core/cases/testing.ts';
import { BatchSearch } from './batch-search.ts';

const draft = draftWith(
  ['order_id', 'text'],
  Array.from({ length: 120 }, (_, row) => [`K-${1000 + row}`, 'A lamp']),
);
const resultOf = (row, code = `K-${1000 + row}`) => ({ row, variant: 0, repeat: 0, json: JSON.stringify({ code }) });
const results = draft.cases.rows.map((_, row) => resultOf(row));

function start(trace) {
  const search = new BatchSearch({ id: 'batch', draft }, { trace });
  search.subscribe(() => {});
  return search;
}

test('each answer is searched once, and one that was run again is searched again', async () => {
  const trace = vi.fn(async (...args) => traceCases(...args));
  const search = start(trace);
  search.cover(results.slice(0, 70));
  search.cover(results);
  await search.finish();
  const rerun = structuredClone(results).with(7, resultOf(7, 'Invented'));
  expect(search.sourcesOf(rerun[7])).toBeUndefined();
  search.cover(rerun);
  await search.finish();
  expect(trace.mock.calls.flatMap(([cases]) => cases)).toHaveLength(121);
  expect(rerun.map((result) => unsourcedIn(search.sourcesOf(result)))).toEqual(
    rerun.map(({ row }) => (row === 7 ? ['/code'] : [])),
  );
});

test('a search that fails calls nothing found, and says why', async () => {
  const search = start(() => Promise.reject(new Error('Stopped.')));
  search.cover(results);
  await search.finish();
  expect(search.sourcesOf(results[119])).toEqual({ isSearched: false, reason: 'Stopped.' });
});
