import { expect, test, vi } from 'vitest';
import { setAdapt } from './adapt.ts';
import { currentDraft } from './draft.ts';
import { importFile, resetImport, selectImportTab, useImport } from './import.ts';
import { withFreshStores } from './testing.ts';
import { chooseExport, goTo, reveal, selectSchemaView, showScreenInAddress, useView } from './view.ts';

withFreshStores();

test('each screen has one entry in the browser’s history', () => {
  vi.stubGlobal('history', { pushState: vi.fn() });
  for (const screen of ['cases', 'cases', 'editor']) goTo(screen);
  expect(history.pushState.mock.calls.map((call) => call[2])).toEqual(['/cases', '/']);
});

test.each([
  ['/present', 'present'],
  ['/cases', 'cases'],
  ['/s/abc', 'editor'],
])('%s shows %s', (pathname, screen) => {
  vi.stubGlobal('location', { pathname });
  showScreenInAddress();
  expect(useView.getState().screen).toBe(screen);
});

test('revealing leaves the Fields view only for a range', () => {
  selectSchemaView('fields');
  reveal({ schemaId: 'tool' });
  expect(useView.getState()).toMatchObject({ schemaId: 'tool', schemaView: 'fields' });
  reveal({ schemaId: 'tool', range: { start: 1, end: 2 } });
  expect(useView.getState()).toMatchObject({ schemaView: 'json', reveal: { start: 1, end: 2 } });
  reveal({});
  expect(useView.getState().pane).toBe('prompt');
});

test('turning Adapt on shows what it sends', () => {
  setAdapt(true);
  expect([currentDraft().adapt, useView.getState().resultTab]).toEqual([true, 'adapted']);
});

test('one export choice leaves the others', () => {
  chooseExport({ api: 'claude' });
  chooseExport({ variant: 'zod' });
  expect(useView.getState().exportChoice).toEqual({ api: 'claude', variant: 'zod' });
});

test('a dropped file opens Import with its text, or with why it has none', async () => {
  selectImportTab('describe');
  await importFile(new File(['{}'], 'a.json'));
  expect(useView.getState().dialog).toBe('import');
  expect(useImport.getState()).toMatchObject({ tab: 'paste', paste: { text: '{}', fileName: 'a.json' } });
  await importFile(new File([], 'b.json'));
  expect(useImport.getState().paste).toEqual({ text: '', problem: '`b.json` is empty.' });
  resetImport();
  expect(useImport.getState().paste).toEqual({ text: '' });
});
