import { nextTask, SLICE_MS } from './scoring.ts';

/** Runs `steps` to their result, in slices that leave the page responsive. Undefined once `signal` aborts. */
export async function inSlices<T>(steps: Generator<void, T>, signal: AbortSignal): Promise<T | undefined> {
  while (!signal.aborted) {
    const end = performance.now() + SLICE_MS;
    while (performance.now() < end) {
      const step = steps.next();
      if (step.done) return step.value;
    }
    await nextTask();
  }
  return undefined;
}
