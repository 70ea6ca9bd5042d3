import { newId } from '../../core/draft/draft.ts';
import type { Snapshot, SnapshotReading } from '../../core/snapshot/snapshot.ts';
import { saveBatch } from '../cases/storage.ts';
import { openWithRun } from '../history/restore.ts';
import { loadRun, saveRun } from '../history/runs.ts';
import { storeContent } from '../storage/files.ts';
import { notifyError } from '../ui/notices.ts';

/** Its runs join the history beside the reader's own, of which none is ever replaced. */
export async function openSnapshot({ draft, runs, batch, files }: Snapshot): Promise<void> {
  for (const [hash, content] of Object.entries(files)) await storeContent(hash, content);
  if (batch) await saveBatch({ ...batch, id: newId() });
  const kept = [];
  for (const run of runs) {
    const own = await loadRun(run.id);
    const copy = own && own.reply.body !== run.reply.body ? { ...run, id: newId() } : run;
    if (!own || copy !== run) await saveRun({ ...copy, pinned: runs.length > 1 });
    kept.push(copy);
  }
  await openWithRun(draft, kept[0], false);
}

export async function openReading(reading: SnapshotReading): Promise<void> {
  if ('error' in reading) notifyError(reading.error);
  else await openSnapshot(reading.snapshot).catch(notifyError);
}
