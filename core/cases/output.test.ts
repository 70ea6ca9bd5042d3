import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { csv } from './output.ts';
import { Scorer } from './scorer.ts';
import { draftWith } from './testing.ts';

test('the CSV says which values look corrupted', () => {
  const draft = draftWith();
  const scorer = new Scorer(draft);
  const result = { row: 0, variant: 0, repeat: 0, kind: 'ok', json: '{}', ms: 1, cost: 0, simulated: false };
  const suspects = ['/code', '/note'].map((pointer) => ({ pointer, message: 'Cut.' }));
  const read = (results) =>
    Papa.parse(csv(draft, scorer.columns, results.map(scorer.lineOf)).trim(), { header: true }).data;
  expect(read([{ ...result, suspects }, result]).map((row) => row.suspects)).toEqual(['/code: Cut.\n/note: Cut.', '']);
  expect(read([result])[0]).not.toHaveProperty('suspects');
});
