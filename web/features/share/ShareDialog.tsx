import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { shownBatchQuery } from '../../state/shown-batch.ts';
import { closeDialog, useView } from '../../state/view.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { DraftShare } from './DraftShare.tsx';
import { ReportShare } from './ReportShare.tsx';
import { SharedLinks } from './SharedLinks.tsx';

const CHOICES = [
  { isReport: true, title: 'The report', about: 'The summary and a few examples, for someone who decides' },
  { isReport: false, title: 'The draft', about: 'The schema, prompt and runs, for someone who builds' },
];

export default function ShareDialog(): ReactElement {
  const batch = useQuery(shownBatchQuery).data ?? undefined;
  // A report brings documents with it, so it is the default only where it is on show.
  const [wantsReport, setWantsReport] = useState(() => useView.getState().screen === 'present');
  const reported = batch?.results.length ? batch : undefined;
  return (
    <Dialog title="Share a snapshot" onClose={closeDialog} wide={wantsReport && reported !== undefined}>
      {reported && (
        <div role="radiogroup" aria-label="What to share" className="grid gap-2 sm:grid-cols-2">
          {CHOICES.map(({ isReport, title, about }) => (
            <label
              key={title}
              className="flex cursor-pointer gap-2 rounded-lg border px-3 py-2 has-checked:border-accent has-checked:bg-accent-soft"
            >
              <input
                type="radio"
                name="what-to-share"
                aria-label={title}
                className="mt-[3px] size-3.5 shrink-0 accent-accent"
                checked={isReport === wantsReport}
                onChange={() => setWantsReport(isReport)}
              />
              <span>
                <b className="block font-medium">{title}</b>
                <span className="text-muted">{about}</span>
              </span>
            </label>
          ))}
        </div>
      )}
      {wantsReport && reported ? <ReportShare batch={reported} /> : <DraftShare shownBatch={batch} />}
      <SharedLinks />
    </Dialog>
  );
}
