import { useSyncExternalStore } from 'react';
import { useIsPrinting } from '../../ui/printing.ts';

const POLL_MS = 100;
const MAX_WAIT_MS = 15_000;

function watchMedia(onChange: () => void): () => void {
  const query = matchMedia('print');
  query.addEventListener('change', onChange);
  return () => query.removeEventListener('change', onChange);
}

/** Tools that save a page as a PDF may switch to print styles without sending `beforeprint`. */
export function useIsOnPaper(): boolean {
  const hasPrintStyles = useSyncExternalStore(watchMedia, () => matchMedia('print').matches);
  return useIsPrinting() || hasPrintStyles;
}

export const isLoading = (): boolean => document.querySelector('main [aria-busy=true]') !== null;

export const isPrintKey = ({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean =>
  key.toLowerCase() === 'p' && (ctrlKey || metaKey) && !altKey && !shiftKey;

/** Prints once nothing on the page is still loading. */
export async function printWhenReady(): Promise<void> {
  for (let waited = 0; waited < MAX_WAIT_MS && isLoading(); waited += POLL_MS)
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  print();
}
