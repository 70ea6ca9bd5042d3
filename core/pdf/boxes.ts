import { type Box, type PageText, type TextRange, turn } from './page.ts';

/** A PDF gives only the width of a whole run, so places within one are estimated from the widths in a similar font. */
export type Measure = (text: string, font: string) => number;
type Span = { left: number; right: number; y: number; size: number; angle: number };

const ASCENT = 0.9;
const DESCENT = 0.25;

function spansOf({ runs }: PageText, range: TextRange, measure: Measure): Span[] {
  const spans: Span[] = [];
  for (const { run, start } of runs) {
    if (start >= range.end) break;
    if (start + run.text.length <= range.start) continue;
    const whole = measure(run.text, run.font) || 1;
    const edges = [range.start, range.end].map((offset) => {
      const share = measure(run.text.slice(0, Math.max(0, offset - start)), run.font) / whole;
      return run.x + run.width * (run.isRightToLeft ? 1 - share : share);
    });
    const [left, right] = [Math.min(...edges), Math.max(...edges)];
    const last = spans.at(-1);
    const isNextToLast =
      last?.angle === run.angle && Math.abs(last.y - run.y) < run.size / 2 && Math.abs(left - last.right) < run.size;
    if (isNextToLast) last.right = Math.max(last.right, right);
    else spans.push({ left, right, y: run.y, size: run.size, angle: run.angle });
  }
  return spans;
}

/** Where a range of a page's text is on the page: one box for each line or cell that it touches. */
export function boxesOf(page: PageText, range: TextRange, measure: Measure): Box[] {
  return spansOf(page, range, measure).map(({ left, right, y, size, angle }) => {
    const corners = [left, right].flatMap((x) =>
      [y - ASCENT * size, y + DESCENT * size].map((edge) => turn(x, edge, angle)),
    );
    const xs = corners.map(([x]) => x / page.width);
    const ys = corners.map((corner) => corner[1] / page.height);
    const [x, top] = [Math.min(...xs), Math.min(...ys)];
    return { x, y: top, width: Math.max(...xs) - x, height: Math.max(...ys) - top };
  });
}
