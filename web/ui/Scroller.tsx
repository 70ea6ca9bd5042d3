import type { ReactElement, ReactNode } from 'react';

export function Scroller({
  label,
  className = 'flex-1 space-y-3 p-3',
  children,
}: {
  label: string;
  className?: string;
  children: ReactNode;
}): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section aria-label={label} tabIndex={0} className={`min-h-0 overflow-auto ${className}`}>
      {children}
    </section>
  );
}
