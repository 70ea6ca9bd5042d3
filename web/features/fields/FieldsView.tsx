import { Plus, Redo2, TableProperties, Undo2 } from 'lucide-react';
import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import type { DraftFinding } from '../../../core/draft/analyse.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { schemaText, withSchema } from '../../../core/draft/schemas.ts';
import { addField, editField, type FieldEdit, lostByRetyping } from '../../../core/fields/edit.ts';
import { type FieldRow, fieldRows, MAX_ROWS } from '../../../core/fields/rows.ts';
import { readJson } from '../../../core/json/parse.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { currentDraft, editDraft, editWithUndo, recordEdit } from '../../state/draft.ts';
import { editorHistory } from '../../state/editor-history.ts';
import { useReadOnlySource } from '../../state/folder.ts';
import { forgetStep, type Step } from '../../state/undo.ts';
import { Button } from '../../ui/Button.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { messageOf, notifyError, withdrawError } from '../../ui/notices.ts';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { undoInFields } from '../undo/keys.ts';
import { COLUMNS, FieldLine } from './FieldLine.tsx';

/** Each finding goes to the innermost field that holds its place. */
function byField(findings: DraftFinding[], rows: FieldRow[]): Map<string, DraftFinding[]> {
  const found = new Map(rows.map(({ pointer }): [string, DraftFinding[]] => [pointer, []]));
  // A shared choice has no rows of its own, so its findings go to a field that uses it.
  for (const { pointer, values } of rows)
    if (values && !found.has(values.pointer)) found.set(values.pointer, found.get(pointer) ?? []);
  for (const finding of findings) {
    let { pointer } = finding;
    while (pointer && !found.has(pointer)) pointer = pointer.slice(0, pointer.lastIndexOf('/'));
    found.get(pointer)?.push(finding);
  }
  return found;
}

export default function FieldsView({ schemaId, text }: { schemaId: string; text: string }): ReactElement {
  const [added, setAdded] = useState<string>();
  const problem = useRef<string>(undefined);
  const isReadOnly = useReadOnlySource(schemaId) !== undefined;
  const moved = useRef<string>(undefined);
  const retyped = useRef<{ row: FieldRow; before: string; after: string; step?: Step }>(undefined);
  const root = useMemo(() => readJson(text), [text]);
  const { rows, top } = useMemo(() => fieldRows(root ?? {}), [root]);
  const all = useAnalysis(({ analysis }) => analysis?.findings);
  const findings = useMemo(
    () => byField(all?.filter((finding) => finding.schemaId === schemaId) ?? [], rows),
    [all, rows, schemaId],
  );
  function change(rewrite: (text: string) => string, undoable?: string): void {
    const rewritten = (draft: Draft): Draft => withSchema(draft, schemaId, rewrite(schemaText(draft, schemaId)));
    try {
      if (undoable) editWithUndo(undoable, rewritten);
      else editDraft(rewritten);
    } catch (error) {
      problem.current = messageOf(error);
      notifyError(error);
    }
  }
  // An error is about one edit, and goes with the next, with any other change of the schema, or with this view.
  const clearProblem = (): void => withdrawError(problem.current);
  useEffect(() => clearProblem, [text, schemaId]);
  /** Arrow keys pass through other types, so changes in a row all start from the field as it was, with all that it held. */
  function retype(row: FieldRow, how: Extract<FieldEdit, { kind: unknown }>): void {
    const now = schemaText(currentDraft(), schemaId);
    const last = retyped.current;
    const start = last?.row.id === row.id && last.after === now ? last : { row, before: now, step: undefined };
    if (start.step) forgetStep(start.step);
    const after = editField(start.before, start.row, how);
    change(() => after);
    const lost = lostByRetyping(start.before, start.row, how.kind);
    const before = withSchema(currentDraft(), schemaId, start.before);
    const step = lost ? recordEdit(`Changed the type of \`${row.name}\`, which removed ${lost}.`, before) : undefined;
    retyped.current = { ...start, after, step };
  }
  function edit(row: FieldRow, how: FieldEdit): void {
    if ('kind' in how) retype(row, how);
    else change((now) => editField(now, row, how), 'remove' in how ? `Removed \`${row.name}\`.` : undefined);
    if ('move' in how) moved.current = `${how.move}${row.id}`;
  }
  // Rows are drawn by position, so the focus must be sent after a field that moved.
  useEffect(() => {
    if (moved.current) document.querySelector<HTMLElement>(`[data-move="${CSS.escape(moved.current)}"]`)?.focus();
    moved.current = undefined;
  });
  function add(group: string): void {
    const rowsNow = (): FieldRow[] => fieldRows(readJson(schemaText(currentDraft(), schemaId)) ?? {}).rows;
    const old = new Set(rowsNow().map(({ id }) => id));
    change((now) => addField(now, group));
    setAdded(rowsNow().find(({ id }) => !old.has(id))?.id);
  }

  if (top === undefined) {
    return (
      <Empty icon={TableProperties} title="There are no fields to show">
        <p>
          {root === undefined
            ? 'The schema is not valid JSON. Fix it in the JSON view.'
            : 'This schema is not an object with properties. Edit it in the JSON view.'}
        </p>
      </Empty>
    );
  }
  const header = (
    <div className={`${COLUMNS} caption px-2 py-1.5`}>
      <span className="pl-2">Name</span>
      <span className="pl-1.5">Type</span>
      <span className="text-center">Required</span>
      <span className="text-center">Nullable</span>
    </div>
  );
  return (
    <div data-fields className="@container flex min-h-0 flex-1 flex-col" onInput={clearProblem}>
      <VirtualList
        label="Fields"
        count={rows.length}
        rowHeight={66}
        header={header}
        showRow={rows.findIndex(({ id }) => id === added)}
      >
        {(index) => {
          const row = rows[index] as FieldRow;
          return (
            <fieldset disabled={isReadOnly} className="contents">
              <FieldLine
                row={row}
                findings={findings.get(row.pointer) ?? []}
                onEdit={(how) => edit(row, how)}
                onAdd={add}
                isNew={row.id === added}
                onShown={() => setAdded(undefined)}
              />
            </fieldset>
          );
        }}
      </VirtualList>
      <div hidden={isReadOnly} className="flex shrink-0 items-center border-t p-1">
        <Button icon={Plus} onClick={() => add(top)}>
          Add a field
        </Button>
        <span className="flex-1 text-muted text-xs">
          {rows.length >= MAX_ROWS && `Only the first ${MAX_ROWS} fields are shown.`}
        </span>
        <Button icon={Undo2} label="Undo" onClick={undoInFields} />
        <Button icon={Redo2} label="Redo" onClick={() => editorHistory.redo?.()} />
      </div>
    </div>
  );
}
