import type { Box, PageImage, TextRange } from '../../../core/pdf/page.ts';
import { readPageText } from '../../../core/pdf/runs.ts';
import { holdPdf } from './documents.ts';
import { boxesOnPage, drawPage } from './draw.ts';
import type { ReadFile } from './library.ts';

/** Small print stays legible at this width. */
const IMAGE_WIDTH = 1200;
const QUALITY = 0.6;

const round = (fraction: number): number => Number(fraction.toFixed(4));
const rounded = ({ x, y, width, height }: Box): Box => ({
  x: round(x),
  y: round(y),
  width: round(width),
  height: round(height),
});

async function dataUrlOf(canvas: HTMLCanvasElement): Promise<string> {
  const encode = (type: string): Promise<Blob | null> => new Promise((done) => canvas.toBlob(done, type, QUALITY));
  const webp = await encode('image/webp');
  // Safari cannot write WebP, and gives a large PNG in its place.
  const blob = webp?.type === 'image/webp' ? webp : await encode('image/jpeg');
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob as Blob);
  });
}

/** One page, counted from 0, with the boxes of these ranges of its text. */
export async function pageImage(
  hash: string,
  read: ReadFile,
  page: number,
  ranges: TextRange[],
  width = IMAGE_WIDTH,
): Promise<PageImage> {
  const held = holdPdf(hash, read);
  try {
    const pdf = await held.pdf;
    const source = await pdf.getPage(page + 1);
    const [canvas, text] = await Promise.all([drawPage(source, width), readPageText(source)]);
    return {
      page,
      pageCount: pdf.numPages,
      width: canvas.width,
      height: canvas.height,
      image: await dataUrlOf(canvas),
      ranges: ranges.map(({ start, end }) => ({ start, end, boxes: boxesOnPage(text, { start, end }).map(rounded) })),
    };
  } finally {
    held.release();
  }
}
