import { useQuery } from '@tanstack/react-query';
import { ArrowLeft, GitCompare, History, Pencil, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { findModel } from '../../../core/api/models.ts';
import { pluralize, withoutBackticks } from '../../../core/wording.ts';
import { type RunSummary, storageProblem } from '../../platform/storage/database.ts';
import { loadRun } from '../../platform/storage/runs.ts';
import { batchesQuery, batchName } from '../../state/batch-list.ts';
import { changeRun, deleteRuns, summariesQuery } from '../../state/history.ts';
import { openWithRun } from '../../state/shown-run.ts';
import { closeDialog } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Toggle } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { moment } from '../../ui/format.ts';
import { notifyError } from '../../ui/notices.ts';
import { Callout, ToneIcon } from '../../ui/Tone.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { toneOf } from '../answer/tone.ts';
import { UndoButton } from '../undo/UndoButton.tsx';
import { BatchRow } from './BatchRow.tsx';
import { Comparison } from './Comparison.tsx';
import { PinButton } from './PinButton.tsx';

async function restore(id: string): Promise<void> {
  const run = await loadRun(id);
  closeDialog();
  if (run) await openWithRun(run.draft, run);
  else notifyError('This run was saved by a newer Formwork. It was not changed.');
}

function Row({ run, isPicked, onPick }: { run: RunSummary; isPicked: boolean; onPick: () => void }): ReactElement {
  const [isNaming, setNaming] = useState(false);
  const { id, name, verdict, model, at, simulated, sample, prompt } = run;
  const tone = toneOf(run);
  const origin = sample
    ? ['sample, written for the example and not from a call']
    : [simulated && 'simulated', findModel(model)?.name ?? model, moment(at)];
  const rename = (typed: string): void => {
    setNaming(false);
    if (typed !== name) void changeRun(id, { name: typed.trim() });
  };
  return (
    <div className="flex items-center gap-2 rounded-md px-2 hover:bg-canvas">
      <input
        type="checkbox"
        aria-label={`Select ${name}`}
        className="size-3.5 shrink-0 accent-accent"
        checked={isPicked}
        onChange={onPick}
      />
      {isNaming ? (
        <input
          aria-label="Name of the run"
          className="field my-3"
          defaultValue={name}
          ref={(input) => input?.select()}
          onBlur={({ target }) => rename(target.value)}
          onKeyDown={(event) => {
            if (!['Enter', 'Escape'].includes(event.key) || event.nativeEvent.isComposing) return;
            event.preventDefault();
            if (event.key === 'Escape') event.currentTarget.value = name;
            event.currentTarget.blur();
          }}
        />
      ) : (
        <button
          type="button"
          title="Restore this run"
          className="min-w-0 flex-1 py-1.5 text-left"
          onClick={() => restore(id)}
        >
          <span className="flex gap-2">
            <span dir="auto" className="truncate font-medium">
              {name}
            </span>
            <span dir="auto" className="min-w-0 flex-1 truncate text-left text-muted">
              {prompt}
            </span>
          </span>
          <span className="flex items-center gap-1.5 text-muted text-xs">
            <ToneIcon tone={tone === 'good' && simulated && !sample ? 'hint' : tone} />
            <span className="md:truncate">{[withoutBackticks(verdict), ...origin].filter(Boolean).join(' · ')}</span>
          </span>
        </button>
      )}
      <div className="flex">
        <Button icon={Pencil} label={`Rename ${name}`} onClick={() => setNaming(true)} />
        <PinButton id={id} />
      </div>
    </div>
  );
}

export default function HistoryDialog(): ReactElement {
  const { data: all, error } = useQuery(summariesQuery);
  const [query, setQuery] = useState('');
  const [onlyPinned, setOnlyPinned] = useState(false);
  const [picked, setPicked] = useState<string[]>([]);
  const [isComparing, setComparing] = useState(false);
  const words = query.toLowerCase().split(/\s+/);
  const shown = (all ?? []).filter(
    ({ searched, pinned }) => (pinned || !onlyPinned) && words.every((word) => searched.includes(word)),
  );
  const { data: batches = [] } = useQuery(batchesQuery);
  const shownBatches = batches.filter((batch) => {
    const searched = `${batchName(batch)} ${batch.title}`.toLowerCase();
    return !onlyPinned && words.every((word) => searched.includes(word));
  });
  const entries = [...shown, ...shownBatches].sort((a, b) => b.at - a.at);

  if (isComparing) {
    return (
      <Dialog
        title="Compare two runs"
        wide
        onClose={closeDialog}
        footer={
          <Button look="outline" icon={ArrowLeft} onClick={() => setComparing(false)}>
            Back to the history
          </Button>
        }
      >
        <Comparison ids={picked} />
      </Dialog>
    );
  }
  // A selection outlasts the search, for comparing, but only what is visible is deleted.
  const toDelete = shown.filter(({ id, pinned }) => (picked.length > 0 ? picked.includes(id) : !pinned));
  async function remove(): Promise<void> {
    const pinned = toDelete.filter((run) => run.pinned).length;
    if (!confirm(`Delete ${pluralize(toDelete.length, 'run')}${pinned > 0 ? `, ${pinned} of them pinned` : ''}?`))
      return;
    const ids = toDelete.map(({ id }) => id);
    setPicked(picked.filter((id) => !ids.includes(id)));
    await deleteRuns(ids).catch(notifyError);
  }
  const footer = (
    <>
      <div className="mr-auto flex min-w-0 gap-1">
        <Button icon={Trash2} disabled={toDelete.length === 0} onClick={remove}>
          {picked.length > 0 ? 'Delete selected' : 'Delete unpinned'}
        </Button>
        <UndoButton />
      </div>
      <Button look="outline" icon={GitCompare} disabled={picked.length !== 2} onClick={() => setComparing(true)}>
        {picked.length === 2 ? 'Compare' : 'Select two to compare'}
      </Button>
    </>
  );
  return (
    <Dialog title="History" wide onClose={closeDialog} footer={footer}>
      <div className="flex gap-2">
        <input
          data-autofocus
          type="search"
          aria-label="Search the history"
          placeholder="Search names, prompts, schemas and answers"
          className="field"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        <Toggle checked={onlyPinned} onChange={setOnlyPinned}>
          Pinned
        </Toggle>
      </div>
      {error && <Callout tone="error">{storageProblem(error)}</Callout>}
      <div className="-mx-2 flex h-[50vh] flex-col">
        {entries.length > 0 && (
          <VirtualList label="Runs" count={entries.length} rowHeight={48}>
            {(index) => {
              const entry = entries[index];
              if (entry && 'cases' in entry) return <BatchRow key={entry.id} batch={entry} />;
              const run = entry as RunSummary;
              const isPicked = picked.includes(run.id);
              return (
                <Row
                  key={run.id}
                  run={run}
                  isPicked={isPicked}
                  onPick={() => setPicked(isPicked ? picked.filter((id) => id !== run.id) : [...picked, run.id])}
                />
              );
            }}
          </VirtualList>
        )}
        {all && entries.length === 0 && (
          <Empty icon={History} title={all.length + batches.length > 0 ? 'No run matches' : 'No runs yet'}>
            <p>Every run and batch is kept here, in this browser only.</p>
          </Empty>
        )}
      </div>
    </Dialog>
  );
}
