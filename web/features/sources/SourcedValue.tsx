import type { KeyboardEvent, ReactElement, ReactNode } from 'react';
import { bringIntoView } from '../../ui/focus.ts';
import { elementId, useSources } from './context.ts';
import { SourceNote } from './SourceNote.tsx';
import { isUnsourced, placeLabel, valueId } from './values.ts';

type Props = {
  /** The index of the answer, as in `answersOf`, and the value's offset in it. */
  answer: number | undefined;
  offset: number;
  isBrief?: boolean;
  noteClassName: string;
  children: ReactNode;
};

function neighbourOf(element: HTMLElement, scope: string, step: number): HTMLElement | undefined {
  const all = [...document.querySelectorAll<HTMLElement>(`[data-value-of="${scope}"]`)];
  return all[all.indexOf(element) + step];
}

/** A value that opens the input at its place. One that has no trace is left as it is. */
export function SourcedValue({ answer, offset, isBrief, noteClassName, children }: Props): ReactElement {
  const sources = useSources();
  const value = answer === undefined ? undefined : sources?.values.get(valueId(answer, offset));
  if (!sources || !value) return <>{children}</>;
  const { scope, selected, isOpen, open, stepPlace, parts } = sources;
  const isSelected = selected?.id === value.id;
  const place = value.places[value.chosen];
  const id = elementId(scope, value.id);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const { key, currentTarget, altKey, ctrlKey, metaKey } = event;
    const [down, right] = [{ ArrowUp: -1, ArrowDown: 1 }[key], { ArrowLeft: -1, ArrowRight: 1 }[key]];
    if (altKey || ctrlKey || metaKey) return;
    if (key === 'Enter' && isSelected) document.getElementById(elementId(scope, 'input'))?.focus();
    else if (key === 'Enter' || key === ' ') open(value?.id);
    else if (right && isSelected) stepPlace(right);
    else if (down) {
      const next = neighbourOf(currentTarget, scope, down);
      next?.focus();
      if (isOpen) next?.click();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const line = isUnsourced(value)
    ? 'underline decoration-warn decoration-wavy'
    : value.status === 'found' && 'underline decoration-muted/60 decoration-dotted print:no-underline';
  return (
    <>
      {/* biome-ignore lint/a11y/useSemanticElements: a button element neither wraps with the line nor lets its text be selected */}
      <span
        id={id}
        ref={isSelected ? bringIntoView : undefined}
        role="button"
        tabIndex={0}
        aria-pressed={isSelected}
        aria-describedby={`${id}-note`}
        title={isBrief && place && value.status === 'found' ? `Found: ${placeLabel(place, parts)}` : undefined}
        data-value-of={scope}
        onClick={() => open(value.id)}
        onKeyDown={onKeyDown}
        className={`-mx-0.5 cursor-pointer scroll-mt-10 rounded-sm box-decoration-clone px-0.5 decoration-1 underline-offset-4 outline-offset-1 hover:bg-hover aria-pressed:bg-accent-soft aria-pressed:ring-1 aria-pressed:ring-accent ${line || ''}`}
      >
        {children}
      </span>
      <SourceNote id={`${id}-note`} value={value} parts={parts} isBrief={isBrief} className={noteClassName} />
    </>
  );
}
