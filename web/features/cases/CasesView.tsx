import { ArrowLeft, ChartNoAxesColumn } from 'lucide-react';
import { type DragEvent, type ReactElement, useEffect, useState } from 'react';
import { showBatch, useBatch } from '../../state/batch.ts';
import { useIsOfOtherDraft } from '../../state/batch-list.ts';
import { takeFiles } from '../../state/case-table.ts';
import { shownBatchId } from '../../state/shown-batch.ts';
import { goTo } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { notifyError } from '../../ui/notices.ts';
import { Tabs } from '../../ui/Tabs.tsx';
import { BatchPicker } from '../compare/BatchPicker.tsx';
import { Launch } from './Launch.tsx';
import { Results } from './Results.tsx';
import { TableEditor } from './TableEditor.tsx';
import { Variants } from './Variants.tsx';

const TABS = [
  { id: 'table', label: 'Table' },
  { id: 'results', label: 'Results' },
] as const;

export default function CasesView(): ReactElement {
  const [chosen, setTab] = useState<'table' | 'results'>();
  const batch = useBatch((state) => state.batch);
  const isOfOther = useIsOfOtherDraft(batch);
  useEffect(() => {
    void showBatch(shownBatchId()).finally(() =>
      setTab((now) => now ?? (useBatch.getState().batch?.id === shownBatchId() ? 'results' : 'table')),
    );
  }, []);
  const tab = chosen ?? 'table';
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
        <div className="pane-bar">
          <Button icon={ArrowLeft} onClick={() => goTo('editor')}>
            Editor
          </Button>
          <Tabs label="Views of the cases" className="shrink-0" tabs={TABS} current={tab} onSelect={setTab} />
          {tab === 'results' && <BatchPicker />}
        </div>
        {tab === 'results' && isOfOther && (
          <p className="border-b bg-canvas px-3 py-1.5 text-muted">
            These results are of another draft, “<bdi>{batch?.draft.title}</bdi>”.
          </p>
        )}
        {tab === 'table' ? (
          chosen && <TableEditor />
        ) : batch ? (
          <Results key={batch.id} batch={batch} isOfOther={isOfOther} />
        ) : (
          <Empty icon={ChartNoAxesColumn} title="No results yet">
            <p>Run the cases to see which fields are reliable, and how the variants compare.</p>
          </Empty>
        )}
      </div>
      <aside
        aria-label="Variants and running"
        // On a phone, the run button floats over the table only: results get the whole screen.
        className={`flex shrink-0 flex-col *:bg-canvas md:w-72 md:border-l ${tab === 'table' ? 'max-md:contents' : ''}`}
      >
        <div className="p-3 max-md:border-t md:min-h-0 md:flex-1 md:overflow-auto">
          <Variants />
        </div>
        <Launch onStart={() => setTab('results')} />
      </aside>
    </main>
  );
}
