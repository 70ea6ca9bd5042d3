import { beforeEach, expect, test, vi } from 'vitest';
import * as runs from '../platform/storage/runs.ts';
import { useNotice } from '../ui/notices.ts';
import { currentDraft, useDraft } from './draft.ts';
import { clearRun, runOrStop, startRun, useRun } from './run.ts';
import * as send from './send.ts';
import { withFreshStores } from './testing.ts';
import { chooseScenario, useView } from './view.ts';

withFreshStores();

const run = { id: 'run', diagnosis: { kind: 'ok' } };

beforeEach(() => {
  vi.spyOn(send, 'prepare').mockImplementation(async (draft) => ({ draft }));
  vi.spyOn(send, 'perform').mockResolvedValue(run);
  vi.spyOn(runs, 'updateRun').mockResolvedValue();
});

test('a run is sent once, shown and stored, and uses up the simulator’s scenario', async () => {
  chooseScenario('refusal');
  await Promise.all([startRun(), startRun()]);
  expect(send.perform).toHaveBeenCalledExactlyOnceWith(
    { draft: currentDraft() },
    expect.objectContaining({ simulate: 'refusal' }),
  );
  expect(useRun.getState()).toEqual({ run });
  expect(useView.getState()).toMatchObject({ pane: 'result', simulate: undefined });
  expect(runs.updateRun).toHaveBeenCalledOnce();
});

test.each([
  ['runOrStop', runOrStop],
  ['clearRun', clearRun],
])('%s aborts the call under way', async (_, stop) => {
  const running = startRun();
  stop();
  await running;
  expect(send.perform.mock.calls[0][1].signal.aborted).toBe(true);
});

test('a run that ends after another draft was opened is stored, and not shown', async () => {
  const running = startRun();
  useDraft.setState({ id: 'other' });
  await running;
  expect(useRun.getState().run).toBeUndefined();
  expect(runs.updateRun).toHaveBeenCalledOnce();
});

test('a draft that gives no request leaves the last result', async () => {
  await startRun();
  send.prepare.mockRejectedValue(new Error('Not JSON'));
  await startRun();
  expect(useRun.getState()).toEqual({ run });
  expect(useNotice.getState().error).toBe('Not JSON');
});

test('a run that cannot be stored is still shown, with the reason', async () => {
  runs.updateRun.mockRejectedValue(new DOMException('', 'QuotaExceededError'));
  await startRun();
  expect(useRun.getState().run).toBe(run);
  expect(useNotice.getState().error).toContain('storage is full');
});
