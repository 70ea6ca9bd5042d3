import { PenLine } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { variantLetter } from '../../../../core/cases/batch.ts';
import type { Draft } from '../../../../core/draft/draft.ts';
import { derivedNoun } from '../../../../core/report/noun.ts';
import type { Report } from '../../../../core/report/report.ts';
import { variantTitle } from '../../../../core/report/words.ts';
import { editDraft, useDraft } from '../../../state/draft.ts';
import { setVolume } from '../../../state/volume.ts';
import { Button } from '../../../ui/Button.tsx';
import { Field, NumberField, SelectField, TextArea } from '../../../ui/controls.tsx';
import { focusSoon } from '../../../ui/focus.ts';

/** An empty setting leaves the draft, so that its file has no empty keys. */
function editReport(change: Draft['report']): void {
  editDraft((draft) => {
    const kept = Object.entries({ ...draft.report, ...change }).filter(([, value]) => value);
    return { ...draft, report: kept.length > 0 ? Object.fromEntries(kept) : undefined };
  });
}

function Volume(): ReactElement {
  const volume = useDraft(({ draft }) => draft.monthlyVolume);
  return <NumberField label="Cases per month" placeholder="e.g. 200000" value={volume} onChange={setVolume} />;
}

/** Asks for the volume where the draft has none. It stays once one is typed, so that the typing can go on. */
export function MissingVolume(): ReactElement | null {
  const [isMissing] = useState(() => useDraft.getState().draft.monthlyVolume === undefined);
  return isMissing ? (
    <div className="max-w-44 text-sm print:hidden">
      <Volume />
    </div>
  ) : null;
}

export function ReportEditor({ report }: { report: Report }): ReactElement {
  const draft = useDraft((state) => state.draft);
  const [isOpen, setOpen] = useState(false);
  const { note = '', noun = '' } = draft.report ?? {};
  function toggle(): void {
    setOpen(!isOpen);
    focusSoon(isOpen ? '#edit-report' : '[name=report-note]');
  }
  return (
    <>
      <Button id="edit-report" icon={PenLine} aria-expanded={isOpen} onClick={toggle}>
        {note ? 'Edit the note and wording' : 'Add a note'}
      </Button>
      {isOpen && (
        <form
          aria-label="Report settings"
          className="grid w-full items-end gap-3 rounded-2xl border bg-surface p-4 sm:grid-cols-3"
          onSubmit={(event) => event.preventDefault()}
          onKeyDown={(event) => {
            if (event.key !== 'Escape') return;
            event.stopPropagation();
            toggle();
          }}
        >
          <Field label="Note" className="col-span-full">
            {(id) => (
              <TextArea
                id={id}
                name="report-note"
                className="field min-h-16"
                placeholder="What the reader should take from this, in plain text"
                value={note}
                onChange={(text) => editReport({ note: text })}
              />
            )}
          </Field>
          <Field label="What the cases are called">
            {(id) => (
              <input
                id={id}
                className="field"
                maxLength={40}
                placeholder={derivedNoun(draft)}
                value={noun}
                onChange={({ target }) => editReport({ noun: target.value })}
              />
            )}
          </Field>
          <Volume />
          {report.tallies.length > 1 && (
            <SelectField
              label="Variant in the headline"
              value={variantLetter(report.variant)}
              options={report.tallies.map((_, variant) => [variantLetter(variant), variantTitle(report, variant)])}
              onChange={(letter) => editReport({ variant: letter === variantLetter(0) ? undefined : letter })}
            />
          )}
        </form>
      )}
    </>
  );
}
