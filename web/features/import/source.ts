import type { Imported } from '../../../core/import/read.ts';
import { jobCaller } from '../../platform/workers/jobs.ts';
import { currentDraft } from '../../state/draft.ts';
import type { Source } from '../../state/import.ts';
import { messageOf } from '../../ui/notices.ts';
import type { ImportJobs } from './import.worker.ts';

const inImportWorker = jobCaller<ImportJobs>(
  () => new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' }),
);

export async function read({ text, problem, ...options }: Source): Promise<Imported> {
  if (problem) return { kind: 'error', message: problem };
  const { model, location } = currentDraft();
  return inImportWorker('readImport', text, { ...options, fallback: { model, location } }).catch((error: unknown) => ({
    kind: 'error',
    message: messageOf(error),
  }));
}
