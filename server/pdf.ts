import { readPdfText } from '../core/pdf/read.ts';
import type { PdfText } from '../core/sources/trace.ts';
import { loadPdfjs } from './pdfjs/load.ts';

let library: ReturnType<typeof loadPdfjs> | undefined;

export async function pdfTextOf(bytes: Uint8Array): Promise<PdfText> {
  library ??= loadPdfjs();
  return library.then(
    // A copy, as pdf.js empties the array that it is given, and refuses a Buffer.
    ({ pdfjs, options }) => readPdfText(pdfjs, new Uint8Array(bytes), options),
    (error: Error) => ({ error: `The PDF reader could not be loaded: ${error.message}` }),
  );
}
