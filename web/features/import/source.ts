import type { Imported, ReadOptions } from '../../../core/import/read.ts';
import { jobCaller } from '../../platform/workers/jobs.ts';
import { currentDraft } from '../../state/draft.ts';
import { fileText } from '../../ui/file-text.ts';
import { messageOf } from '../../ui/notices.ts';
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

export const sourceOf = (file: File): Promise<Source> =>
  fileText(file, 'Save it as UTF-8, or drop an image or a PDF on a message to attach it.').then(
    (text) => ({ text, fileName: file.name }),
    (error: unknown) => ({ text: '', problem: messageOf(error) }),
  );
