import { beforeEach, expect, test, vi } from 'vitest';
import * as runner from '../../core/cases/runner.ts';
import * as storage from '../platform/storage/batches.ts';
import { useNotice } from '../ui/notices.ts';
import { resumeBatch, setSpendingLimit, startBatch, useBatch } from './batch.ts';
import { currentDraft } from './draft.ts';
import { shownBatchId } from './shown-batch.ts';
import { withFreshStores } from './testing.ts';

withFreshStores();

let stored: Map<string, unknown>;
const batchOf = (id, target) => ({ id, target, draft: currentDraft(), results: [] });

beforeEach(() => {
  stored = new Map();
  vi.stubGlobal('addEventListener', vi.fn());
  vi.stubGlobal('removeEventListener', vi.fn());
  vi.spyOn(storage, 'saveBatch').mockImplementation(async (batch) => void stored.set(batch.id, batch));
  vi.spyOn(storage, 'loadBatch').mockImplementation(async (id) => stored.get(id));
  vi.spyOn(storage, 'listBatches').mockResolvedValue([]);
  vi.spyOn(storage, 'unfinishedDuplicate').mockResolvedValue(undefined);
  vi.spyOn(runner, 'runBatch').mockResolvedValue(undefined);
});

test('a double click starts one batch, under the user’s spending limit', async () => {
  setSpendingLimit(2);
  await Promise.all([startBatch(currentDraft()), startBatch(currentDraft())]);
  expect([...stored.keys()]).toEqual([shownBatchId()]);
  expect(runner.runBatch).toHaveBeenCalledOnce();
  expect(runner.runBatch.mock.calls[0][1].spendingLimit).toBe(2);
});

test('an unfinished batch of the same work is resumed', async () => {
  stored.set('earlier', batchOf('earlier', 'vertex'));
  storage.unfinishedDuplicate.mockResolvedValue(stored.get('earlier'));
  await startBatch(currentDraft());
  expect([stored.size, useBatch.getState().batch.id]).toEqual([1, 'earlier']);
});

test('a simulated batch is not resumed against a billed target', async () => {
  stored.set('demo', batchOf('demo', 'simulator'));
  await resumeBatch('demo');
  expect(runner.runBatch).not.toHaveBeenCalled();
  expect(useNotice.getState().error).toContain('the simulator');
});

test('only a second Stop cancels the calls under way', async () => {
  const aborted = [];
  runner.runBatch.mockImplementation(async (_, { signal, stopNow }) => {
    for (let press = 0; press < 2; press++) {
      useBatch.getState().stop();
      aborted.push([signal.aborted, stopNow.aborted]);
    }
  });
  await startBatch(currentDraft());
  expect(aborted).toEqual([
    [true, false],
    [true, true],
  ]);
  expect(useBatch.getState()).toMatchObject({ stop: undefined, isStopping: false });
});
