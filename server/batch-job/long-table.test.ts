import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { memoryStore } from '../../core/cases/grid.ts';
import { readTable } from '../../core/cases/table.ts';
import { newDraft, newMessage } from '../../core/draft/draft.ts';
import { readLongTable } from './long-table.ts';

const root = mkdtempSync(join(tmpdir(), 'formwork-table-'));
const draft = newDraft({ messages: [newMessage('user', '{{text}}')] });
afterAll(() => rmSync(root, { recursive: true }));

function read(content, notes = []) {
  writeFileSync(join(root, 'table'), content);
  return readLongTable(join(root, 'table'), draft, (note) => notes.push(note), root);
}
function outcomeOf(source) {
  const notes = [];
  try {
    return { ...readTable(source, draft, (note) => notes.push(note)), notes };
  } catch ({ message }) {
    return message;
  }
}

test.each([
  ['text,n\na,1\n', '"b\n""c"",\n\nd",2\n\ne,3\nTotal,6\n'],
  ['text,n\na,1\n', 'b,2\n"open,3\nc,4\n'],
  ['text,n\na,1\n', 'b,2\n"c"d,3\ne,4\n'],
  ['text,n\na,1\n', 'b,2\nc,3,4\n'],
  ['text,,n\na,,1\n', 'b,,2\nc,late,3'],
  ['text\tn\na\t1\n', '"b\nc"\t2\n"stray\t3\nd\t4\n5" nail\t5 \n"e" f\t6'],
  ['text\tn\na\t1\n', '"stray\t3\n\nd\t4\n'],
  ['text\tn\na\t1\n', 'alone\nb\t2\n"c" d\t3\n'],
  ['{"text":"a"}\n', '# note\n\n{"n":1,"text":"b"}\n{"expected":{"name":null}}'],
  ['{"text":"a"}\n', '\n{"text":"b"}\n{torn\n'],
])('%j and %j read the same line by line', (first, rest) => {
  const later = rest.split(/(?<=\n)/);
  expect(outcomeOf({ first, later, store: memoryStore() })).toEqual(outcomeOf(first + rest));
});

test.each(['\r\n', '\r'])('a file of many pieces, with %j, reads as it would whole', async (lineEnd) => {
  const rows = Array.from({ length: 3000 }, (_, row) => `"${row} é\n${'ü;'.repeat(600)}";1`);
  const text = `\ufeffInvoices\ntext;n\n${rows.join('\n')}\nTotal;3000\n`.replaceAll('\n', lineEnd);
  const notes = [];
  const { columns, rows: lazy } = await read(text, notes);
  expect({ columns, rows: [...lazy], notes }).toEqual(outcomeOf(text));
  expect([lazy.length, readdirSync(root)]).toEqual([3000, ['table']]);
});

test.each(
  [
    [`text\n${'a\n'.repeat(500_002)}`, 'more than 500,000'],
    [Buffer.from('text\n\xe9', 'latin1'), 'not UTF-8'],
    ['', 'empty'],
  ].map((each) => each.reverse()),
)('a table that is %s is refused', (words, content) => expect(read(content)).rejects.toThrow(words), 30_000);
