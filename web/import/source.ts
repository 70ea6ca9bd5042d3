import type { Imported, ReadOptions } from '../../core/import/read.ts';
import { LIMITS } from '../../core/limits.ts';
import { jobCaller } from '../analysis/jobs.ts';
import { currentDraft } from '../draft/store.ts';
import { messageOf } from '../ui/notices.ts';
import type { ImportJobs } from './import.worker.ts';

const DEADLINE_MS = 30_000;

const inImportWorker = jobCaller<ImportJobs>(
  () => new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' }),
  DEADLINE_MS,
);

/** `problem` is why a file gave no text. */
export type Source = Omit<ReadOptions, 'fallback'> & { text: string; problem?: string };

export async function read({ text, problem, ...options }: Source): Promise<Imported> {
  if (problem) return { kind: 'error', message: problem };
  const { model, location } = currentDraft();
  return inImportWorker('readImport', text, { ...options, fallback: { model, location } }).catch((error: unknown) => ({
    kind: 'error',
    message: messageOf(error),
  }));
}

export async function sourceOf(file: File): Promise<Source> {
  const refused = (reason: string): Source => ({ text: '', problem: `\`${file.name}\` ${reason}` });
  if (file.size > LIMITS.snapshotBytes) return refused(`is over the limit of ${LIMITS.snapshotBytes / 2 ** 20} MB.`);
  if (file.size === 0) return refused('is empty.');
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer()), fileName: file.name };
  } catch {
    return refused('is not UTF-8 text. Save it as UTF-8, or drop an image or a PDF on a message to attach it.');
  }
}
