import type { CSSProperties, ReactElement, ReactNode } from 'react';
import type { Column } from './columns.ts';

/** In em. The margin is for borders and a scroll bar. */
const MARGIN = 1;
const MIN_CARD_COLUMN = 16;
const MAX_NEEDED = 400;

type Props = { columns: Column[]; className?: string; children: ReactNode };

/**
 * Turns on the `cards:` classes within it wherever the columns do not fit. A container query cannot read a variable,
 * but its `em` is the container's font size, which therefore carries the width needed. No script measures, so it holds in print.
 */
export function TableOrCards({ columns, className = '', children }: Props): ReactElement {
  const needed = Math.min(
    MAX_NEEDED,
    columns.reduce((sum, { width }) => sum + width, MARGIN),
  );
  const cardColumn = Math.max(MIN_CARD_COLUMN, ...columns.map(({ width }) => width));
  return (
    <div
      className={`[--table-font-size:1em] ${className}`}
      style={{ '--card-column': `${cardColumn}em` } as CSSProperties}
    >
      <div className={`@container/table ${className}`} style={{ fontSize: `${needed}em` }}>
        <div className={`text-(length:--table-font-size) ${className}`}>{children}</div>
      </div>
    </div>
  );
}

/**
 * A cell's content. In a card it follows its column's heading, on the same line if both fit. The extra pixels are for
 * the highlight of a traced value, which reaches past its box.
 */
export function Labelled({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <>
      <bdi className="cards:block hidden min-w-0 text-[0.9em] text-muted">{label}</bdi>
      <div className="cards:flex min-w-0 flex-col items-end cards:*:max-w-[calc(100%+6px)]">{children}</div>
    </>
  );
}
