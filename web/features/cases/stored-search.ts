import { pdfTextOf } from '../../platform/pdf/text.ts';
import { readFile } from '../../platform/storage/files.ts';
import { jobCaller } from '../../platform/workers/jobs.ts';
import type { Search } from './batch-search.ts';
import type { Jobs } from './search.worker.ts';

/** A worker of its own, so that a long batch never delays checking or an open case. */
const inWorker = jobCaller<Jobs>(() => new Worker(new URL('./search.worker.ts', import.meta.url), { type: 'module' }));

/** For batches whose files are in the browser's storage. */
export const storedSearch: Search = {
  trace: (cases, pdfTexts) => inWorker('traceCases', cases, pdfTexts),
  pdfText: (hash) => pdfTextOf(hash, readFile),
};
