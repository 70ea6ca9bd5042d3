import { readPdfText } from '../../../core/pdf/read.ts';
import type { PdfText } from '../../../core/sources/trace.ts';
import { preparePdf, type ReadFile } from './library.ts';

/** A batch may read thousands. */
const KEPT_TEXTS = 100;
const texts = new Map<string, Promise<PdfText>>();

export function pdfTextOf(hash: string, read: ReadFile): Promise<PdfText> {
  const text =
    texts.get(hash) ??
    preparePdf(hash, read)
      .then(({ pdfjs, bytes, options }) => readPdfText(pdfjs, bytes, { ...options, disableWorkerRendering: true }))
      .catch((error: Error) => {
        // The file or the server may be there next time.
        texts.delete(hash);
        return { error: error.message };
      });
  texts.delete(hash);
  texts.set(hash, text);
  const [leastRecent = ''] = texts.keys();
  if (texts.size > KEPT_TEXTS) texts.delete(leastRecent);
  return text;
}
