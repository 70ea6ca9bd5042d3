import { ChartNoAxesColumn } from 'lucide-react';
import { type DragEvent, type ReactElement, useEffect, useState } from 'react';
import { showBatch, useBatch } from '../../state/batch.ts';
import { useIsOfOtherDraft } from '../../state/batch-list.ts';
import { takeFiles } from '../../state/case-table.ts';
import { shownBatchId } from '../../state/shown-batch.ts';
import { Empty } from '../../ui/Empty.tsx';
import { notifyError } from '../../ui/notices.ts';
import { Tabs } from '../../ui/Tabs.tsx';
import { ChecksButton } from '../checks/ChecksButton.tsx';
import { BatchPicker } from '../compare/BatchPicker.tsx';
import { onBatchOpened } from '../compare/open-batch.ts';
import { type BatchView, BatchViews } from './BatchViews.tsx';
import { Launch } from './Launch.tsx';
import { TableEditor } from './TableEditor.tsx';
import { Variants } from './Variants.tsx';

const TABS = [
  { id: 'table', label: 'Table' },
  { id: 'results', label: 'Results' },
  { id: 'review', label: 'Review' },
  { id: 'compare', label: 'Compare' },
  { id: 'cost', label: 'Cost' },
] as const;

const WITHOUT_BATCH: Record<BatchView, string> = {
  results: 'Run the cases to see which fields are reliable, and how the variants compare.',
  review: 'Run the cases. Then accept or correct each answer here, and it becomes that case’s label.',
  compare: 'Run the cases before and after a change, to see which it fixed and which it broke.',
  cost: 'Run the cases to see what each variant would cost per month, next to its accuracy.',
};

export default function CasesView(): ReactElement {
  const [chosen, setTab] = useState<'table' | BatchView>();
  const batch = useBatch((state) => state.batch);
  const isOfOther = useIsOfOtherDraft(batch);
  useEffect(() => {
    void showBatch(shownBatchId()).finally(() =>
      setTab((now) => now ?? (useBatch.getState().batch?.id === shownBatchId() ? 'results' : 'table')),
    );
  }, []);
  useEffect(() => onBatchOpened(() => setTab('results')), []);
  const tab = chosen ?? 'table';
  const isFullWidth = batch !== undefined && tab !== 'table' && tab !== 'results';
  function onDrop(event: DragEvent): void {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    setTab('table');
    takeFiles([...event.dataTransfer.files]).catch(notifyError);
  }
  return (
    <main className="flex min-h-0 flex-1 bg-surface max-md:flex-col max-md:overflow-auto" onDrop={onDrop}>
      <div
        className={`flex min-w-0 flex-col max-md:shrink-0 md:flex-1 ${tab === 'table' ? 'max-md:min-h-[70dvh] max-md:flex-1' : 'max-md:h-full'}`}
      >
        <div className="pane-bar h-auto! flex-wrap">
          <Tabs label="Views of the cases" className="h-[39px]! shrink-0" tabs={TABS} current={tab} onSelect={setTab} />
          {tab !== 'table' && (
            <div className="ml-auto min-w-0 py-1 empty:hidden">
              <BatchPicker />
            </div>
          )}
        </div>
        {tab === 'table' ? (
          chosen && <TableEditor />
        ) : batch ? (
          <BatchViews key={batch.id} batch={batch} view={tab} onView={setTab} />
        ) : (
          <Empty icon={ChartNoAxesColumn} title="No results yet">
            <p>{WITHOUT_BATCH[tab]}</p>
          </Empty>
        )}
      </div>
      {!isFullWidth && (
        <aside
          aria-label="Variants and running"
          // On a phone, the run button floats over the table only: results get the whole screen.
          className={`flex shrink-0 flex-col *:bg-canvas md:w-72 md:border-l ${tab === 'table' ? 'max-md:contents' : ''}`}
        >
          <div className="p-3 max-md:border-t md:min-h-0 md:flex-1 md:overflow-auto">
            <Variants />
            <h2 className="caption mt-4 mb-1">Checks</h2>
            <ChecksButton json={isOfOther ? undefined : batch?.results.find(({ json }) => json)?.json} />
          </div>
          <Launch onStart={() => setTab('results')} />
        </aside>
      )}
    </main>
  );
}
