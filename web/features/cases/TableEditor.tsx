import { Download, Plus, Table2, Trash2, Upload, X } from 'lucide-react';
import { type ReactElement, useMemo, useRef, useState } from 'react';
import { ATTACHABLE } from '../../../core/api/files.ts';
import { labelCounts } from '../../../core/cases/labels.ts';
import { tableFile } from '../../../core/cases/labels-file.ts';
import { isPastedTable } from '../../../core/cases/table.ts';
import type { Cases } from '../../../core/draft/draft.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';
import {
  addColumn,
  addRow,
  dismissSkipped,
  editCases,
  loadTable,
  startTable,
  takeFiles,
  useSkipped,
} from '../../state/case-table.ts';
import { currentDraft, editWithUndo, useDraft } from '../../state/draft.ts';
import { TABLE_ENDINGS } from '../../state/table-files.ts';
import { Button } from '../../ui/Button.tsx';
import { CommitInput } from '../../ui/CommitInput.tsx';
import { download, fileStem } from '../../ui/download.ts';
import { Empty } from '../../ui/Empty.tsx';
import { notifyError } from '../../ui/notices.ts';
import { Prose } from '../../ui/Prose.tsx';
import { Callout } from '../../ui/Tone.tsx';
import { useWindowEvent } from '../../ui/useWindowEvent.ts';
import { VirtualList } from '../../ui/VirtualList.tsx';

const TABLE_ID = 'case-table';

const CELL = 'field-sizing-content max-h-[calc(3lh+6px)] w-full min-w-0 border-l px-2 py-1.5 focus:max-h-72';

/** In pixels: the name on one line, beside its button. */
const widthOf = (name: string): number => Math.max(170, Math.min(name.length, 48) * 7.5 + 52);

function Grid({ cases: { columns, rows, selected }, added }: { cases: Cases; added?: number }): ReactElement {
  const grid = {
    gridTemplateColumns: `64px ${columns.map((name, index) => `minmax(${widthOf(name)}px, ${(rows[0]?.[index]?.length ?? 0) > 40 ? 3 : 1}fr)`).join(' ')} 32px`,
  };
  const places = columns.map((name, at) => ({ name, at }));
  const header = (
    <div className="grid bg-canvas" style={grid}>
      <span className="caption px-3 py-2">Use</span>
      {places.map(({ name, at }) => (
        <div key={at} className="flex items-center border-l">
          <CommitInput
            aria-label={`Name of column ${at + 1}`}
            className="code field-sizing-content w-full min-w-0 px-2 py-1.5 font-semibold"
            value={name}
            onCommit={(typed) => editCases(() => ({ columns: columns.with(at, typed.trim()) }))}
          />
          <Button
            icon={X}
            label={`Remove the column ${name}`}
            onClick={() =>
              editCases(
                () => ({ columns: columns.toSpliced(at, 1), rows: rows.map((row) => row.toSpliced(at, 1)) }),
                `Removed \`${name}\`.`,
              )
            }
          />
        </div>
      ))}
    </div>
  );
  return (
    <VirtualList
      id={TABLE_ID}
      label="Case table"
      count={rows.length}
      rowHeight={33}
      showRow={added}
      header={header}
      minWidth={columns.reduce((sum, name) => sum + widthOf(name), 96)}
    >
      {(index) => (
        <div className={`grid border-b ${index === selected ? 'bg-accent-soft' : ''}`} style={grid}>
          <label
            className="flex cursor-pointer items-start gap-1.5 py-1.5 pl-3 text-muted tabular-nums"
            title="Use this case for single runs"
          >
            <input
              type="radio"
              name="selected-case"
              aria-label={`Use case ${index + 1}`}
              className="mt-[3px] size-3.5 shrink-0 accent-accent"
              checked={index === selected}
              onChange={() => editCases(() => ({ selected: index }))}
            />
            {index + 1}
          </label>
          {places.map(({ name, at }) => (
            <CommitInput
              key={at}
              aria-label={`${name} of case ${index + 1}`}
              className={CELL}
              value={rows[index]?.[at] ?? ''}
              onCommit={(typed) =>
                editCases((now) => ({
                  rows: now.rows.with(
                    index,
                    columns.map((_, column) => (column === at ? typed : (now.rows[index]?.[column] ?? ''))),
                  ),
                }))
              }
            />
          ))}
          <Button
            icon={Trash2}
            label={`Remove case ${index + 1}`}
            className="m-0.5"
            onClick={() => editCases(() => ({ rows: rows.toSpliced(index, 1) }), `Removed case ${index + 1}.`)}
          />
        </div>
      )}
    </VirtualList>
  );
}

/** Cells from a spreadsheet replace the table, unless they are plain text for the cell that has the caret. */
function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData('text/plain') ?? '';
  const field = (event.target as Element).closest('textarea, input');
  if (!text || (field && !(field.closest(`#${TABLE_ID}`) && isPastedTable(text, currentDraft())))) return;
  event.preventDefault();
  loadTable(text);
}

function Skipped({ cases }: { cases: Cases }): ReactElement | null {
  const { columns, skipped } = useSkipped();
  if (columns !== cases.columns || skipped.length === 0) return null;
  return (
    <div className="flex shrink-0 items-start gap-1 border-b p-1.5">
      <div role="status" className="min-w-0 flex-1">
        <Callout tone="warning">
          <p>{skipped.join(' ')}</p>
        </Callout>
      </div>
      <Button icon={X} label="Dismiss the skipped rows" onClick={dismissSkipped} />
    </div>
  );
}

function LabelCounts(): ReactElement | null {
  const draft = useDraft((state) => state.draft);
  const { reviewed, loaded } = useMemo(() => labelCounts(draft), [draft]);
  const counts = [
    reviewed > 0 && `${formatNumber(reviewed)} accepted by a person`,
    loaded > 0 && `${formatNumber(loaded)} loaded or typed`,
  ].filter(Boolean);
  return counts.length > 0 ? <span> · Labels: {counts.join(', ')}</span> : null;
}

function downloadTable(cases: Cases): void {
  const { text, extension, type } = tableFile(cases);
  download(`${fileStem(currentDraft().title)}-cases.${extension}`, text, type);
}

function TableOrStart({ onLoad }: { onLoad: () => void }): ReactElement {
  const cases = useDraft(({ draft }) => draft.cases);
  const [added, setAdded] = useState<number>();
  const load = (
    <Button look="outline" icon={Upload} className="text-ink" onClick={onLoad}>
      Load files
    </Button>
  );
  if (!cases) {
    return (
      <Empty icon={Table2} title="Try the schema on many inputs">
        <p>
          <Prose>
            {
              'Write `{{name}}` in a prompt, and give it a column. A column such as `expected.total` holds the right answers.'
            }
          </Prose>
        </p>
        <p>Paste cells from a spreadsheet, or drop Excel, CSV, TSV, JSON Lines, PDFs or images.</p>
        <div className="flex justify-center gap-2">
          {load}
          <Button look="outline" icon={Plus} className="text-ink" onClick={startTable}>
            Create a table
          </Button>
        </div>
      </Empty>
    );
  }
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-1 border-b p-1.5">
        {load}
        <Button
          icon={Plus}
          onClick={() => {
            addRow();
            setAdded(cases.rows.length);
          }}
        >
          Case
        </Button>
        <Button icon={Plus} onClick={addColumn}>
          Column
        </Button>
        <Button icon={Download} onClick={() => downloadTable(cases)}>
          Download
        </Button>
        <span className="grow px-2 text-right text-muted text-xs">
          <span>
            {pluralize(cases.rows.length, 'case')}
            {cases.files.length > 0 && `, ${pluralize(cases.files.length, 'file')}`}
          </span>
          <LabelCounts />
        </span>
        <Button
          icon={Trash2}
          onClick={() => editWithUndo('Removed the case table.', (draft) => ({ ...draft, cases: undefined }))}
        >
          Remove the table
        </Button>
      </div>
      <Skipped cases={cases} />
      <Grid cases={cases} added={added} />
    </>
  );
}

/** The file input stays the same element when a table arrives, or files that are picked meanwhile would be lost. */
export function TableEditor(): ReactElement {
  useWindowEvent('paste', onPaste);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={picker}
        hidden
        multiple
        type="file"
        aria-label="Table or attachments"
        accept={[...TABLE_ENDINGS, ...ATTACHABLE].join()}
        onChange={({ target }) => {
          takeFiles([...(target.files ?? [])]).catch(notifyError);
          target.value = '';
        }}
      />
      <TableOrStart onLoad={() => picker.current?.click()} />
    </>
  );
}
