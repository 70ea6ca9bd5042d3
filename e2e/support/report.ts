import { object, string } from '../../core/rules/testing.ts';
import { file, load, progress } from './cases.ts';
import type { Google } from './google.ts';
import { textPdf } from './pdf.ts';
import { expect, type Playground } from './playground.ts';
import { answerWith } from './replies.ts';

const number = { type: 'number' };
const SCHEMA = {
  title: 'Invoice',
  ...object({
    supplier_name: { ...string, title: 'Supplier' },
    invoice_no: { ...string, title: 'Invoice number' },
    issued_on: { ...string, format: 'date' },
    line_items: { type: 'array', items: object({ description: string, quantity: number, amount: number }) },
    grand_total: number,
  }),
};

const invoice = (row: number) => ({
  supplier_name: `${['Baltic Tools', 'Nordwind', 'Harbour Paper', 'Alder Freight'][row % 4]} Ltd`,
  invoice_no: `INV-${7100 + row}`,
  issued_on: `2026-03-${10 + (row % 18)}`,
  line_items: [
    { description: 'Steel brackets', quantity: 12, amount: 154 + row },
    { description: 'Delivery', quantity: 1, amount: 45 },
  ],
  grand_total: 199 + row,
});

function pdfOf(row: number): Buffer {
  const { supplier_name, invoice_no, issued_on, line_items, grand_total } = invoice(row);
  const items = line_items.map((item) => `${item.description}\t${item.quantity}\t${item.amount}.00`);
  const head = [supplier_name, '', `Invoice ${invoice_no}`, `Date: ${issued_on}`, '', 'Item\tQuantity\tAmount'];
  return textPdf([[...head, ...items, '', `Total\t\t${grand_total}.00`], ['Terms and conditions']]);
}

/** Variant A gets 3 totals, 2 dates and 1 list wrong, so 34 of 40 are right. Variant B gets 12 suppliers wrong. */
function answerTo(row: number, isB: boolean): object {
  const right = invoice(row);
  if (isB) return row >= 28 ? { ...right, supplier_name: 'Initech' } : right;
  if ([3, 11, 17].includes(row)) return { ...right, grand_total: 154 + row };
  if ([5, 23].includes(row)) return { ...right, issued_on: '2026-10-03' };
  return row === 8 ? { ...right, line_items: right.line_items.slice(0, 1) } : right;
}

/** Runs 40 labelled PDF invoices under two variants. The column `memo` is one that nothing uses. */
export async function runInvoices(app: Playground, google: Google): Promise<void> {
  const rows = [...Array(40).keys()];
  const pdfs = rows.map(pdfOf);
  google.onCall = (call, response) => {
    const row = pdfs.findIndex((pdf) => call.body.includes(pdf.toString('base64')));
    answerWith(JSON.stringify(answerTo(row, !call.url.includes('sonnet-5-5'))))(call, response);
  };
  const table = [
    ['file', 'memo', ...Object.keys(invoice(0)).map((key) => `expected.${key}`)],
    ...rows.map((row) => [
      `inv-${row + 1}.pdf`,
      'MEMOMARK',
      ...Object.values(invoice(row)).map((value) => (typeof value === 'string' ? value : JSON.stringify(value))),
    ]),
  ].map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(','));
  await app.setSchema(SCHEMA);
  await load(app, table.join('\n'), 'Read the attached invoice.');
  await expect(app.field('file of case 1')).toHaveValue('inv-1.pdf');
  await app
    .field('Table or attachments')
    .setInputFiles(
      pdfs.map((pdf, row) => file(`inv-${row + 1}.pdf`, 'application/pdf', pdf.toString('latin1'), 'latin1')),
    );
  await app.button('Add a variant').click();
  await app.page.getByRole('group', { name: 'Variant B' }).getByLabel('Model').selectOption({ label: 'Haiku 4.5' });
  await app.button('Run 40 cases').click();
  await expect(progress(app)).toHaveText('All 80 done', { timeout: 60_000 });
}
