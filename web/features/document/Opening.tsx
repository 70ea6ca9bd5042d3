import type { ReactElement } from 'react';

/** Stands in for a document that is loading. Printing from the browser's menu cannot be made to wait for it. */
export function Opening(): ReactElement {
  return (
    <span aria-busy>
      <span className="print:hidden">Opening…</span>
      <span className="not-print:hidden">This document was still loading. Print again to include it.</span>
    </span>
  );
}
