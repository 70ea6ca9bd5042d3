import { expect, test } from 'vitest';
import { jobsOf } from '../../../core/cases/batch.ts';
import { planBatch } from '../../../core/cases/plan.ts';
import { draftWith } from '../../../core/cases/testing.ts';
import { estimateNotes } from './notes.ts';

const RULES = 'Read the order with care. '.repeat(600);

test.each([
  [{ system: RULES }, true],
  [{ system: RULES, cache: true }, false],
  [{}, false],
])('a saving that caching is not yet making says how to switch it on: %#', (more, isSaid) => {
  const draft = draftWith(['order_id', 'text'], Array(40).fill(['1', 'x']), more);
  const notes = estimateNotes(draft, 'vertex', planBatch(draft, 'vertex'), { finished: [], pending: jobsOf(draft) });
  expect(notes.join(' ').includes('cache: true')).toBe(isSaid);
});
