import { create } from 'zustand';
import { ATTACHABLE } from '../../core/api/files.ts';
import { readTable } from '../../core/cases/table.ts';
import type { Cases, Draft, FileRef } from '../../core/draft/draft.ts';
import { columnIndex, FILE_COLUMN, fileNameIn, placeholdersIn } from '../../core/draft/placeholders.ts';
import { LIMITS } from '../../core/limits.ts';
import { freeName } from '../../core/schema/rewrites.ts';
import { formatNumber, pluralize } from '../../core/wording.ts';
import { storeFile } from '../platform/storage/files.ts';
import { dismissError, messageOf, notify, notifyError } from '../ui/notices.ts';
import { currentDraft, editDraft, editWithUndo, useDraft } from './draft.ts';
import { readTableFile, TABLE_ENDINGS } from './table-files.ts';

type Table = Pick<Cases, 'columns' | 'rows'>;
type Loaded = { table: Table; skipped: string[] };

/** What was left out of the table that was loaded last, which is known by its columns. */
export const useSkipped = create<{ columns?: string[]; skipped: string[] }>(() => ({ skipped: [] }));

export const dismissSkipped = (): void => useSkipped.setState({ skipped: [] });

function read(source: Parameters<typeof readTable>[0], draft: Draft): Loaded {
  const skipped: string[] = [];
  return { table: readTable(source, draft, (note) => skipped.push(note)), skipped };
}

const NO_CASES: Cases = { columns: [], rows: [], files: [], selected: 0 };

export function editCases(change: (cases: Cases) => Partial<Cases>, undoable?: string): void {
  const cases = currentDraft().cases ?? NO_CASES;
  const changed = { ...cases, ...change(cases) };
  if (changed.rows.length > LIMITS.cases) {
    notifyError(`A table holds at most ${formatNumber(LIMITS.cases)} cases.`);
    return;
  }
  changed.selected = Math.max(Math.min(changed.selected, changed.rows.length - 1), 0);
  if (undoable) editWithUndo(undoable, (draft) => ({ ...draft, cases: changed }));
  else editDraft({ cases: changed });
}

export const addRow = (): void => editCases(({ columns, rows }) => ({ rows: [...rows, columns.map(() => '')] }));

const withColumn = ({ columns, rows }: Cases, name: string): Table => ({
  columns: [...columns, name],
  rows: rows.map((row) => [...columns.map((_, index) => row[index] ?? ''), '']),
});

/** It is named after the first placeholder that has no column yet. */
export function addColumn(): void {
  editCases((cases) =>
    withColumn(
      cases,
      placeholdersIn(currentDraft()).find((name) => columnIndex(cases, name) < 0) ??
        freeName('column', (name) => columnIndex(cases, name) >= 0),
    ),
  );
}

export function startTable(): void {
  const names = placeholdersIn(currentDraft());
  const columns = names.length > 0 ? names : ['input'];
  editCases(() => ({ columns, rows: [columns.map(() => '')] }));
}

/** The files that come with a table take the place of earlier ones of their names. */
const withTable = ({ files }: Cases, table: Table, added: FileRef[]): Cases => ({
  ...table,
  files: files.filter(({ name }) => !added.some((file) => file.name === name)),
  selected: 0,
});

/** A file that the table names is attached to its rows, and any other makes a case of its own. */
function withFiles(before: Cases, added: FileRef[]): Cases {
  if (added.length === 0) return before;
  const cases = { ...before, ...(columnIndex(before, FILE_COLUMN) < 0 && withColumn(before, FILE_COLUMN)) };
  const at = columnIndex(cases, FILE_COLUMN);
  const named = new Set(cases.rows.map((row) => fileNameIn(cases, row).toLowerCase()));
  const files = cases.files.filter(({ name }) => named.has(name.toLowerCase()));
  const rows = cases.rows.filter((row) => row.some((cell) => cell.trim()));
  for (const file of added) {
    const name = freeName(file.name, (taken) =>
      files.some((other) => other.name === taken && other.hash !== file.hash),
    );
    if (!files.some((other) => other.name === name)) files.push({ ...file, name });
    if (!named.has(name.toLowerCase())) rows.push(cases.columns.map((_, index) => (index === at ? name : '')));
    named.add(name.toLowerCase());
  }
  return { ...cases, rows, files };
}

/** One edit, so that one Undo brings back all that it replaced. */
function addToDraft(loaded: Loaded | undefined, added: FileRef[]): void {
  const table = loaded?.table;
  const replaced = currentDraft().cases?.rows.filter((row) => row.some(Boolean)).length;
  const notices = [
    table &&
      `Loaded ${pluralize(table.rows.length, 'case')}${replaced ? ` in place of ${formatNumber(replaced)}` : ''}.`,
    added.length > 0 && `Added ${pluralize(added.length, 'file')}.`,
  ].filter(Boolean);
  if (notices.length > 0)
    editCases((cases) => withFiles(table ? withTable(cases, table, added) : cases, added), notices.join(' '));
  if (loaded) useSkipped.setState({ columns: currentDraft().cases?.columns, skipped: loaded.skipped });
}

export function loadTable(text: string): void {
  dismissError();
  try {
    addToDraft(read(text, currentDraft()), []);
  } catch (error) {
    notifyError(error);
  }
}

const STORED_AT_ONCE = 8;

async function storeFiles(files: File[]): Promise<{ stored: FileRef[]; refusals: unknown[] }> {
  const results: PromiseSettledResult<FileRef>[] = [];
  while (results.length < files.length) {
    const done = results.length;
    const withdraw =
      done > 0 && notify({ text: `Adding files: ${formatNumber(done)} of ${formatNumber(files.length)}…` });
    results.push(...(await Promise.allSettled(files.slice(done, done + STORED_AT_ONCE).map(storeFile))));
    if (withdraw) withdraw();
  }
  return {
    stored: results.flatMap((result) => (result.status === 'fulfilled' ? result.value : [])),
    refusals: results.flatMap((result) => (result.status === 'rejected' ? [result.reason] : [])),
  };
}

/** If the table among them cannot be read, nothing is taken. */
export async function takeFiles(files: File[]): Promise<void> {
  dismissError();
  const { id, draft } = useDraft.getState();
  const tableFile = files.find(({ name, type }) =>
    files.length === 1
      ? !ATTACHABLE.includes(type)
      : TABLE_ENDINGS.some((ending) => name.toLowerCase().endsWith(ending)),
  );
  const table = tableFile && read(await readTableFile(tableFile), draft);
  const { stored, refusals } = await storeFiles(files.filter((other) => other !== tableFile));
  if (useDraft.getState().id !== id)
    throw new Error('The files were not added, as another draft was opened meanwhile.');
  addToDraft(table, stored);
  if (refusals.length > 0)
    throw new Error(`${pluralize(refusals.length, 'file')} not added. ${messageOf(refusals[0])}`);
}
