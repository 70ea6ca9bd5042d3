import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import type { DraftFinding } from '../../../core/draft/analyse.ts';
import { type FieldEdit, valuesText } from '../../../core/fields/edit.ts';
import { type FieldKind, type FieldRow, KINDS } from '../../../core/fields/rows.ts';
import { applyFix, fixLabel } from '../../state/fixes.ts';
import { Button } from '../../ui/Button.tsx';
import { CommitInput } from '../../ui/CommitInput.tsx';
import { bringIntoView } from '../../ui/focus.ts';
import { Prose } from '../../ui/Prose.tsx';
import { ToneIcon } from '../../ui/Tone.tsx';
import { OfferFit } from '../fit/OfferFit.tsx';

export const COLUMNS =
  'grid grid-cols-[minmax(0,1fr)_5.75rem_3.5rem_3.25rem] items-center gap-x-1 @md:grid-cols-[minmax(0,1fr)_8.5rem_3.5rem_3.5rem] @md:gap-x-1.5';
const QUIET =
  'field field-sizing-content border-[transparent]! bg-[transparent]! py-px! min-h-6! text-muted hover:border-edge! focus:text-ink';
const KIND_NAMES = Object.keys(KINDS) as FieldKind[];

type Props = {
  row: FieldRow;
  findings: DraftFinding[];
  onEdit: (edit: FieldEdit) => void;
  onAdd: (group: string) => void;
  /** A new field takes the focus, with its name selected, and then calls `onShown`. */
  isNew: boolean;
  onShown: () => void;
};

function KindPicker({ row: { name, kind, isList, shared }, onEdit }: Pick<Props, 'row' | 'onEdit'>): ReactElement {
  if (!kind || shared) {
    const about = shared
      ? 'A shared definition: changes inside it apply wherever it is used'
      : 'Only the JSON view can edit this type';
    return (
      <span title={about} className="truncate px-1.5 text-muted">
        {isList && 'List of '}
        {shared ?? 'Custom'}
      </span>
    );
  }
  const choose = (value: string): void =>
    onEdit({ kind: value.replace('List: ', '') as FieldKind, isList: value.startsWith('List: ') });
  return (
    <select
      aria-label={`Type of ${name}`}
      className="field h-7 px-1"
      value={isList ? `List: ${kind}` : kind}
      onChange={({ target }) => choose(target.value)}
    >
      {KIND_NAMES.map((option) => (
        <option key={option}>{option}</option>
      ))}
      <optgroup label="Lists">
        {KIND_NAMES.map((option) => (
          <option key={option}>List: {option}</option>
        ))}
      </optgroup>
    </select>
  );
}

export function FieldLine({ row, findings, onEdit, onAdd, isNew, onShown }: Props): ReactElement {
  const line = useRef<HTMLFieldSetElement>(null);
  const nameBox = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (!isNew) return;
    nameBox.current?.focus();
    nameBox.current?.select();
    bringIntoView(line.current);
    onShown();
  }, [isNew]);
  const { name, depth, values, group } = row;
  const indent = { marginLeft: Math.min(depth, 6) * 16 };
  return (
    <fieldset ref={line} aria-label={`Field ${name}`} className="group min-w-0 space-y-0.5 border-b px-2 pt-1.5 pb-1">
      <div className={COLUMNS}>
        <div style={indent}>
          <CommitInput
            ref={nameBox}
            aria-label={`Name of ${name}`}
            className="field field-sizing-content font-mono"
            value={name}
            onCommit={(typed) => onEdit({ name: typed.trim() })}
          />
        </div>
        <KindPicker row={row} onEdit={onEdit} />
        {(['required', 'nullable'] as const).map((flag) => (
          <input
            key={flag}
            type="checkbox"
            aria-label={`${name} is ${flag}`}
            className="mx-auto size-3.5 accent-accent"
            checked={row[flag]}
            onChange={({ target }) => onEdit({ [flag]: target.checked } as FieldEdit)}
          />
        ))}
      </div>
      <div style={indent} className="space-y-0.5">
        {values && (
          <div className="flex items-start gap-1 pl-2">
            <span className="caption leading-6">Values</span>
            <CommitInput
              aria-label={`Values of ${name}`}
              className={`${QUIET} text-string!`}
              value={valuesText(values.list)}
              onCommit={(typed) => onEdit({ values: typed })}
            />
          </div>
        )}
        <div className="flex items-start">
          <CommitInput
            aria-label={`Description of ${name}`}
            placeholder="Description"
            className={QUIET}
            value={row.description}
            onCommit={(description) => onEdit({ description })}
          />
          <div className="flex *:h-6">
            {group !== undefined && (
              <Button icon={Plus} label={`Add a field to ${name}`} onClick={() => onAdd(group)} />
            )}
            <Button
              icon={ArrowUp}
              label={`Move ${name} up`}
              data-move={`-1${row.id}`}
              disabled={row.isFirst}
              onClick={() => onEdit({ move: -1 })}
            />
            <Button
              icon={ArrowDown}
              label={`Move ${name} down`}
              data-move={`1${row.id}`}
              disabled={row.isLast}
              onClick={() => onEdit({ move: 1 })}
            />
            <Button icon={Trash2} label={`Remove ${name}`} onClick={() => onEdit({ remove: true })} />
          </div>
        </div>
        {findings.map((finding) => (
          <div key={finding.rule + finding.pointer} className="flex items-start gap-1.5 pl-2 text-xs leading-5">
            <ToneIcon tone={finding.severity} className="mt-[3px]" />
            <p className="flex-1">
              <Prose>{finding.message}</Prose>
            </p>
            <OfferFit finding={finding} className="h-5!" />
            {finding.fix && (
              <Button className="h-5! text-accent!" title={fixLabel(finding.fix)} onClick={() => applyFix(finding)}>
                {finding.fix.safe ? 'Fix' : 'Change'}
              </Button>
            )}
          </div>
        ))}
      </div>
    </fieldset>
  );
}
