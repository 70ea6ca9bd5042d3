import type { PageViewport, PDFPageProxy } from 'pdfjs-dist';
import { type PageText, type Run, turn } from './page.ts';
import { arrange } from './text.ts';

type TextContent = Awaited<ReturnType<PDFPageProxy['getTextContent']>>;
type Annotation = {
  rect: number[];
  hidden?: boolean;
  fieldType?: string;
  fieldValue?: unknown;
  textContent?: string[];
};

const FIELD_FONT_SIZE = 10;

/** Where text that starts at a point of the PDF and heads in a direction is, on the page as it is shown. */
function position(
  viewport: PageViewport,
  x: number,
  y: number,
  dx: number,
  dy: number,
): Pick<Run, 'x' | 'y' | 'angle'> {
  const [fromX, fromY] = viewport.convertToViewportPoint(x, y);
  const [toX, toY] = viewport.convertToViewportPoint(x + dx, y + dy);
  const exact = (Math.atan2(toY - fromY, toX - fromX) * 180) / Math.PI;
  // The lines of a recognised scan each lean a little.
  const square = Math.round(exact / 90) * 90;
  const angle = (Math.round(Math.abs(exact - square) < 5 ? square : exact) + 360) % 360;
  const [along, across] = turn(fromX, fromY, -angle);
  return { x: along, y: across, angle };
}

function textRuns({ items, styles }: TextContent, viewport: PageViewport): Run[] {
  const runs: Run[] = [];
  let followsSpace = false;
  for (const item of items) {
    if (!('str' in item) || item.str === '') continue;
    const isSpace = item.str.trim() === '';
    if (!isSpace) {
      const [a, b, c, d, x, y] = item.transform;
      const isVertical = item.dir === 'ttb';
      const size = Math.hypot(c, d) * viewport.userUnit;
      const place = isVertical ? position(viewport, x, y, -c, -d) : position(viewport, x, y, a, b);
      runs.push({
        ...place,
        y: place.y + (isVertical ? size / 3 : 0),
        text: item.str,
        width: Math.abs(isVertical ? item.height : item.width) * viewport.userUnit,
        size,
        font: styles[item.fontName]?.fontFamily ?? 'sans-serif',
        isRightToLeft: item.dir === 'rtl',
        followsSpace,
      });
    }
    followsSpace = isSpace;
  }
  return runs;
}

/** What was typed into a form, or onto the page, is no part of the page's own text. */
function typedRuns({ rect, hidden, fieldType, fieldValue, textContent }: Annotation, viewport: PageViewport): Run[] {
  const isField = fieldType === 'Tx' || fieldType === 'Ch';
  const typed = textContent ?? (isField ? [fieldValue].flat() : []);
  const text = typed.join(' ').replace(/\s+/g, ' ').trim();
  if (hidden || !text) return [];
  const [left = 0, bottom = 0, right = 0, top = 0] = rect;
  const size = Math.min(FIELD_FONT_SIZE, top - bottom);
  const place = position(viewport, left, (bottom + top) / 2 - size / 3, 1, 0);
  return [{ ...place, text, width: right - left, size, font: 'sans-serif', isRightToLeft: false, followsSpace: true }];
}

export async function readPageText(page: PDFPageProxy): Promise<PageText> {
  const viewport = page.getViewport({ scale: 1 });
  const [content, annotations] = await Promise.all([page.getTextContent(), page.getAnnotations()]);
  const runs = [...textRuns(content, viewport), ...annotations.flatMap((typed) => typedRuns(typed, viewport))];
  return { ...arrange(runs), width: viewport.width, height: viewport.height };
}
