import { EyeOff, Pencil, Plus, Trash2, Undo2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { variantLetter } from '../../../core/cases/batch.ts';
import type { Answered } from '../../../core/cases/review.ts';
import type { Reviewed } from '../../../core/cases/review-answer.ts';
import type { ReviewRow } from '../../../core/cases/review-rows.ts';
import { valueAt } from '../../../core/json/pointer.ts';
import { equal } from '../../../core/json/value.ts';
import { formatMoney } from '../../../core/schema/money.ts';
import { Button } from '../../ui/Button.tsx';
import { bringIntoView } from '../../ui/focus.ts';
import { Unbroken } from '../../ui/Unbroken.tsx';
import { useSources } from '../sources/context.ts';
import { SourceNote } from '../sources/SourceNote.tsx';
import type { ShownValue } from '../sources/values.ts';
import { valueText } from './text.ts';

/** What can be done to a row. */
export type RowActions = Partial<Record<'edit' | 'add' | 'remove' | 'restore' | 'ignore', () => void>>;

type Props = {
  row: ReviewRow;
  /** What the row's path leads into. */
  whole: Reviewed;
  source: ShownValue | undefined;
  others: Answered[];
  /** Where the value on show is from, if not only from the model. */
  origin?: 'label' | 'correction';
  isIgnored: boolean;
  /** Given for the selected row. */
  actions?: RowActions;
  editor?: ReactNode;
  onSelect: () => void;
};

const TAG = 'rounded bg-hover px-1.5 text-muted text-xs';

export function ValueRow({
  row,
  whole,
  source,
  others,
  origin,
  isIgnored,
  actions,
  editor,
  onSelect,
}: Props): ReactElement {
  const { kind, label, value, answered, depth, path } = row;
  const sources = useSources();
  const text = valueText(value, kind);
  const shown = (one: typeof value, within = whole): string =>
    formatMoney(within, path, { value: one ?? null, description: row.described.text('description') }) ??
    valueText(one, kind);
  const isSame = (other: typeof value): boolean =>
    kind === 'group' ? valueText(other) === text : equal(other ?? null, value ?? null);
  const differing = isIgnored ? [] : others.filter(({ answer }) => !isSame(valueAt(answer, path)));
  const notes = differing.map(
    ({ result, answer }) => `${variantLetter(result.variant)}: ${shown(valueAt(answer, path), answer) || 'present'}`,
  );
  const isChanged = !isSame(answered);
  return (
    <li
      ref={actions ? bringIntoView : undefined}
      aria-current={actions ? true : undefined}
      className="flex min-h-8 flex-wrap items-start gap-x-2 border-b border-l-2 border-l-transparent pr-1 aria-[current]:border-l-accent aria-[current]:bg-accent-soft"
    >
      <button
        type="button"
        onClick={onSelect}
        style={{ paddingLeft: 10 + 12 * Math.min(depth, 4) }}
        className={`max-w-full shrink-0 basis-[30%] py-1.5 text-left ${kind === 'group' ? 'font-medium' : 'text-muted'}`}
      >
        <bdi>{label}</bdi>
      </button>
      {editor ? (
        <div className="flex min-w-0 flex-1 py-1 pr-1">{editor}</div>
      ) : (
        <>
          {/* biome-ignore lint/a11y: the label's button and the keys do the same */}
          <div
            onClick={onSelect}
            onDoubleClick={actions?.edit}
            className="flex max-w-full flex-1 flex-wrap items-baseline gap-x-2 py-1.5 pl-2 *:max-w-full"
          >
            <bdi
              className={`whitespace-pre-wrap ${kind === 'group' || (value ?? null) === null ? 'text-muted' : 'font-medium'}`}
            >
              <Unbroken>{shown(value)}</Unbroken>
            </bdi>
            {origin === 'label' && kind !== 'group' && <span className={TAG}>label</span>}
            {origin === 'correction' && kind !== 'group' && <span className={`${TAG} text-accent!`}>corrected</span>}
            {isIgnored && <span className={TAG}>not scored</span>}
            {isChanged && (
              <span className="text-muted text-xs">
                answered <del className="text-bad">{shown(answered) || 'present'}</del>
              </span>
            )}
            {source && sources && !isChanged && (
              <SourceNote id={`${sources.scope}${row.id}`} value={source} parts={sources.parts} className="text-xs" />
            )}
            {[...new Set(notes)].map((note) => (
              <bdi key={note} className="text-warn text-xs">
                {note}
              </bdi>
            ))}
          </div>
          {actions && (
            <div className="ml-auto flex shrink-0 py-0.5">
              {actions.restore && <Button icon={Undo2} label="Use the model’s answer (R)" onClick={actions.restore} />}
              {actions.ignore && (
                <Button
                  icon={EyeOff}
                  label="Do not score this field (I)"
                  aria-pressed={isIgnored}
                  onClick={actions.ignore}
                />
              )}
              {actions.add && <Button icon={Plus} label="Add an item (N)" onClick={actions.add} />}
              {actions.remove && <Button icon={Trash2} label="Remove the item (X)" onClick={actions.remove} />}
              <Button icon={Pencil} label={`Correct ${label} (E)`} onClick={actions.edit} />
            </div>
          )}
        </>
      )}
    </li>
  );
}
