import type { ReactElement } from 'react';
import type { BatchSummary } from '../../platform/storage/batches.ts';
import { batchName, renameBatch } from '../../state/batch-list.ts';
import { notifyError } from '../../ui/notices.ts';

const select = (input: HTMLInputElement | null): void => input?.select();

/** Renames the batch on Enter or blur. Escape leaves its name as it was. */
export function BatchNameField({
  batch,
  className,
  onDone,
}: {
  batch: BatchSummary;
  className: string;
  onDone: () => void;
}): ReactElement {
  return (
    <input
      aria-label="Name of the batch"
      dir="auto"
      className={`field ${className}`}
      defaultValue={batchName(batch)}
      ref={select}
      onBlur={({ target }) => {
        renameBatch(batch.id, target.value).catch(notifyError);
        onDone();
      }}
      onKeyDown={(event) => {
        if (!['Enter', 'Escape'].includes(event.key) || event.nativeEvent.isComposing) return;
        event.preventDefault();
        if (event.key === 'Escape') event.currentTarget.value = '';
        event.currentTarget.blur();
      }}
    />
  );
}
