import { GitCompare } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Batch } from '../../../core/cases/batch.ts';
import { headline } from '../../../core/cases/comparison.ts';
import { useBatch } from '../../state/batch.ts';
import { useComparison } from './useComparison.ts';
import { type Side, useSides } from './useSides.ts';
import { apartNote, chanceNote, checksNote, nearNote, sidesNote, simulatedNote } from './wording.ts';

function Summary({ before, after, onOpen }: { before: Side; after: Side; onOpen: () => void }): ReactElement {
  const comparison = useComparison(before, after);
  const notes = comparison && [
    chanceNote(comparison),
    nearNote(comparison),
    checksNote(comparison),
    apartNote(comparison),
    simulatedNote(before, after),
  ];
  return (
    <section aria-label="Did it help?" className="flex shrink-0 gap-2">
      <GitCompare className="mt-[3px] text-muted" />
      <p className="min-w-0 text-muted [overflow-wrap:anywhere]">
        {comparison ? (
          <>
            <b className="font-semibold text-ink tabular-nums">{headline(comparison)}</b> {sidesNote(before, after)}.{' '}
            {notes?.filter(Boolean).join(' ')}
          </>
        ) : (
          'Comparing…'
        )}{' '}
        <button type="button" className="whitespace-nowrap text-accent underline underline-offset-2" onClick={onOpen}>
          See what changed
        </button>
      </p>
    </section>
  );
}

/** It waits for the end of a batch that is running, whose figures would only flicker. */
export function ComparisonLine({ batch, onOpen }: { batch: Batch; onOpen: () => void }): ReactElement | null {
  const { before, after } = useSides(batch);
  const isRunning = useBatch(({ stop }) => stop !== undefined);
  return before && !isRunning ? <Summary key={before.batch.id} before={before} after={after} onOpen={onOpen} /> : null;
}
