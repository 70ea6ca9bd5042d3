import type { KeyboardEvent, ReactElement, ReactNode } from 'react';
import { bringIntoView } from './focus.ts';

type Props<T> = {
  id?: string;
  label: string;
  tabs: readonly { id: T; label: ReactNode }[];
  current: T;
  onSelect: (id: T) => void;
  look?: 'bar' | 'pills';
  className?: string;
};

const LOOKS = {
  bar: { list: 'h-full', tab: 'border-b-2 border-b-[transparent] px-2.5 pt-0.5 aria-selected:border-b-accent' },
  pills: {
    list: 'shrink-0 rounded-md bg-hover p-0.5',
    tab: 'h-6 rounded px-2 text-xs aria-selected:bg-surface aria-selected:shadow-sm',
  },
};

export function Tabs<T extends string>({
  id: listId,
  label,
  tabs,
  current,
  onSelect,
  look = 'bar',
  className = '',
}: Props<T>): ReactElement {
  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const index = (tabs.findIndex(({ id }) => id === current) + step + tabs.length) % tabs.length;
    onSelect(tabs[index]?.id ?? current);
    (event.currentTarget.children[index] as HTMLElement).focus();
  }
  return (
    <div
      id={listId}
      role="tablist"
      aria-label={label}
      onKeyDown={onKeyDown}
      className={`flex min-w-0 overflow-x-auto [scrollbar-width:none] ${LOOKS[look].list} ${className}`}
    >
      {tabs.map(({ id, label: name }) => (
        <button
          key={id}
          ref={id === current && id !== tabs[0]?.id && look === 'bar' ? bringIntoView : undefined}
          type="button"
          role="tab"
          aria-selected={id === current}
          tabIndex={id === current ? 0 : -1}
          onClick={() => onSelect(id)}
          className={`flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap font-medium text-muted hover:text-ink aria-selected:text-ink ${LOOKS[look].tab}`}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
