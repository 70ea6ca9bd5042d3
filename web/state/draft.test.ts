import { expect, test, vi } from 'vitest';
import * as storage from '../platform/storage/drafts.ts';
import { useNotice } from '../ui/notices.ts';
import { addColumn, addRow, editCases, loadTable, startTable } from './case-table.ts';
import { currentDraft, editDraft, editWithUndo, useDraft } from './draft.ts';
import { withFreshStores } from './testing.ts';
import { addTool, editTool, removeTool } from './tools.ts';
import { availableStep, recordStep, undoStep, useUndo } from './undo.ts';
import { useView } from './view.ts';

withFreshStores();

test('the first edit renames a copy, and later ones do not', () => {
  useDraft.setState({ copyTitle: 'Invoices (copy)' });
  editDraft({ system: 'One' });
  expect(useDraft.getState()).toMatchObject({ untouched: false, draft: { title: 'Invoices (copy)' } });
  editDraft({ title: 'Mine' });
  editDraft({ system: 'Two' });
  expect(currentDraft().title).toBe('Mine');
});

test('undoing a removal keeps the edits made since', async () => {
  addTool();
  const { tools } = currentDraft();
  removeTool(tools[0]);
  editDraft({ system: 'Later' });
  await undoStep(availableStep());
  expect(currentDraft()).toMatchObject({ tools, system: 'Later' });
  expect(availableStep()).toBeUndefined();
});

test('undoing a part that was edited again saves the earlier draft apart', async () => {
  const saveAside = vi.spyOn(storage, 'saveAside').mockResolvedValue('Draft (earlier)');
  editDraft({ system: 'First' });
  editWithUndo('Replaced.', (draft) => ({ ...draft, system: 'Second' }));
  editDraft({ system: 'Third' });
  await undoStep(availableStep());
  expect(currentDraft().system).toBe('Third');
  expect(saveAside.mock.calls[0][0].system).toBe('First');
});

test('an edit cannot be undone in another draft', () => {
  editWithUndo('Replaced.', (draft) => ({ ...draft, system: 'New' }));
  useDraft.setState({ id: 'other' });
  expect(availableStep()).toBeUndefined();
});

test('a step that fails stays, and only the last 100 are kept', async () => {
  for (let count = 0; count <= 100; count++)
    recordStep({ text: String(count), drafts: [], undo: () => Promise.reject(new Error('Full')) });
  await undoStep(availableStep());
  expect(useNotice.getState().error).toBe('Full');
  expect(useUndo.getState().steps.map(({ text }) => Number(text))).toEqual(
    Array.from({ length: 100 }, (_, i) => i + 1),
  );
});

test('a new tool gets a free name and is shown, and a forced choice follows its renaming', () => {
  addTool();
  addTool();
  const [first, second] = currentDraft().tools;
  expect(second.name).not.toBe(first.name);
  expect(useView.getState().schemaId).toBe(second.id);
  editDraft({ settings: { ...currentDraft().settings, tool_choice: { type: 'tool', name: first.name } } });
  editTool(second, { name: 'other' });
  expect(currentDraft().settings.tool_choice.name).toBe(first.name);
  editTool(first, { name: 'find' });
  expect(currentDraft().settings.tool_choice.name).toBe('find');
});

test('a table takes its columns from the placeholders, and keeps a row selected', () => {
  editDraft({ system: '{{tone}}' });
  startTable();
  editDraft({ system: '{{tone}} {{language}}' });
  addColumn();
  addRow();
  editCases(() => ({ selected: 9 }));
  expect(currentDraft().cases).toMatchObject({
    columns: ['tone', 'language'],
    rows: [
      ['', ''],
      ['', ''],
    ],
    selected: 1,
  });
});

test('loading a table is one undo step', async () => {
  loadTable('a,b\n1,2');
  loadTable('c,d\n3,4\n5,6');
  expect(availableStep().text).toBe('Loaded 2 cases in place of 1.');
  await undoStep(availableStep());
  expect(currentDraft().cases.rows).toEqual([['1', '2']]);
});
