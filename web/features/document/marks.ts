import { type ComponentProps, createContext, type KeyboardEvent } from 'react';
import type { Place } from '../../../core/sources/trace.ts';

/** `label` names the value that the place belongs to. */
export type InputMark = { id: string; place: Place; isClose: boolean; label?: string };

export type Selection = {
  selected?: InputMark;
  onSelect?: (id: string) => void;
  /** The selected mark's element is passed to this once it is there. */
  reveal: (element: HTMLElement | null) => void;
};
export const SelectionContext = createContext<Selection>({ reveal: () => {} });

export const inDocumentOrder = ({ place: a }: InputMark, { place: b }: InputMark): number =>
  a.part - b.part || (a.page ?? 0) - (b.page ?? 0) || a.start - b.start;

export function groupMarks(marks: InputMark[], keyOf: (place: Place) => number): Map<number, InputMark[]> {
  const groups = new Map<number, InputMark[]>();
  for (const mark of marks) groups.get(keyOf(mark.place))?.push(mark) ?? groups.set(keyOf(mark.place), [mark]);
  return groups;
}

/** Only the selected mark is a tab stop, as there may be thousands. The others are reached with Previous and Next. */
export function markProps(mark: InputMark, { selected, onSelect, reveal }: Selection): ComponentProps<'span'> {
  const isSelected = mark.id === selected?.id;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    event.stopPropagation();
    onSelect?.(mark.id);
  };
  const data = { 'data-mark': mark.id };
  return {
    ...data,
    role: 'button',
    tabIndex: isSelected ? 0 : -1,
    'aria-pressed': isSelected,
    title: [mark.label, mark.isClose && 'Close match'].filter(Boolean).join(': ') || undefined,
    ref: isSelected ? reveal : undefined,
    onClick: () => onSelect?.(mark.id),
    onKeyDown,
  };
}
