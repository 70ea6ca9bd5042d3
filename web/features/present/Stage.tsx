import { ChevronLeft, ChevronRight, Printer } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { findModel } from '../../../core/api/models.ts';
import { Button } from '../../ui/Button.tsx';
import { useWindowEvent } from '../../ui/useWindowEvent.ts';

export type Slides = { index: number; count: number; onGo: (index: number) => void };

function Pager({ index, count, onGo }: Slides): ReactElement {
  useWindowEvent('keydown', ({ key, target, altKey, metaKey }) => {
    const next = index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0);
    const isTaken = altKey || metaKey || (target as Element).closest('textarea, input, select, [role=tablist]');
    if (!isTaken && next !== index && next >= 0 && next < count) onGo(next);
  });
  return (
    <nav aria-label="Runs" className="flex items-center gap-1">
      <Button icon={ChevronLeft} label="Previous run" disabled={index === 0} onClick={() => onGo(index - 1)} />
      <span className="text-muted tabular-nums">
        {index + 1} of {count}
      </span>
      <Button icon={ChevronRight} label="Next run" disabled={index === count - 1} onClick={() => onGo(index + 1)} />
    </nav>
  );
}

type Props = {
  title: string;
  model: string;
  slides: Slides;
  actions?: ReactNode;
  below?: ReactNode;
  children: ReactNode;
};

/** The frame of the presentation view, in the app, behind a link and in the offline page. */
export function Stage({ title, model, slides, actions, below, children }: Props): ReactElement {
  return (
    <main className="mx-auto min-h-dvh max-w-[1320px] space-y-8 px-4 py-6 [overflow-wrap:anywhere] md:px-10 md:py-10 print:min-h-0 print:p-0">
      <header className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0 space-y-1">
          <h1 dir="auto" tabIndex={-1} className="font-semibold text-3xl tracking-tight outline-none">
            {title || 'Untitled'}
          </h1>
          <p className="text-[15px] text-muted">{findModel(model) ? `Claude ${findModel(model)?.name}` : model}</p>
        </div>
        <div className="flex flex-wrap items-center gap-2 print:hidden">
          {slides.count > 1 && <Pager {...slides} />}
          <Button icon={Printer} label="Print" onClick={() => print()} />
          {actions}
        </div>
      </header>
      <div className="grid items-start gap-x-10 gap-y-8 text-[19px] leading-7 lg:grid-cols-[2fr_3fr] lg:has-[.input-sheet]:grid-cols-2 print:block print:space-y-6 print:text-[15px]">
        {children}
      </div>
      {below}
    </main>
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
