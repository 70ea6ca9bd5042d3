import { columnIndex, FILE_COLUMN, fileNameIn, placeholdersIn } from '../../core/cases/fill.ts';
import { readTable } from '../../core/cases/table.ts';
import type { Cases, FileRef } from '../../core/draft/draft.ts';
import { LIMITS } from '../../core/limits.ts';
import { ATTACHABLE } from '../../core/request/files.ts';
import { freeName } from '../../core/schema/rewrites.ts';
import { counted, figure } from '../../core/wording.ts';
import { currentDraft, editDraft, editWithUndo } from '../draft/store.ts';
import { storeFile } from '../storage/files.ts';
import { fileText } from '../ui/file-text.ts';
import { notifyError } from '../ui/notices.ts';

const NO_CASES: Cases = { columns: [], rows: [], files: [], selected: 0 };

export function editCases(change: (cases: Cases) => Partial<Cases>, undoable?: string): void {
  const cases = currentDraft().cases ?? NO_CASES;
  const changed = { ...cases, ...change(cases) };
  if (changed.rows.length > LIMITS.cases) {
    notifyError(`A table holds at most ${figure(LIMITS.cases)} cases.`);
    return;
  }
  changed.selected = Math.max(Math.min(changed.selected, changed.rows.length - 1), 0);
  if (undoable) editWithUndo(undoable, (draft) => ({ ...draft, cases: changed }));
  else editDraft({ cases: changed });
}

export const addRow = (): void => editCases(({ columns, rows }) => ({ rows: [...rows, columns.map(() => '')] }));

const withColumn = ({ columns, rows }: Cases, name: string): Pick<Cases, 'columns' | 'rows'> => ({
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

/** `fresh` names the files that came with the table, which take the place of earlier ones. */
export function loadTable(text: string, fresh: string[] = []): void {
  try {
    const table = readTable(text, currentDraft());
    editCases(
      ({ files }) => ({ ...table, files: files.filter(({ name }) => !fresh.includes(name)), selected: 0 }),
      `Loaded ${counted(table.rows.length, 'case')}.`,
    );
  } catch (error) {
    notifyError(error);
  }
}

/** A file that the table names is attached to its rows, and any other makes a case of its own. */
function addFiles(added: FileRef[]): void {
  editCases(
    (before) => {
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
    },
    `Added ${counted(added.length, 'file')}.`,
  );
}

export async function takeFiles(files: File[]): Promise<void> {
  const table = files.find(({ type }) => !ATTACHABLE.includes(type));
  if (table)
    await fileText(table, 'Save it as “CSV UTF-8”, or paste its cells.').then(
      (text) =>
        loadTable(
          text,
          files.map(({ name }) => name),
        ),
      notifyError,
    );
  const stored: FileRef[] = [];
  const refusals: unknown[] = [];
  for (const file of files.filter((other) => other !== table))
    await storeFile(file).then(
      (ref) => stored.push(ref),
      (error: unknown) => refusals.push(error),
    );
  if (stored.length > 0) addFiles(stored);
  if (refusals.length > 0)
    notifyError(`${counted(refusals.length, 'file')} not added. ${(refusals[0] as Error).message}`);
}
