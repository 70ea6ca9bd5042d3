import { Check, Search } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useId, useState } from 'react';
import { Unbroken } from './Unbroken.tsx';

export type Choice = { id: string; label: string; detail?: string; aside?: string };

type Props = {
  label: string;
  choices: Choice[];
  current?: string;
  /** Whether what was typed can be chosen as it is. */
  accepts?: (typed: string) => boolean;
  onChoose: (id: string) => void;
};

/** A list that typing filters and the arrow keys move through. */
export function Chooser({ label, choices, current, accepts, onChoose }: Props): ReactElement {
  const listId = useId();
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(
    Math.max(
      choices.findIndex(({ id }) => id === current),
      0,
    ),
  );
  const typed = query.trim();
  const matching = choices.filter((choice) =>
    `${choice.label} ${choice.id} ${choice.detail ?? ''}`.toLowerCase().includes(typed.toLowerCase()),
  );
  const own =
    accepts?.(typed) && !choices.some(({ id }) => id === typed) ? [{ id: typed, label: `Use “${typed}”` }] : [];
  const shown: Choice[] = [...matching.toSorted((a, b) => Number(b.id === typed) - Number(a.id === typed)), ...own];

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const chosen = shown[active];
    if (step) setActive((active + step + shown.length) % shown.length);
    else if (event.key === 'Enter' && chosen && !event.nativeEvent.isComposing) onChoose(chosen.id);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <div className="flex shrink-0 items-center gap-2 border-b px-3 text-muted">
        <Search />
        <input
          data-autofocus
          role="combobox"
          aria-label={label}
          aria-expanded
          aria-controls={listId}
          aria-activedescendant={shown[active] && `${listId}-${active}`}
          placeholder={label}
          spellCheck={false}
          className="h-9 w-full text-ink outline-none"
          value={query}
          onChange={({ target }) => {
            setQuery(target.value);
            setActive(0);
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      <div id={listId} role="listbox" aria-label={label} className="max-h-[60vh] overflow-auto p-1">
        {shown.map(({ id, label: name, detail, aside }, index) => (
          <button
            key={id}
            type="button"
            role="option"
            id={`${listId}-${index}`}
            tabIndex={-1}
            aria-selected={index === active}
            ref={(element) => void (index === active && element?.scrollIntoView({ block: 'nearest' }))}
            className="flex w-full items-center gap-2 rounded-md px-2 py-1 text-left aria-selected:bg-hover"
            onPointerMove={() => setActive(index)}
            onClick={() => onChoose(id)}
          >
            <span className="min-w-0 flex-1">
              <span className="block truncate">{name}</span>
              {detail && (
                <span className="block text-muted text-xs">
                  <Unbroken>{detail}</Unbroken>
                </span>
              )}
            </span>
            {aside && <span className="text-muted text-xs tabular-nums">{aside}</span>}
            {current !== undefined && <Check className={id === current ? 'text-accent' : 'invisible'} />}
          </button>
        ))}
      </div>
      {shown.length === 0 && <p className="px-3 pb-3 text-muted">Nothing matches.</p>}
    </>
  );
}
