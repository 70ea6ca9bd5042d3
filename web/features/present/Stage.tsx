import type { ReactElement, ReactNode } from 'react';

export const LARGE_BUTTON = 'h-10! px-4! text-[15px] print:hidden';

/** An input beside its answer. */
export function Spread({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="grid items-start gap-x-10 gap-y-8 text-[19px] leading-7 lg:grid-cols-[2fr_3fr] lg:has-[.input-sheet]:grid-cols-2 print:block print:space-y-6 print:text-[15px]">
      {children}
    </div>
  );
}

export function Side({
  title,
  aside,
  isCard,
  className = '',
  children,
}: {
  title: string;
  aside?: ReactNode;
  isCard?: boolean;
  className?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <section aria-label={title} className={`min-w-0 space-y-3 ${className}`}>
      <div className="flex min-h-7 flex-wrap items-center gap-2">
        <h2 className="mr-auto font-semibold text-muted text-sm uppercase tracking-wider">{title}</h2>
        {aside}
      </div>
      <div className={isCard ? 'space-y-6 rounded-xl border bg-surface p-4 md:p-6' : 'space-y-4'}>{children}</div>
    </section>
  );
}
