import { type ReactElement, useMemo, useState } from 'react';
import { freeTextToIgnore, labelledAnswer, reviewMarkOf } from '../../../core/cases/labels.ts';
import { blankValue } from '../../../core/cases/labels-cells.ts';
import type { QueuedCase } from '../../../core/cases/review.ts';
import { type Reviewed, startsWith, withoutItem, withValue } from '../../../core/cases/review-answer.ts';
import { type ReviewRow, reviewRows } from '../../../core/cases/review-rows.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { toPointer, valueAt } from '../../../core/json/pointer.ts';
import { asArray, equal } from '../../../core/json/value.ts';
import { editDraft } from '../../state/draft.ts';
import { acceptCase, correctCase } from '../../state/review.ts';
import { Button } from '../../ui/Button.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Callout } from '../../ui/Tone.tsx';
import { useSources } from '../sources/context.ts';
import { Pair } from '../sources/Pair.tsx';
import type { ShownValue } from '../sources/values.ts';
import { Key } from './Key.tsx';
import { useReviewKeys } from './keys.ts';
import { describeDoubt } from './text.ts';
import { ValueEditor } from './ValueEditor.tsx';
import { type RowActions, ValueRow } from './ValueRow.tsx';

type Props = {
  draft: Draft;
  /** The case's row in the draft's table. */
  row: number;
  queued: QueuedCase;
  corrected: Reviewed | undefined;
  freeText: string[];
  canAccept: boolean;
  onNext: () => void;
};

const STANDINGS = {
  loaded: 'This case has labels from the table. Accepting keeps them, unless you correct them.',
  accepted: 'A person accepted these labels.',
  corrected: 'A person corrected and accepted these labels.',
};

/** One case: its input beside the values that accepting makes its labels. */
export function CaseReview({ draft, row, queued, corrected, freeText, canAccept, onNext }: Props): ReactElement {
  const { answer, others, doubts } = queued;
  const sources = useSources();
  const labelled = useMemo(() => labelledAnswer(draft, row, answer), [draft, row, answer]);
  const reviewed = corrected ?? labelled.reviewed;
  const rows = useMemo(() => reviewRows(draft, reviewed, answer), [draft, reviewed, answer]);
  const toIgnore = useMemo(() => freeTextToIgnore(draft, freeText), [draft, freeText]);
  const traced = useMemo(
    () => new Map([...(sources?.values.values() ?? [])].map((value) => [`${value.tool}${value.pointer}`, value])),
    [sources?.values],
  );
  const [chosenId, setChosenId] = useState<string>();
  const [isEditing, setEditing] = useState(false);

  const sourceOf = ({ tool, path, pointer, answered }: ReviewRow): ShownValue | undefined =>
    equal(valueAt(answer, path), answered) ? traced.get(`${tool}${pointer}`) : undefined;
  const isIgnored = ({ field }: ReviewRow): boolean => draft.match?.[field] === 'ignore' || toIgnore.includes(field);
  // The doubts were known before the case was shown, so the first selection does not move when its search ends.
  const doubted = doubts.flatMap(({ names }) => names);
  const selected =
    rows.find(({ id }) => id === chosenId) ??
    rows.find(({ pointer }) => queued.notFound.includes(pointer)) ??
    rows.find(({ field }) => doubted.includes(field)) ??
    rows[0];

  function select(target: ReviewRow | undefined): void {
    if (!target) return;
    setChosenId(target.id);
    setEditing(false);
    if (sources?.isOpen) sources.open(sourceOf(target)?.id);
  }
  // A click on a place in the document selects its value.
  const [marked, setMarked] = useState(sources?.selected);
  if (marked !== sources?.selected) {
    setMarked(sources?.selected);
    const target =
      sources?.selected && !isEditing ? rows.find((other) => sourceOf(other) === sources.selected) : undefined;
    if (target) setChosenId(target.id);
  }

  function actionsOf(target: ReviewRow): RowActions {
    const { kind, path, value, answered, field } = target;
    const around = rows.filter((other) => other.kind !== 'tools' && startsWith(path, other.path));
    const list = around.findLast((other) => Array.isArray(other.value));
    const item = around.findLast((other) => typeof other.path.at(-1) === 'number');
    const change = (next: Reviewed, id = target.id): void => {
      correctCase(queued.row, next);
      setChosenId(id);
    };
    const count = asArray(list?.value).length;
    return {
      edit() {
        select(target);
        setEditing(true);
      },
      add:
        list &&
        (() =>
          change(
            withValue(reviewed, [...list.path, count], blankValue(list.described.items(count))),
            toPointer([...list.path, count]),
          )),
      remove: item && (() => change(withoutItem(reviewed, item.path), toPointer(item.path.slice(0, -1)))),
      restore: equal(value ?? null, answered ?? null)
        ? undefined
        : () => change(withValue(reviewed, path, answered ?? null)),
      ignore:
        kind === 'value' && field
          ? () => editDraft({ match: { ...draft.match, [field]: isIgnored(target) ? 'exact' : 'ignore' } })
          : undefined,
    };
  }
  const actions = selected && actionsOf(selected);
  const step = (by: number) => (): void => select(selected && rows[rows.indexOf(selected) + by]);
  const accept = canAccept && !isEditing ? acceptCase : undefined;
  useReviewKeys({
    a: accept,
    e: actions?.edit,
    n: actions?.add,
    x: actions?.remove,
    r: actions?.restore,
    i: actions?.ignore,
    arrowdown: step(1),
    arrowup: step(-1),
    arrowleft: sources?.selected && (() => sources.stepPlace(-1)),
    arrowright: sources?.selected && (() => sources.stepPlace(1)),
  });

  function originOf({ path, value, answered }: ReviewRow): 'label' | 'correction' | undefined {
    const isLabel = labelled.paths.some((start) => startsWith(path, start));
    if (equal(value, valueAt(labelled.reviewed, path))) return isLabel ? 'label' : undefined;
    return isLabel || !equal(value, answered) ? 'correction' : undefined;
  }
  const standing = reviewMarkOf(draft.cases, row) ?? (labelled.paths.length > 0 ? 'loaded' : undefined);
  return (
    <Pair favoursAnswer>
      <Scroller label="Values of the case">
        {(doubts.length > 0 || standing) && (
          <div className="space-y-2 border-b p-3">
            {doubts.length > 0 && (
              <Callout tone="warning">
                <ul aria-label="Possible problems">
                  {doubts.map((doubt) => (
                    <li key={doubt.kind}>{describeDoubt(doubt)}</li>
                  ))}
                </ul>
              </Callout>
            )}
            {standing && <p className="text-muted text-xs">{STANDINGS[standing]}</p>}
          </div>
        )}
        <ul aria-label="Values">
          {rows.map((each) => (
            <ValueRow
              key={each.id}
              row={each}
              whole={reviewed}
              source={sourceOf(each)}
              others={others}
              origin={originOf(each)}
              isIgnored={isIgnored(each)}
              actions={each === selected ? actions : undefined}
              onSelect={() => select(each)}
              editor={
                isEditing &&
                each === selected && (
                  <ValueEditor
                    row={each}
                    onCancel={() => setEditing(false)}
                    onSave={(value) => {
                      correctCase(queued.row, withValue(reviewed, each.path, value));
                      setEditing(false);
                    }}
                  />
                )
              }
            />
          ))}
        </ul>
      </Scroller>
      <div className="mt-auto flex shrink-0 flex-wrap items-center gap-1.5 border-t bg-canvas p-2">
        <Button look="primary" aria-keyshortcuts="A" disabled={!accept} onClick={accept}>
          Accept <Key>A</Key>
        </Button>
        <Button look="outline" aria-keyshortcuts="E" onClick={actions?.edit}>
          Correct <Key>E</Key>
        </Button>
        <Button look="outline" aria-keyshortcuts="J" onClick={onNext}>
          Next <Key>J</Key>
        </Button>
        {sources?.isOpen === false && <Button onClick={() => sources.open()}>Show the input</Button>}
        <span className="flex-1 px-1 text-right text-muted text-xs">
          {corrected ? (
            'Accept to save your corrections'
          ) : (
            <span className="pointer-coarse:hidden max-sm:hidden">↑ ↓ choose a value</span>
          )}
        </span>
      </div>
    </Pair>
  );
}
