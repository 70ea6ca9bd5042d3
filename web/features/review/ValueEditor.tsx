import { type KeyboardEvent, type ReactElement, useId, useState } from 'react';
import { blankValue, cellFor, readCorrection, type Typed } from '../../../core/cases/labels-cells.ts';
import type { ReviewRow } from '../../../core/cases/review-rows.ts';
import { pretty } from '../../../core/json/stringify.ts';
import { asArray, equal, type Json } from '../../../core/json/value.ts';
import { Button } from '../../ui/Button.tsx';
import { valueText } from './text.ts';

type Props = { row: ReviewRow; onSave: (value: Json) => void; onCancel: () => void };

function startingText({ kind, value, described }: ReviewRow): string {
  if (kind === 'tools') return valueText(value, kind);
  if (kind === 'group') return pretty(value ?? {});
  const isContainer = described.types.includes('object') || described.types.includes('array');
  if (value === null || value === undefined) return isContainer ? pretty(blankValue(described)) : '';
  return value === '' ? '' : typeof value === 'number' ? String(value) : cellFor(value, described);
}

function readTools(text: string, names: Json[]): Typed {
  const called = /^\s*(?:none)?\s*$/i.test(text) ? [] : text.split('>').map((name) => name.trim());
  const unknown = called.find((name) => !names.includes(name));
  return unknown === undefined ? { value: called } : { problem: `There is no tool called “${unknown}”.` };
}

function takeFocus(field: HTMLTextAreaElement | HTMLInputElement | HTMLSelectElement | null): void {
  field?.focus();
  if (field && 'select' in field) field.select();
}

/** Corrects one value: by choice where the schema lists them, and else by typing. */
export function ValueEditor({ row, onSave, onCancel }: Props): ReactElement {
  const { kind, described, value, label } = row;
  const id = useId();
  const { choices } = described;
  const tools = kind === 'tools' ? (described.items().choices ?? []) : undefined;
  const [start] = useState(() =>
    choices
      ? String(
          Math.max(
            0,
            choices.findIndex((choice) => equal(choice, value)),
          ),
        )
      : startingText(row),
  );
  const [text, setText] = useState(start);
  const [problem, setProblem] = useState<string>();
  function read(): Typed {
    if (choices) return { value: choices[Number(text)] ?? null };
    return tools ? readTools(text, tools) : readCorrection(text, described);
  }
  function save(): void {
    const typed = read();
    // A null list or object starts as a blank one, which is a change even if nothing is typed.
    const isUnchanged = !choices && text === start && (text === '' || (value ?? null) !== null);
    if (isUnchanged) onCancel();
    else if ('problem' in typed) setProblem(typed.problem);
    else onSave(typed.value);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter' && !event.shiftKey) save();
    else if (event.key === 'Escape') onCancel();
    else return;
    event.preventDefault();
  }
  const field = {
    ref: takeFocus,
    value: text,
    onKeyDown,
    onChange: ({ target }: { target: { value: string } }) => setText(target.value),
    'aria-label': `Correct value of ${label}`,
    'aria-invalid': problem !== undefined,
    'aria-describedby': `${id}-note`,
  };
  return (
    <div className="min-w-0 flex-1 space-y-1">
      {choices ? (
        <select {...field} className="field h-7 px-1">
          {choices.map((choice, index) => (
            <option key={pretty(choice)} value={index}>
              {valueText(choice)}
            </option>
          ))}
        </select>
      ) : tools ? (
        <>
          <input {...field} list={id} className="field" />
          <datalist id={id}>
            {['none', ...asArray(tools).map(String)].map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </>
      ) : (
        <textarea {...field} dir="auto" rows={1} className="field field-sizing-content block max-h-60 resize-none" />
      )}
      <div className="flex flex-wrap items-center gap-1">
        <Button look="outline" onClick={save}>
          Save
        </Button>
        {!tools && <Button onClick={() => onSave(null)}>Set to null</Button>}
        <Button onClick={onCancel}>Cancel</Button>
      </div>
      <p id={`${id}-note`} role="alert" className="text-bad text-xs empty:hidden">
        {problem}
      </p>
    </div>
  );
}
