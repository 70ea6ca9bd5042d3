import { ArchiveRestore, Pencil, Table2, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { findModel } from '../../../core/api/models.ts';
import { pluralize } from '../../../core/wording.ts';
import type { BatchSummary } from '../../platform/storage/batches.ts';
import { removeBatch, restoreBatch } from '../../state/batch.ts';
import { batchName, useBatchList } from '../../state/batch-list.ts';
import { closeDialog } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { moment } from '../../ui/format.ts';
import { notifyError } from '../../ui/notices.ts';
import { BatchNameField } from '../compare/BatchNameField.tsx';
import { openBatch } from '../compare/open-batch.ts';

export function BatchRow({ batch }: { batch: BatchSummary }): ReactElement {
  const [isNaming, setNaming] = useState(false);
  const { id, title, cases, variants, target, sample, model, at } = batch;
  const name = batchName(batch);
  const isOwn = useBatchList().own.some((own) => own.id === id);
  function open(show: (id: string) => Promise<void>): void {
    closeDialog();
    show(id).catch(notifyError);
  }
  const details = [
    pluralize(cases, 'case'),
    variants > 1 ? `${variants} variants` : (findModel(model)?.name ?? model),
    ...(sample
      ? ['sample, written for the example and not from calls']
      : [target === 'simulator' && 'simulated', moment(at)]),
  ];
  return (
    <div className="flex items-center gap-2 rounded-md px-2 hover:bg-canvas">
      <Table2 className="text-muted" />
      {isNaming ? (
        <BatchNameField batch={batch} className="my-3" onDone={() => setNaming(false)} />
      ) : (
        <button
          type="button"
          title={isOwn ? 'Show this batch' : 'Restore this batch'}
          className="min-w-0 flex-1 py-1.5 text-left"
          onClick={() => open(isOwn ? openBatch : restoreBatch)}
        >
          <span className="flex gap-2">
            <bdi className="truncate font-medium">{name}</bdi>
            <bdi className="min-w-0 flex-1 truncate text-left text-muted">{title}</bdi>
          </span>
          <span className="block text-muted text-xs md:truncate">{details.filter(Boolean).join(' · ')}</span>
        </button>
      )}
      <div className="flex">
        {isOwn && (
          <Button
            icon={ArchiveRestore}
            label={`Restore the draft of ${name} as a copy`}
            onClick={() => open(restoreBatch)}
          />
        )}
        <Button icon={Pencil} label={`Rename ${name}`} onClick={() => setNaming(true)} />
        <Button icon={Trash2} label={`Delete ${name}`} onClick={() => removeBatch(id).catch(notifyError)} />
      </div>
    </div>
  );
}
