import { queryOptions, useQuery } from '@tanstack/react-query';
import type { Run } from '../../core/run/run.ts';
import { pluralize } from '../../core/wording.ts';
import { queryClient } from '../platform/config.ts';
import { storageProblem } from '../platform/storage/database.ts';
import { listSummaries, loadRun, loadSummary, removeRuns, restoreRuns, updateRun } from '../platform/storage/runs.ts';
import { freeAttachments } from '../platform/storage/unused-files.ts';
import { notifyError } from '../ui/notices.ts';
import { currentDraft } from './draft.ts';
import { recordStep } from './undo.ts';

const refreshRuns = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['runs'] });

export const saveRun = (run: Run): Promise<void> =>
  updateRun(run.id, () => run).then(refreshRuns, (error: unknown) =>
    notifyError(`This run is not in the history. ${storageProblem(error)} Delete old runs to make room.`),
  );

export async function changeRun(id: string, change: Pick<Run, 'name' | 'pinned'>): Promise<void> {
  if (!(await loadRun(id))) return;
  await updateRun(id, (stored) => stored && { ...stored, ...change }).then(refreshRuns, (error: unknown) =>
    notifyError(`The change was not saved. ${storageProblem(error)}`),
  );
}

export async function deleteRuns(ids: string[]): Promise<void> {
  const removed = await removeRuns(ids);
  recordStep({
    text: `Deleted ${pluralize(removed.length, 'run')}.`,
    drafts: removed.map(({ run }) => run.draft),
    undo: async () => void (await restoreRuns(removed).then(refreshRuns)),
  });
  freeAttachments(currentDraft);
  await refreshRuns();
}

export const summariesQuery = queryOptions({ queryKey: ['runs', 'summaries'], queryFn: listSummaries });

/** Null for a run that is not in the history. */
export const useIsPinned = (id: string): boolean | null | undefined =>
  useQuery({
    queryKey: ['runs', 'is-pinned', id],
    queryFn: async () => (await loadSummary(id))?.pinned ?? null,
  }).data;

/** The earliest first, as they are presented. */
export const pinnedQuery = queryOptions({
  queryKey: ['runs', 'pinned'],
  structuralSharing: false,
  async queryFn() {
    const runs = await Promise.all((await listSummaries()).filter(({ pinned }) => pinned).map(({ id }) => loadRun(id)));
    return runs.filter((run) => run !== undefined).reverse();
  },
});
