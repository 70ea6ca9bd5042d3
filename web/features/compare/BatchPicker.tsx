import { Pencil, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { removeBatch, showBatch, useBatch } from '../../state/batch.ts';
import { useBatchList } from '../../state/batch-list.ts';
import { Button } from '../../ui/Button.tsx';
import { focusSoon } from '../../ui/focus.ts';
import { notifyError } from '../../ui/notices.ts';
import { BatchNameField } from './BatchNameField.tsx';
import { batchLabel } from './wording.ts';

export function BatchPicker(): ReactElement | null {
  const { own, others } = useBatchList();
  const id = useBatch(({ batch }) => batch?.id);
  const isRunning = useBatch(({ stop }) => stop !== undefined);
  const [isNaming, setNaming] = useState(false);
  const shown = [...own, ...others].find((batch) => batch.id === id);
  if (own.length + others.length === 0) return null;
  function endNaming(): void {
    setNaming(false);
    focusSoon('#rename-batch');
  }
  return (
    <div className="ml-auto flex min-w-0 items-center gap-0.5">
      {isNaming && shown ? (
        <BatchNameField batch={shown} className="h-7 w-72 min-w-0" onDone={endNaming} />
      ) : (
        <select
          aria-label="Batch"
          disabled={isRunning}
          className="field h-7 min-w-16 max-w-72 truncate px-1"
          value={shown?.id ?? ''}
          onChange={({ target }) => showBatch(target.value)}
        >
          {!shown && <option value="">Earlier batches</option>}
          {own.map((batch) => (
            <option key={batch.id} value={batch.id}>
              {batchLabel(batch)}
            </option>
          ))}
          {others.length > 0 && (
            <optgroup label="From other drafts">
              {others.map((batch) => (
                <option key={batch.id} value={batch.id}>
                  {batch.title}, {batchLabel(batch)}
                </option>
              ))}
            </optgroup>
          )}
        </select>
      )}
      {shown && (
        <>
          <Button id="rename-batch" icon={Pencil} label="Rename this batch" onClick={() => setNaming(true)} />
          <Button
            icon={Trash2}
            label="Delete this batch"
            disabled={isRunning}
            onClick={() => removeBatch(shown.id).catch(notifyError)}
          />
        </>
      )}
    </div>
  );
}
