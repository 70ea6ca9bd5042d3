import { type DependencyList, startTransition, useEffect, useState } from 'react';
import type { Steps } from '../../../core/cases/steps.ts';
import { inSlices } from './in-slices.ts';
import { nextTask } from './scoring.ts';

/** The latest finished result of `start` for this `subject`. An earlier result stands while the next is worked out. */
export function useSliced<T>(
  subject: unknown,
  start: () => Steps<T> | undefined,
  inputs: DependencyList,
): T | undefined {
  const [last, setLast] = useState<{ subject: unknown; value?: T; error?: unknown }>();
  useEffect(() => {
    const steps = start();
    if (!steps) return;
    const stop = new AbortController();
    nextTask()
      .then(() => inSlices(steps, stop.signal))
      .then(
        (value) => stop.signal.aborted || startTransition(() => setLast({ subject, value })),
        (error) => stop.signal.aborted || setLast({ subject, error }),
      );
    return () => stop.abort();
  }, [subject, ...inputs]);
  if (!last || last.subject !== subject) return undefined;
  if (last.error) throw last.error;
  return last.value;
}
