import { X } from 'lucide-react';
import { type ReactElement, useMemo, useRef } from 'react';
import { Button } from '../../ui/Button.tsx';
import { useWindowEvent } from '../../ui/useWindowEvent.ts';
import { InputView } from '../document/InputView.tsx';
import { elementId, type SourcesState } from './context.ts';
import { SelectedValue } from './SelectedValue.tsx';
import { nameOf, placesOf } from './values.ts';

const LAYER = 'dialog, [role=dialog]';
const TYPING = 'textarea, select, input:not([type=checkbox]), [role=textbox]';

/** The input with the values' places marked, and what is known of the selected one. */
export function InputPanel({ sources, className }: { sources: SourcesState; className: string }): ReactElement {
  const { scope, parts, files, values, selected, placeIndex, isChosen, open, close } = sources;
  const panel = useRef<HTMLElement>(null);
  const steppedId = selected && placeIndex !== selected.chosen ? selected.id : undefined;
  const steppedTo = steppedId === undefined ? 0 : placeIndex;
  const marks = useMemo(
    () =>
      [...values.values()].flatMap((value) => {
        const place = placesOf(value)[value.id === steppedId ? steppedTo : value.chosen];
        return place ? [{ id: value.id, place, isClose: value.status === 'close', label: nameOf(value) }] : [];
      }),
    [values, steppedId, steppedTo],
  );
  // Escape closes what the user opened, before the dialog or the presentation that it is in.
  useWindowEvent(
    'keydown',
    (event) => {
      if (event.key !== 'Escape' || !isChosen || !panel.current?.checkVisibility()) return;
      const target = event.target as Element;
      const layer = target.closest(LAYER);
      if (target.closest(TYPING) || (layer && !layer.contains(panel.current))) return;
      event.preventDefault();
      event.stopPropagation();
      close();
    },
    { capture: true },
  );
  return (
    <section
      ref={panel}
      id={elementId(scope, 'input')}
      aria-label="Sources in the input"
      tabIndex={-1}
      className={`flex min-h-0 min-w-0 flex-col bg-surface text-sm ${className}`}
    >
      <div className="pane-bar pl-3!">
        <h2 className="font-medium">Sources</h2>
        <p className="mr-1 flex-1 truncate text-right text-muted text-xs pointer-coarse:invisible">
          {selected ? '↑ ↓ values · ← → matches · Esc closes' : values.size > 0 && 'Select a value or a highlight'}
        </p>
        <Button icon={X} label="Close the input" onClick={close} />
      </div>
      <InputView {...files} parts={parts} marks={marks} selected={selected?.id} onSelect={open} />
      {selected && (
        <div className="shrink-0 border-t px-3 py-2 [overflow-wrap:anywhere]">
          <SelectedValue value={selected} sources={sources} />
        </div>
      )}
    </section>
  );
}
