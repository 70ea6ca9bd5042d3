import { showBatch, useBatch } from '../../state/batch.ts';
import { goTo } from '../../state/view.ts';
import { notify } from '../../ui/notices.ts';

const listeners = new Set<() => void>();

/** Lets Cases, if it is on screen already, turn to the results. */
export function onBatchOpened(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Shows one of the open draft's batches, under its present labels. */
export async function openBatch(id: string): Promise<void> {
  await showBatch(id);
  const { batch, stop } = useBatch.getState();
  if (stop && batch?.id !== id) notify({ text: 'A batch is running. Others can be opened once it ends.' });
  goTo('cases');
  for (const listener of listeners) listener();
}
