import type { ReactElement } from 'react';
import type { Treatment } from '../../../core/adapt/fit/report.ts';
import type { Tally } from '../../../core/draft/fit-fields.ts';

export const LOOKS: Record<Treatment, { label: string; fill: string; about: string }> = {
  enforced: { label: 'enforced', fill: 'bg-good', about: 'The API enforces it, as with Adapt alone.' },
  unlisted: {
    label: 'values described',
    fill: 'bg-accent/50',
    about: 'The API enforces its type. Its allowed values are only validated locally.',
  },
  folded: {
    label: 'in a list',
    fill: 'bg-accent',
    about: 'It is sent as a list entry. That it appears exactly once is only validated locally.',
  },
  text: {
    label: 'as text',
    fill: 'bg-warn',
    about: 'It is sent as a JSON string, and only validated locally.',
  },
};

export const treatmentsIn = (tally: Tally): Treatment[] =>
  (Object.keys(LOOKS) as Treatment[]).filter((treatment) => tally[treatment] > 0);

/** A picture of a tally, which is always given in words beside it. */
export function TallyBar({ tally }: { tally: Tally }): ReactElement {
  return (
    <div aria-hidden className="flex h-1.5 gap-px overflow-hidden rounded-full">
      {treatmentsIn(tally).map((treatment) => (
        <span key={treatment} className={LOOKS[treatment].fill} style={{ flexGrow: tally[treatment] }} />
      ))}
    </div>
  );
}
