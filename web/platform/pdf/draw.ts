import type { PDFPageProxy } from 'pdfjs-dist';
import { boxesOf } from '../../../core/pdf/boxes.ts';
import type { Box, PageText, TextRange } from '../../../core/pdf/page.ts';

/** The largest canvas that phones allow. */
const MAX_PIXELS = 4096 * 4096;

/** Draws a page on a new canvas that is `width` pixels wide. */
export async function drawPage(page: PDFPageProxy, width: number, signal?: AbortSignal): Promise<HTMLCanvasElement> {
  const natural = page.getViewport({ scale: 1 });
  const scale = Math.min(width / natural.width, Math.sqrt(MAX_PIXELS / (natural.width * natural.height)));
  const viewport = page.getViewport({ scale });
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.round(viewport.width));
  canvas.height = Math.max(1, Math.round(viewport.height));
  const task = page.render({ canvas, viewport });
  signal?.addEventListener('abort', () => task.cancel());
  await task.promise;
  return canvas;
}

let ruler: CanvasRenderingContext2D | null | undefined;

function measure(text: string, font: string): number {
  ruler ??= document.createElement('canvas').getContext('2d');
  if (!ruler) return text.length;
  // Documents are mostly set in fonts with the widths of these.
  const similar = { serif: '"Times New Roman", ', 'sans-serif': 'Arial, ' }[font] ?? '';
  ruler.font = `32px ${similar}${font}`;
  return ruler.measureText(text).width;
}

export const boxesOnPage = (text: PageText, range: TextRange): Box[] => boxesOf(text, range, measure);
