import { PDF_TYPE } from '../../../core/api/files.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { inputParts } from '../../../core/sources/input.ts';
import type { PdfText } from '../../../core/sources/trace.ts';
import { unpackTrace } from '../../platform/packed-trace.ts';
import type { ReadFile } from '../../platform/pdf/library.ts';
import { pdfTextOf } from '../../platform/pdf/text.ts';
import { jobCaller } from '../../platform/workers/jobs.ts';
import type { Jobs } from './sources.worker.ts';
import type { Tracer } from './tracer.ts';

const inWorker = jobCaller<Jobs>(() => new Worker(new URL('./sources.worker.ts', import.meta.url), { type: 'module' }));

async function pdfTextsOf(draft: Draft, read: ReadFile): Promise<Map<string, PdfText>> {
  const texts = new Map<string, PdfText>();
  for (const part of inputParts(draft)) {
    if (part.kind === 'file' && part.file.mediaType === PDF_TYPE)
      texts.set(part.file.hash, await pdfTextOf(part.file.hash, read));
  }
  return texts;
}

/** Searches in a worker, which starts with the first answer. `read` gives an attachment as base64. */
export const workerTracer = (read: ReadFile): Tracer => ({
  files: { readFile: read },
  async trace(draft, answers) {
    return unpackTrace(await inWorker('trace', draft, answers, await pdfTextsOf(draft, read)));
  },
});
