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
