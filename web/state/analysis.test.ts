import { expect, test, vi } from 'vitest';
import * as worker from '../platform/workers/core.ts';
import { reanalyse, useAnalysis } from './analysis.ts';
import { currentDraft, editDraft } from './draft.ts';
import { applyFix } from './fixes.ts';
import { withFreshStores } from './testing.ts';

withFreshStores();

test('fast typing analyses the first draft and the last', async () => {
  vi.spyOn(worker, 'inWorker').mockResolvedValue({});
  const analyses = ['a', 'ab', 'abc'].map((system) => {
    editDraft({ system });
    return reanalyse();
  });
  await Promise.all(analyses);
  expect(worker.inWorker.mock.calls.map(([, draft]) => draft.system)).toEqual(['a', 'abc']);
  expect(useAnalysis.getState().of).toBe(currentDraft());
});

test.each([
  [false, 'Fixed'],
  [true, 'Typed'],
])('a fix never undoes typing (typed meanwhile: %s)', async (types, system) => {
  useAnalysis.setState({ of: currentDraft() });
  vi.spyOn(worker, 'inWorker').mockResolvedValue({ ...currentDraft(), system: 'Fixed' });
  const fixing = applyFix({ fix: { title: 'Fix it' } });
  if (types) editDraft({ system: 'Typed' });
  await fixing;
  expect(currentDraft().system).toBe(system);
});
