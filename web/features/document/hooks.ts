import { type DependencyList, type RefObject, useEffect, useState } from 'react';

export const scrollerOf = (element: Element | null): HTMLElement | null =>
  element?.closest('[data-input-scroller]') ?? null;

/** Whether an element is in view, or within a screen of it. */
export function useIsNear(ref: RefObject<HTMLElement | null>): boolean {
  const [isNear, setIsNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsNear(entries.at(-1)?.isIntersecting ?? false), {
      root: scrollerOf(ref.current),
      rootMargin: '100%',
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref]);
  return isNear;
}

/** The outcome of the latest `load` that finished. Its signal aborts once the dependencies change. */
export function useLoaded<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  dependencies: DependencyList,
): { value?: Value; error?: Error } {
  const [outcome, setOutcome] = useState<{ value?: Value; error?: Error }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    load(signal).then(
      (value) => signal.aborted || setOutcome({ value }),
      (error: Error) => signal.aborted || setOutcome({ error }),
    );
    return () => controller.abort();
  }, dependencies);
  return outcome;
}

/** Pages grow taller with the view's width, which would otherwise bring another page into view. */
export function useSteadyOnResize(pages: HTMLElement | null): void {
  useEffect(() => {
    const scroller = scrollerOf(pages);
    if (!pages || !scroller) return;
    const above = (): number => scroller.getBoundingClientRect().top - pages.getBoundingClientRect().top;
    let width = scroller.clientWidth;
    let shareAbove = 0;
    const remember = (): void => {
      if (scroller.clientWidth === width) shareAbove = above() / pages.offsetHeight;
    };
    const observer = new ResizeObserver(() => {
      const isResized = scroller.clientWidth !== width;
      width = scroller.clientWidth;
      if (isResized && shareAbove > 0 && shareAbove < 1)
        scroller.scrollTop += shareAbove * pages.offsetHeight - above();
    });
    observer.observe(scroller);
    scroller.addEventListener('scroll', remember, { passive: true });
    return () => {
      observer.disconnect();
      scroller.removeEventListener('scroll', remember);
    };
  }, [pages]);
}
