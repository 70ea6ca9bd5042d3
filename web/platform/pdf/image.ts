import type { Box, PageImage, PageText, TextRange } from '../../../core/pdf/page.ts';
import { readPageText } from '../../../core/pdf/runs.ts';
import { holdPdf } from './documents.ts';
import { boxesOnPage, drawPage } from './draw.ts';
import { NOT_INCLUDED, type ReadFile } from './library.ts';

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

/** Covers whole runs, since a place within one is only an estimate. */
function blackOut(drawn: HTMLCanvasElement, text: PageText, ranges: TextRange[]): HTMLCanvasElement {
  const { width, height } = drawn;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.drawImage(drawn, 0, 0);
  for (const { run, start } of text.runs) {
    const end = start + run.text.length;
    if (!ranges.some((range) => range.start < end && range.end > start)) continue;
    for (const box of boxesOnPage(text, { start, end }))
      context.fillRect(box.x * width - 2, box.y * height - 2, box.width * width + 4, box.height * height + 4);
  }
  return canvas;
}

/** One page, counted from 0, with the boxes of these ranges of its text. `hidden` ranges are painted black. */
export async function pageImage(
  hash: string,
  read: ReadFile,
  page: number,
  ranges: TextRange[],
  { hidden = [], width = IMAGE_WIDTH }: { hidden?: TextRange[]; width?: number } = {},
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
      image: await dataUrlOf(hidden.length > 0 ? blackOut(canvas, text, hidden) : canvas),
      ranges: ranges.map(({ start, end }) => ({ start, end, boxes: boxesOnPage(text, { start, end }).map(rounded) })),
    };
  } finally {
    held.release();
  }
}

export async function imageUrl(hash: string, mediaType: string, read: ReadFile): Promise<string> {
  const base64 = await read(hash);
  if (base64 === undefined) throw new Error(NOT_INCLUDED);
  return `data:${mediaType};base64,${base64}`;
}
