import type { ReactElement } from 'react';
import type { Treatment } from '../../../core/adapt/fit/report.ts';
import type { Tally } from '../../../core/draft/fit-fields.ts';

export const LOOKS: Record<Treatment, { label: string; fill: string; about: string }> = {
  enforced: { label: 'enforced', fill: 'bg-good', about: 'The API enforces it, as with Adapt alone.' },
  unlisted: {
    label: 'values described',
    fill: 'bg-accent/50',
    about: 'The API enforces its type. Only the check afterwards enforces its list of values.',
  },
  folded: {
    label: 'in a list',
    fill: 'bg-accent',
    about: 'It travels as an entry of a list. Only the check afterwards enforces that it is there, once.',
  },
  text: {
    label: 'as text',
    fill: 'bg-warn',
    about: 'It travels as JSON in a string. Only the check afterwards enforces any of it.',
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
