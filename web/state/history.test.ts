import { expect, test, vi } from 'vitest';
import * as storage from '../platform/storage/runs.ts';
import * as files from '../platform/storage/unused-files.ts';
import { changeRun, deleteRuns } from './history.ts';
import { withFreshStores } from './testing.ts';
import { availableStep, undoStep } from './undo.ts';

withFreshStores();

test('deleted runs come back as they were stored', async () => {
  const removed = [{ run: { id: 'a', fromNewerRelease: true }, summary: { id: 'a' } }];
  vi.spyOn(files, 'freeAttachments').mockReturnValue();
  vi.spyOn(storage, 'removeRuns').mockResolvedValue(removed);
  vi.spyOn(storage, 'restoreRuns').mockResolvedValue([]);
  await deleteRuns(['a', 'gone']);
  expect(availableStep().text).toBe('Deleted 1 run.');
  await undoStep(availableStep());
  expect(storage.restoreRuns).toHaveBeenCalledExactlyOnceWith(removed);
});

test('a run that this release cannot read is not changed', async () => {
  vi.spyOn(storage, 'loadRun').mockResolvedValue(undefined);
  vi.spyOn(storage, 'updateRun');
  await changeRun('a', { pinned: true });
  expect(storage.updateRun).not.toHaveBeenCalled();
});
