import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist';
import { LIMITS } from '../limits.ts';
import type { PdfText } from '../sources/trace.ts';
import { formatNumber } from '../wording.ts';
import { readPageText } from './runs.ts';

/** The caller loads pdf.js, as the page and Node each do that in their own way. */
export type Pdfjs = typeof import('pdfjs-dist');
export type PdfOptions = NonNullable<Parameters<Pdfjs['getDocument']>[0]>;

/** The folder of the built page that holds pdf.js and its data. */
export const PDFJS_FOLDER = 'pdfjs';

/** A scan may carry this much real text, such as a stamp or a page number. */
const STAMP_CHARACTERS = 200;
/** More shapes than a blank page's rules and borders: letters drawn as outlines. */
const OUTLINED_SHAPES = 20;
const DAMAGED = 'This PDF is damaged, so it cannot be read.';

/** Rejects with a sentence for the user. A PDF's own scripts never run, as pdf.js's sandbox is never loaded. */
export async function openPdf(pdfjs: Pdfjs, bytes: Uint8Array, options: PdfOptions): Promise<PDFDocumentProxy> {
  const task = pdfjs.getDocument({ ...options, data: bytes, verbosity: pdfjs.VerbosityLevel.ERRORS });
  const pdf = await task.promise.catch(async (cause: Error) => {
    await task.destroy();
    const isLocked = cause.name === 'PasswordException';
    throw new Error(isLocked ? 'This PDF is encrypted. Attach a copy that needs no password.' : DAMAGED, { cause });
  });
  if (pdf.numPages <= LIMITS.pdfPages) return pdf;
  const message = `This PDF has ${formatNumber(pdf.numPages)} pages, and the limit is ${LIMITS.pdfPages}. Split it into smaller files.`;
  await task.destroy();
  throw new Error(message);
}

/** Whether a page shows more than its text says. A blank page does not. */
async function isScanned({ OPS }: Pdfjs, page: PDFPageProxy, text: string): Promise<boolean> {
  if (text.length > STAMP_CHARACTERS) return false;
  const { fnArray, argsArray } = await page.getOperatorList();
  const images = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  const saved: number[] = [];
  // An image is a unit square, so its area is the determinant of the transform that it is drawn under.
  let [scale, imageArea, shapes] = [1, 0, 0];
  const transform = ([a = 1, b = 0, c = 0, d = 1]: number[]): void => {
    scale *= Math.abs(a * d - b * c);
  };
  for (const [index, operator] of fnArray.entries()) {
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(scale);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) scale = saved.pop() ?? 1;
    if (operator === OPS.transform) transform(argsArray[index]);
    if (operator === OPS.paintFormXObjectBegin) transform(argsArray[index][0] ?? []);
    if (operator === OPS.constructPath) shapes++;
    if (images.includes(operator)) imageArea += scale;
  }
  const [left = 0, bottom = 0, right = 0, top = 0] = page.view;
  return text ? imageArea > ((right - left) * (top - bottom)) / 3 : imageArea > 0 || shapes > OUTLINED_SHAPES;
}

/** pdf.js takes `bytes` over, so the caller cannot use them again. */
export async function readPdfText(pdfjs: Pdfjs, bytes: Uint8Array, options: PdfOptions): Promise<PdfText> {
  const pdf = await openPdf(pdfjs, bytes, options).catch((error: Error) => error);
  if (pdf instanceof Error) return { error: pdf.message };
  try {
    const pages: string[] = [];
    let hasScannedPages = false;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { text } = await readPageText(page);
      pages.push(text);
      hasScannedPages ||= await isScanned(pdfjs, page, text);
      page.cleanup();
    }
    return { pages, hasScannedPages };
  } catch {
    return { error: DAMAGED };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
