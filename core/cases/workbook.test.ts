import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { newDraft, newMessage } from '../draft/draft.ts';
import { readTable } from './table.ts';
import { readWorkbook } from './workbook.ts';

const WORKBOOK = readFileSync(new URL('../../e2e/fixtures/cases.xlsx', import.meta.url));
const properties = {
  total: { type: 'number' },
  issued: { type: 'string', format: 'date' },
  seen: { type: 'string', format: 'date-time' },
  paid: { type: 'boolean' },
  code: { type: 'string' },
};
const draft = newDraft({
  output: { enabled: true, schema: JSON.stringify({ type: 'object', properties }) },
  messages: [newMessage('user', '{{text}}')],
});

test('a workbook gives what its cells hold, from the sheet that fits, and names what it skips', async () => {
  const notes = [];
  expect(readTable(await readWorkbook(WORKBOOK), draft, (note) => notes.push(note))).toEqual({
    columns: ['text', 'expected.total', 'expected.issued', 'expected.seen', 'expected.paid', 'expected.code'],
    rows: [
      ['First\nbill', '1308', '2027-03-04', '2027-03-12 14:30:00', 'true', '007'],
      ['Second', '1.2340', '2027-04-03', '2027-03-13 00:00:00', 'false', '4711'],
      ['Third', '0.3', '2027-12-01', '', '', ''],
      ['Fourth', '1.234,50', '', '', '', ''],
    ],
  });
  expect(notes).toEqual([
    'Read the sheet “Cases”, and skipped “Read me”.',
    'Skipped row 1, above the header: “March invoices”.',
  ]);
});

test.each([
  ['cut short', WORKBOOK.subarray(0, 2000)],
  ['in the older form', Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1)],
  ['another kind of archive', zipSync({ 'word/document.xml': Uint8Array.of(60) })],
])('a file that is %s is refused with the way out', async (_, bytes) => {
  await expect(readWorkbook(bytes)).rejects.toThrow('Save it as `.xlsx`');
});

test('a workbook that would unpack to too much is refused before it is unpacked', async () => {
  const archive = zipSync({ 'xl/sheet.xml': new Uint8Array(129 * 2 ** 20) }, { level: 1 });
  await expect(readWorkbook(archive)).rejects.toThrow('over the limit of 128 MB');
});
