import { measureElement, useVirtualizer } from '@tanstack/react-virtual';
import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';

type Props = {
  id?: string;
  label: string;
  count: number;
  rowHeight: number;
  /** A row to bring into view, whenever the number changes. */
  showRow?: number;
  /** Stays in view above the rows, and scrolls sideways with them. */
  header?: ReactNode;
  minWidth?: number | string;
  className?: string;
  children: (index: number) => ReactNode;
};

/** Renders only the rows in view. They may be of any height; `rowHeight` is the usual one. */
export function VirtualList({
  id,
  label,
  count,
  rowHeight,
  showRow,
  header,
  minWidth,
  className = 'flex-1',
  children,
}: Props): ReactElement {
  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    // A new row waits for the resize observer: asking for its height would lay the page out in the rendering task.
    measureElement: (row, entry, instance) =>
      entry
        ? measureElement(row, entry, instance)
        : (instance.itemSizeCache.get(instance.indexFromElement(row)) ?? rowHeight),
    overscan: 8,
    paddingStart: 4,
    paddingEnd: 4,
    useFlushSync: false,
  });
  useEffect(() => {
    if (showRow === undefined || showRow < 0) return;
    const frame = requestAnimationFrame(() => list.scrollToIndex(showRow));
    return () => cancelAnimationFrame(frame);
  }, [list, showRow]);
  const rows = list.getVirtualItems();
  return (
    <section
      ref={scroller}
      id={id}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
      tabIndex={0}
      className={`min-h-0 overflow-auto [overflow-anchor:none] ${className}`}
    >
      {header && (
        <div className="sticky top-0 z-10 border-b bg-surface" style={{ minWidth }}>
          {header}
        </div>
      )}
      <div className="relative" style={{ height: list.getTotalSize(), minWidth }}>
        <div className="absolute inset-x-0" style={{ top: rows[0]?.start }}>
          {rows.map(({ index }) => (
            <div key={index} ref={list.measureElement} data-index={index} className="flow-root">
              {children(index)}
            </div>
          ))}
        </div>
      </div>
    </section>
  );
}
