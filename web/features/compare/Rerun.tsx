import type { ReactElement } from 'react';
import { useBatchList } from '../../state/batch-list.ts';
import { useView } from '../../state/view.ts';
import { onDemand } from '../../ui/onDemand.tsx';

const RerunButton = onDemand(() => import('./RerunButton.tsx'));

/** Offered in the editor once a draft has a batch. The editor stays mounted behind other screens, where it plans nothing. */
export function Rerun(): ReactElement | null {
  const hasBatch = useBatchList().own.length > 0;
  const isEditing = useView(({ screen }) => screen === 'editor');
  return hasBatch && isEditing ? <RerunButton /> : null;
}
