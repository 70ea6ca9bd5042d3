import { describe, expect, test } from 'vitest';
import { boxesOf } from '../core/pdf/boxes.ts';
import { openPdf } from '../core/pdf/read.ts';
import { readPageText } from '../core/pdf/runs.ts';
import * as pdfs from '../e2e/support/pdf.ts';
import { pdfTextOf } from './pdf.ts';
import { loadPdfjs } from './pdfjs/load.ts';

const { drawText: at, DRAW_SCAN, writePdf, textPdf } = pdfs;
const column = (lines: string[], x: number, y = 100) => lines.map((line, row) => at(line, x, y + 14 * row)).join('');
const LEFT = [
  'The supplier shall deliver all goods',
  'to the address that the buyer names',
  'within thirty days of the order.',
];
const RIGHT = [
  'The buyer shall pay each invoice',
  'in full and without any deduction',
  'by the end of the following month.',
];

describe('the text of a page', () => {
  test.each([
    ['lines drawn from the bottom up', at('second', 60, 140) + at('first', 60, 100), 'first\nsecond'],
    [
      'a table drawn column by column',
      column(['Bolts', 'Nuts', 'Total'], 60) + column(['12.00', '3.50', '15.50'], 300),
      'Bolts\t12.00\nNuts\t3.50\nTotal\t15.50',
    ],
    [
      'a wrapped cell',
      at('1', 30, 100) + column(['Steel bolts,', 'zinc plated'], 60) + at('12.00', 300, 100),
      '1\tSteel bolts, zinc plated\t12.00',
    ],
    ['a heading above a row', column(['Assets', 'Cash'], 60) + at('373', 300, 114), 'Assets\nCash\t373'],
    ['two columns of prose', column(LEFT, 60) + column(RIGHT, 320), [...LEFT, ...RIGHT].join('\n')],
    [
      'two addresses side by side',
      column(['Acme Ltd', 'Mill Lane'], 60) + column(['Jo Bloggs', 'High Street'], 320),
      'Acme Ltd\nMill Lane\nJo Bloggs\nHigh Street',
    ],
    ['a word drawn in two pieces, the last first', at('ice', 81.4, 100) + at('Invo', 60, 100), 'Invoice'],
    ['words with no space character', at('due', 90, 100) + at('Total', 60, 100), 'Total due'],
    ['a footnote after an amount', at('1,234', 60, 100) + at('2', 87.6, 96, 7), '1,234 2'],
    ['text made bold by drawing it twice', at('Total', 60, 100) + at('Total', 60.3, 100), 'Total'],
  ])('%s', async (_, content, text) => {
    expect(await pdfTextOf(writePdf([content]))).toEqual({ pages: [text], hasScannedPages: false });
  });

  test('Chinese in a font that is not embedded', async () => {
    expect(await pdfTextOf(pdfs.chinesePdf(['合计￥1,280.50元']))).toMatchObject({ pages: ['合计￥1,280.50元'] });
  });

  test('what was typed into a form', async () => {
    const annotations = '<< /Subtype /Widget /FT /Tx /T (name) /V (Jo Bloggs) /Rect [200 686 400 704] >>';
    expect(await pdfTextOf(writePdf([at('Name', 60, 100)], { annotations }))).toMatchObject({
      pages: ['Name\tJo Bloggs'],
    });
  });
});

test.each([
  ['a scan', [DRAW_SCAN], true],
  ['a scan among pages of text', [at('Cover', 60, 100), DRAW_SCAN], true],
  ['a scan with a stamp', [DRAW_SCAN + at('Received 3 May', 60, 100)], true],
  ['a scan with recognised text', [DRAW_SCAN + column([...LEFT, ...RIGHT, ...LEFT], 60)], false],
  ['a short page with a logo', [`q 80 0 0 40 60 700 cm /Scan Do Q\n${at('Cover', 60, 200)}`], false],
  ['a blank page', [at('Cover', 60, 100), ''], false],
])('%s', async (_, contents, hasScannedPages) => {
  expect(await pdfTextOf(writePdf(contents))).toMatchObject({ hasScannedPages });
});

test.each([
  ['damaged', pdfs.damagedPdf()],
  ['encrypted', pdfs.encryptedPdf()],
  ['601 pages', textPdf(Array(601).fill(['x']))],
])('a PDF is refused as %s', async (cause, bytes) => {
  expect(await pdfTextOf(bytes)).toEqual({ error: expect.stringContaining(cause) });
});

// The amount starts 290 points from the left, with its baseline 88 from the top, on a page of 612 by 792.
const [ACROSS, DOWN] = [302 / 612, 84.5 / 792];
test.each([
  [0, ACROSS, DOWN],
  [90, 1 - DOWN, ACROSS],
  [180, 1 - ACROSS, 1 - DOWN],
  [270, DOWN, 1 - ACROSS],
])('a page turned by %i degrees reads the same, and its boxes turn with it', async (rotate, x, y) => {
  const { pdfjs, options } = await loadPdfjs();
  const pdf = await openPdf(pdfjs, new Uint8Array(textPdf([['Invoice', 'Total\t1540']], { rotate })), options);
  const page = await readPageText(await pdf.getPage(1));
  expect(page.text).toBe('Invoice\nTotal\t1540');
  const boxes = boxesOf(page, { start: 14, end: 18 }, (text) => text.length);
  const centres = boxes.map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
  expect(centres).toEqual([[expect.closeTo(x, 2), expect.closeTo(y, 2)]]);
  await pdf.loadingTask.destroy();
});
