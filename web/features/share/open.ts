import { newId } from '../../../core/draft/draft.ts';
import type { Report } from '../../../core/report/report.ts';
import type { Run } from '../../../core/run/run.ts';
import { flagOmittedInput } from '../../../core/snapshot/omitted-input.ts';
import type { Snapshot, SnapshotReading } from '../../../core/snapshot/snapshot.ts';
import { saveBatch } from '../../platform/storage/batches.ts';
import { storageProblem } from '../../platform/storage/database.ts';
import { storeContent } from '../../platform/storage/files.ts';
import { loadRun } from '../../platform/storage/runs.ts';
import { adoptBatch } from '../../state/batch-list.ts';
import { saveRun } from '../../state/history.ts';
import { keepReceivedReport } from '../../state/received-report.ts';
import { rememberShown } from '../../state/shown-batch.ts';
import { openWithRun } from '../../state/shown-run.ts';
import { goTo, useView } from '../../state/view.ts';
import { notify, notifyError } from '../../ui/notices.ts';

/** Puts a run into the history, and never in the place of one of the reader's own. */
async function keep(run: Run, pinned: boolean): Promise<Run> {
  const own = await loadRun(run.id).catch(() => undefined);
  if (own?.reply.body === run.reply.body) return run;
  const copy = own ? { ...run, id: newId() } : run;
  await saveRun({ ...copy, pinned });
  return copy;
}

function keepReport(report: Report): void {
  keepReceivedReport(report);
  notify({
    text: 'This report came with its examples only. Present shows its figures as they were shared.',
    action:
      useView.getState().screen === 'present' ? undefined : { label: 'Show the report', run: () => goTo('present') },
  });
}

/** It opens even where a part of it cannot be stored, and says which. */
export async function openSnapshot(snapshot: Snapshot): Promise<void> {
  const { draft, runs, batch, report, files, omitted } = flagOmittedInput(snapshot);
  const kept: Run[] = [];
  const failures: unknown[] = [];
  const note = (error: unknown): void => void failures.push(error);
  for (const [hash, content] of Object.entries(files))
    await storeContent(hash, content).catch((error: Error) =>
      note(error instanceof DOMException ? `An attachment is not kept. ${storageProblem(error)}` : error),
    );
  const batchId = newId();
  if (batch) await saveBatch({ ...batch, id: batchId, draftIds: [] }).catch(note);
  for (const run of runs) kept.push(await keep(run, runs.length > 1));
  const isOpen = await openWithRun(draft, kept[0], false);
  if (isOpen && report && !batch) keepReport(report);
  if (isOpen && batch) {
    rememberShown(batchId);
    await adoptBatch(batchId).catch(note);
  }
  const needed = omitted.filter((part) => part !== 'replies');
  if (failures.length > 0) notifyError(failures[0]);
  else if (needed.length > 0)
    notifyError(`The sender left out the ${needed.join(' and ')}, so a run here differs from theirs.`);
}

/** False if it could not be opened. */
export async function tryOpenSnapshot(read: SnapshotReading): Promise<boolean> {
  try {
    if ('error' in read) throw new Error(read.error);
    await openSnapshot(read.snapshot);
    return true;
  } catch (error) {
    notifyError(error);
    return false;
  }
}
