import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { prepareRequest } from '../draft/prepare.ts';
import { isPastedTable, readTable } from './table.ts';
import { draftWith } from './testing.ts';

const draft = draftWith();
const clean = {
  columns: ['order_id', 'text', 'expected.lines[0].unit_price'],
  rows: [
    ['007', 'a, b; c', '1.5'],
    ['8', 'two\nlines', ''],
  ],
};

test.each([
  ['CSV', 'order_id,text,expected.lines[0].unit_price\n007,"a, b; c",1.5\n8,"two\nlines",\n'],
  ['a BOM and CRLF', '\ufefforder_id,text,expected.lines[0].unit_price\r\n007,"a, b; c",1.5\r\n8,"two\r\nlines",\r\n'],
  [
    'semicolons, a title and empty rows',
    'Orders, March;;\n;;\n Order ID ;TEXT;Expected.Lines[0].Unit Price\n007;"a, b; c";1.5\n;;\n\n8;"two\nlines";\n',
  ],
  [
    'tabs and an empty column',
    'Orders\norder_id\ttext\t\texpected.lines.0.unit_price\n007\ta, b; c\t\t1.5\n8\t"two\nlines"\n',
  ],
  ['a row of totals', 'order_id,text,expected.lines[0].unit_price\n007,"a, b; c",1.5\n8,"two\nlines",\nTotal,,1.5'],
  ['spaces after the separators', 'order_id| text| expected.lines[0].unit_price\n007| a, b; c| 1.5\n8|"two\nlines"| '],
  ['a stated separator', 'sep=|\norder_id|text|expected.lines[0].unit_price\n007|a, b; c|1.5\n8|"two\nlines"|'],
  [
    'JSON Lines',
    '# Orders\n{"order_id":"007","text":"a, b; c","expected.lines[0].unit_price":1.5}\n\n{"order_id":8,"text":"two\\nlines"}',
  ],
])('reads %s', (_, text) => expect(readTable(text, draft)).toEqual(clean));

test('one column keeps its commas', () =>
  expect(readTable('My cases\n\ntext\na, b\nc, d', draft)).toEqual({ columns: ['text'], rows: [['a, b'], ['c, d']] }));

test.each([
  ['order_id,text\n1,a,b', 'Row 2 has more cells'],
  ['order_id,text\n1,"a', 'quotation mark'],
  ['text,Text\n1,2', 'Two columns'],
  ['order_id,text\n', 'no rows'],
  ['{"a":1}\n[2]', 'Line 2'],
  [`text\n${'x\n'.repeat(5001)}`, 'limit is 5,000'],
])('refuses %.30j', (text, words) => expect(() => readTable(text, draft)).toThrow(words));

test('takes 5,000 cases', () => expect(readTable(`text\n${'x\n'.repeat(5000)}`, draft).rows).toHaveLength(5000));

test('any cells come back as typed, under any separator', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'0a ,;|\t"\n{字') });
  fc.assert(
    fc.property(
      fc.array(
        fc.tuple(
          cell.map((text) => `x${text}`),
          cell,
        ),
        { minLength: 1 },
      ),
      fc.constantFrom(',', ';', '\t', '|'),
      (rows, delimiter) => {
        // Such a cell cannot be told from rows between stray quotation marks, and may be refused.
        fc.pre(delimiter !== '\t' || !rows.flat().some((text) => text.includes('\t') && text.includes('\n')));
        expect(readTable(Papa.unparse([['order_id', 'text'], ...rows], { delimiter }), draft).rows).toEqual(rows);
      },
    ),
    { seed: 8 },
  );
});

test('a value is put in as text, once', () => {
  const { request } = prepareRequest(
    draftWith(['order_id', 'text'], [['{{text}}', '$& "q"']], { extra: '{"system": "{{text}}"}' }),
    'vertex',
  );
  expect(JSON.parse(request)).toMatchObject({ system: '$& "q"', messages: [{ content: 'Read {{text}}: $& "q"' }] });
});

test('a placeholder with no column gives no request', () => {
  expect(prepareRequest(draftWith(['text'], [['a']]), 'vertex').blocked.reason).toContain(
    '`{{order_id}}` has no column',
  );
});

test.each([
  ['Expected Paid', 'expected.paid'],
  ['expected_lines[0].unit_price', 'expected.lines[0].unit_price'],
  ['expectedDue', 'expected.due'],
  ['Expected by', 'Expected by'],
])('the header %s is %s, in a Markdown fence too', (header, name) =>
  expect(readTable(`\`\`\`csv\ntext,${header}\na,b\n\`\`\`\n`, draft)).toEqual({
    columns: ['text', name],
    rows: [['a', 'b']],
  }),
);

test.each([
  [',note,label\n0,first,a\n1,second,b', ['column 1', 'note', 'label']],
  [',note\n0,first\n1,second', ['column 1', 'note']],
  ['note,,label\nfirst,x,a\nsecond,y,b', ['note', 'column 2', 'label']],
  ['Orders,2027-01-02,\nnote,label,size\nfirst,a,1\nsecond,b,2', ['note', 'label', 'size']],
  ['Orders,\nnote,label\nfirst,a\nsecond,b', ['note', 'label']],
])('the header of %j is found though it names no placeholder', (text, names) => {
  const { columns, rows } = readTable(text, draft);
  expect([columns, rows.length]).toEqual([names, 2]);
});

test.each([
  ['Order ID\ttext\n1\tfirst', true],
  ['remark\tsize\r\n1\t2', true],
  ['Lamp\t2\t38.50\nDesk\t1\t120.00', false],
  ['Invoice\nLamp\t2\nDesk\t1', false],
  ['order_id\ttext', false],
])('pasted into a cell, %j is a table: %s', (text, isTable) =>
  expect(isPastedTable(text, draftWith(['remark'], [['']]))).toBe(isTable),
);

test.each([
  ['Anna\t"Great" said the buyer\nBob\tfine\n', ['"Great" said the buyer', 'fine']],
  ['Anna\t"Great lamp\nBob\tfine\n', ['"Great lamp', 'fine']],
  ['Anna\t27" wide\nBob\t"two\nlines"\nCarla\t"A" or "B"', ['27" wide', 'two\nlines', '"A" or "B"']],
  ['Anna\t"say ""hi"""\nBob\t"Invoice\nLamp\t2\t38.50"', ['say "hi"', 'Invoice\nLamp\t2\t38.50']],
])('quotation marks in the TSV %j', (rows, texts) =>
  expect(readTable(`customer\ttext\n${rows}`, draft).rows.map(([, text]) => text)).toEqual(texts),
);

test.each([
  'Anna\t"Great lamp\nBob\tfine\nCarla\tscreen is 27"\nDan\tok\n',
  '"Anna\tGreat lamp\nBob\tscreen is 27"\nDan\tok\n',
  'Anna\t"She said "hi"\nand left"\n',
])('the TSV %j is refused for its quotation marks', (rows) =>
  expect(() => readTable(`customer\ttext\n${rows}`, draft)).toThrow('quotation mark'),
);

test.each([
  ['order_id,text,note\n1,a,\n2,b,\nTotal,4711', ['Skipped the last row, which looks like totals: “Total, 4711”.']],
  ['Orders,March\n\norder_id,text\n1,a', ['Skipped row 1, above the header: “Orders, March”.']],
  ['# {"text":"a"}\n{"text":"b"}', ['Skipped 1 comment line: “# {"text":"a"}”.']],
  ['\norder_id,text\n1,a\n,\nTotal,4711', []],
])('what is skipped in %j is named', (text, notes) => {
  const told = [];
  readTable(text, draft, (note) => told.push(note));
  expect(told).toEqual(notes);
});

test('a TSV cell may hold millions of quotation marks', () =>
  expect(readTable(`order_id\ttext\n1\t"${'a""'.repeat(5e6)}"`, draft).rows[0][1].length).toBe(1e7));
