import type { ReactElement } from 'react';
import type { Batch } from '../../../core/cases/batch.ts';
import { openFit } from '../../state/adapt.ts';
import { Button } from '../../ui/Button.tsx';

/** For a batch that stopped as too complex. The level is found with the case and the variant that were refused. */
export function BatchRemedy({ batch }: { batch: Batch }): ReactElement | null {
  const refused = batch.results.findLast(({ kind }) => kind === 'too-complex');
  if (!refused) return null;
  return (
    <Button look="outline" onClick={() => openFit({ row: refused.row, variant: refused.variant })}>
      Fit and run again
    </Button>
  );
}
