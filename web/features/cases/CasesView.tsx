import { useQuery } from '@tanstack/react-query';
import { ArrowLeft, ChartNoAxesColumn, Trash2 } from 'lucide-react';
import { type DragEvent, type ReactElement, useEffect, useState } from 'react';
import { removeBatch, showBatch, useBatch } from '../../state/batch.ts';
import { takeFiles } from '../../state/case-table.ts';
import { useDraft } from '../../state/draft.ts';
import { listBatches, shownBatchId } from '../../state/stored-batches.ts';
import { goTo } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { moment } from '../../ui/format.ts';
import { notifyError } from '../../ui/notices.ts';
import { Tabs } from '../../ui/Tabs.tsx';
import { Launch } from './Launch.tsx';
import { Results } from './Results.tsx';
import { TableEditor } from './TableEditor.tsx';
import { Variants } from './Variants.tsx';

function BatchPicker(): ReactElement | null {
  const { data: batches = [] } = useQuery({ queryKey: ['batches'], queryFn: listBatches });
  const id = useBatch(({ batch }) => batch?.id);
  const isRunning = useBatch(({ stop }) => stop !== undefined);
  if (batches.length === 0) return null;
  return (
    <>
      <select
        aria-label="Batch"
        disabled={isRunning}
        className="field ml-auto h-7 max-w-72 px-1"
        value={id ?? ''}
        onChange={({ target }) => showBatch(target.value)}
      >
        {!id && <option value="">Earlier batches</option>}
        {batches.map((batch) => (
          <option key={batch.id} value={batch.id}>
            {batch.title}, {moment(batch.at)}
          </option>
        ))}
      </select>
      {id && (
        <Button
          icon={Trash2}
          label="Delete this batch"
          disabled={isRunning}
          onClick={() => confirm('Delete this batch and its results for good?') && removeBatch(id)}
        />
      )}
    </>
  );
}

const TABS = (['Table', 'Results'] as const).map((id) => ({ id, label: id }));

export default function CasesView(): ReactElement {
  const [chosen, setTab] = useState<'Table' | 'Results'>();
  const batch = useBatch((state) => state.batch);
  const isOfOther = useDraft(
    ({ draft }) => batch !== undefined && (batch.id !== shownBatchId() || batch.draft.title !== draft.title),
  );
  useEffect(() => {
    void showBatch(shownBatchId()).finally(() =>
      setTab((now) => now ?? (useBatch.getState().batch?.id === shownBatchId() ? 'Results' : 'Table')),
    );
  }, []);
  const tab = chosen ?? 'Table';
  function onDrop(event: DragEvent): void {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    setTab('Table');
    takeFiles([...event.dataTransfer.files]).catch(notifyError);
  }
  return (
    <main className="flex min-h-0 flex-1 bg-surface max-md:flex-col max-md:overflow-auto" onDrop={onDrop}>
      <div className="flex min-w-0 flex-1 flex-col max-md:min-h-[70dvh] max-md:shrink-0">
        <div className="pane-bar">
          <Button icon={ArrowLeft} onClick={() => goTo('editor')}>
            Editor
          </Button>
          <Tabs label="Views of the cases" className="shrink-0" tabs={TABS} current={tab} onSelect={setTab} />
          {tab === 'Results' && <BatchPicker />}
        </div>
        {tab === 'Results' && isOfOther && (
          <p className="border-b bg-canvas px-3 py-1.5 text-muted">
            These results are of another draft, “<bdi>{batch?.draft.title}</bdi>”.
          </p>
        )}
        {tab === 'Table' ? (
          chosen && <TableEditor />
        ) : batch ? (
          <Results key={batch.id} batch={batch} />
        ) : (
          <Empty icon={ChartNoAxesColumn} title="No results yet">
            <p>Run the cases to see which fields are reliable, and how the variants compare.</p>
          </Empty>
        )}
      </div>
      <aside
        aria-label="Variants and running"
        className="flex shrink-0 flex-col *:bg-canvas max-md:contents md:w-72 md:border-l"
      >
        <div className="p-3 max-md:border-t md:min-h-0 md:flex-1 md:overflow-auto">
          <Variants />
        </div>
        <Launch onStart={() => setTab('Results')} />
      </aside>
    </main>
  );
}
