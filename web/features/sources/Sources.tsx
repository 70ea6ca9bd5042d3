import { type ReactElement, type ReactNode, startTransition, useId, useMemo, useState } from 'react';
import type { Draft } from '../../../core/draft/draft.ts';
import { inputParts } from '../../../core/sources/input.ts';
import { elementId, SourcesContext, type SourcesState, type Switches } from './context.ts';
import { answersOf, type ReplyValues, type Tracer } from './tracer.ts';
import { type Subject, useTrace } from './useTrace.ts';
import { placesOf, shownValues } from './values.ts';

export type SourcesProps = {
  tracer: Tracer | undefined;
  /** The draft as it was run. A new object starts a new search. */
  draft: Draft | undefined;
  diagnosis: ReplyValues | undefined;
  isSimulated?: boolean;
  /** Shows the input from the start, if it has an attachment and there is room beside the answer, or `always`. */
  startsOpen?: boolean | 'always';
  /** Without them the draft's own switches apply, and cannot be changed. */
  switches?: Switches;
  children: ReactNode;
};

type Selection = { subject: Subject | undefined; isOpen: boolean; id?: string; placeIndex?: number };

/** Ties the views of an answer to the view of its input: one search, and one selection. It draws nothing itself. */
export function Sources(props: SourcesProps): ReactElement {
  const { tracer, draft, diagnosis: { output, calls } = {}, isSimulated = false, startsOpen, switches } = props;
  const scope = useId();
  const { json, tool } = output ?? {};
  const subject = useMemo(
    () => draft && { draft, answers: answersOf({ output: json === undefined ? undefined : { json, tool }, calls }) },
    [draft, json, tool, calls],
  );
  const search = useTrace(tracer, subject, switches ? switches.off : draft?.sourcesOff);
  const { trace } = search;
  const parts = useMemo(() => (draft ? inputParts(draft) : []), [draft]);
  const values = useMemo(() => shownValues(trace, subject?.answers), [trace, subject]);
  const [chosen, setChosen] = useState<Selection>();
  const hasRoom = useMemo(() => matchMedia('(min-width: 64rem)').matches, []);
  const selection: Selection =
    chosen && chosen.subject === subject
      ? chosen
      : {
          subject,
          isOpen:
            startsOpen === 'always' || Boolean(startsOpen && hasRoom && parts.some(({ kind }) => kind === 'file')),
        };
  const selected = values.get(selection.id ?? '');
  const placeIndex = selection.placeIndex ?? selected?.chosen ?? 0;
  // A transition, as every value on show is drawn again.
  const choose = (next: Omit<Selection, 'subject'>): void => startTransition(() => setChosen({ subject, ...next }));

  const state: SourcesState | undefined = tracer &&
    subject && {
      ...search,
      scope,
      parts,
      files: tracer.files,
      values,
      isSimulated,
      isCutOff: output?.cutAt !== undefined,
      switches,
      isOpen: selection.isOpen,
      isChosen: selection === chosen,
      selected,
      placeIndex,
      open: (id) => choose({ isOpen: true, id }),
      stepPlace(step) {
        const count = selected ? placesOf(selected).length : 0;
        if (count > 1) choose({ ...selection, placeIndex: (placeIndex + step + count) % count });
      },
      close() {
        const [value, opener] = [selected?.id ?? '', 'opener'].map((name) =>
          document.getElementById(elementId(scope, name)),
        );
        setChosen({ subject, isOpen: false });
        requestAnimationFrame(() => (value?.isConnected ? value : opener)?.focus());
      },
    };
  return <SourcesContext value={state}>{props.children}</SourcesContext>;
}
