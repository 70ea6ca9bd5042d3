import type { PDFDocumentProxy } from 'pdfjs-dist';
import { openPdf } from '../../../core/pdf/read.ts';
import { preparePdf, type ReadFile } from './library.ts';

type Entry = { pdf: Promise<PDFDocumentProxy>; holders: number; closing?: ReturnType<typeof setTimeout> };

/** Long enough to go from one view of a PDF to another. */
const KEEP_OPEN_MS = 5000;
const entries = new Map<string, Entry>();

function open(hash: string, read: ReadFile): Entry {
  const pdf = preparePdf(hash, read).then(({ pdfjs, bytes, options }) => openPdf(pdfjs, bytes, options));
  const entry = { pdf, holders: 0 };
  entries.set(hash, entry);
  pdf.catch(() => forget(hash, entry));
  return entry;
}

function forget(hash: string, entry: Entry): void {
  if (entries.get(hash) === entry) entries.delete(hash);
}

/** A PDF is opened once for all who show it, and closed after the last has released it. */
export function holdPdf(hash: string, read: ReadFile): { pdf: Promise<PDFDocumentProxy>; release: () => void } {
  const entry = entries.get(hash) ?? open(hash, read);
  clearTimeout(entry.closing);
  entry.holders++;
  const close = (): void => {
    forget(hash, entry);
    entry.pdf.then((pdf) => pdf.loadingTask.destroy()).catch(() => {});
  };
  const release = (): void => {
    if (--entry.holders === 0) entry.closing = setTimeout(close, KEEP_OPEN_MS);
  };
  return { pdf: entry.pdf, release };
}
