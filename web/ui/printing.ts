import { useState } from 'react';
import { flushSync } from 'react-dom';
import { useWindowEvent } from './useWindowEvent.ts';

/** The page is laid out for paper as soon as `beforeprint` returns, so the change is drawn at once. */
export function useIsPrinting(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useWindowEvent('beforeprint', () => flushSync(() => setPrinting(true)));
  useWindowEvent('afterprint', () => setPrinting(false));
  return isPrinting;
}
