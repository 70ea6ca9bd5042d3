import type { ReactElement, ReactNode } from 'react';

type Props = { title: string; aside?: ReactNode; className?: string; children: ReactNode };

export function Card({ title, aside, className = '', children }: Props): ReactElement {
  return (
    <section
      aria-label={title}
      className={`min-w-0 break-inside-avoid space-y-[0.7em] rounded-2xl border bg-surface p-[1.25em] ${className}`}
    >
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <h2 className="font-semibold text-[0.82em] text-muted uppercase tracking-wider">{title}</h2>
        {aside && <p className="text-[0.85em] text-muted">{aside}</p>}
      </div>
      {children}
    </section>
  );
}

type BarProps = { share: number; range?: [number, number]; isMuted?: boolean; className?: string };

const along = (share: number): string => `${100 * Math.min(share, 1)}%`;

/** It repeats a figure that stands beside it, so it is hidden from screen readers. */
export function Bar({ share, range, isMuted, className = 'h-[0.45em]' }: BarProps): ReactElement {
  return (
    <div aria-hidden className={`relative rounded-full bg-hover ${className}`}>
      <div className={`h-full rounded-full ${isMuted ? 'bg-muted/60' : 'bg-accent'}`} style={{ width: along(share) }} />
      {range && (
        <div
          className="absolute -inset-y-[0.3em] flex items-center border-ink border-x-2"
          style={{ left: along(range[0]), width: along(range[1] - range[0]) }}
        >
          <div className="h-0.5 w-full bg-ink" />
        </div>
      )}
    </div>
  );
}
