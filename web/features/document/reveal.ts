import { scrollerOf } from './hooks.ts';

/** Clears the heading, and leaves a line or two around the mark. */
const MARGIN = 56;

/** Scrolls the input alone, and only if the mark is not in view already. */
function scrollToMark(mark: HTMLElement): void {
  const scroller = scrollerOf(mark);
  if (!scroller) return;
  const [view, box] = [scroller.getBoundingClientRect(), mark.getBoundingClientRect()];
  if (box.top < view.top + MARGIN || box.bottom > view.bottom - MARGIN / 2)
    scroller.scrollTop += box.top - view.top - Math.max(MARGIN, (view.height - box.height) / 2);
  if (box.left < view.left || box.right > view.right)
    scroller.scrollLeft += box.left - view.left - Math.max(0, (view.width - box.width) / 2);
}

/** Brings a mark into view, and keeps it there as files above it open, until the user takes over. */
export function keepInView(mark: HTMLElement | null): (() => void) | undefined {
  const scroller = scrollerOf(mark);
  if (!mark || !scroller) return undefined;
  const observer = new ResizeObserver(() => scrollToMark(mark));
  for (const element of [scroller, ...scroller.children]) observer.observe(element);
  const listening = new AbortController();
  const stop = (): void => {
    observer.disconnect();
    listening.abort();
  };
  for (const type of ['wheel', 'pointerdown', 'keydown', 'focusin'])
    scroller.addEventListener(type, stop, { passive: true, signal: listening.signal });
  return stop;
}
