import { readFile } from 'node:fs/promises';
import { object, string } from '../core/rules/testing.ts';
import { load, progress } from './support/cases.ts';
import { damagedPdf, scannedPdf, textPdf } from './support/pdf.ts';
import { expect, type Playground, test } from './support/playground.ts';
import { answerWith } from './support/replies.ts';

const SCHEMA = object({
  supplier: string,
  total: { type: 'number' },
  lines: { type: 'array', items: object({ sku: string }) },
});
const invoice = (id: number) => ['Globex Ltd', `Lamp A-${20400 + id}`, 'Desk B-7731', `Total 1,${500 + id}.00`];
/** Case 2 has a wrong total, and case 4 an item that is not there. */
const answer = (id: number) => ({
  supplier: 'GLOBEX LTD',
  total: id === 2 ? 502 : 1500 + id,
  lines: [{ sku: `A-${20400 + id}` }, { sku: id === 4 ? 'Z-9090' : 'B-7731' }],
});
const IDS = [1, 2, 3, 4, 5, 6];

test.beforeEach(async ({ vertex: app, google }) => {
  google.onCall = (call, response) =>
    answerWith(JSON.stringify(answer(Number(/Case (\d+)/.exec(String(call.body))?.[1]))))(call, response);
  await app.setSchema(SCHEMA);
});

async function exported(app: Playground, name: string) {
  const [download] = await Promise.all([app.page.waitForEvent('download'), app.button(name).click()]);
  return readFile(await download.path(), 'utf8');
}
const unsourced = async (app: Playground) =>
  (await exported(app, 'JSON Lines'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).unsourced);

test('planted mistakes surface with no labels, and a field is switched off at once', async ({
  vertex: app,
  page,
  google,
}) => {
  await load(
    app,
    `id,text\n${IDS.map((id) => `${id},"${invoice(id).join('\n')}"`).join('\n')}`,
    'Case {{id}}: {{text}}',
  );
  await app.button('Run 6 cases').click();
  await expect(progress(app)).toHaveText('All 6 done');
  await app.tab(/^Not found 2$/);
  const rows = app.field('Results of the cases').getByRole('button');
  await expect(rows).toHaveCount(2);
  await expect(rows.first().getByRole('img', { name: 'Not in the document: total' })).toBeVisible();
  await expect(rows.last().getByRole('img', { name: 'Not in the document: lines[1].sku' })).toBeVisible();
  expect(await unsourced(app)).toEqual([[], ['/total'], [], ['/lines/1/sku'], [], []]);
  expect(await exported(app, 'CSV')).toMatch(/searched,unsourced,.*,true,\/total,/s);

  await page.reload();
  await app.tab('By field');
  const fields = page.getByRole('table', { name: 'Fields' }).locator('tbody tr');
  await expect(fields).toHaveText(['total1 of 6', 'lines[].sku1 of 12', 'supplier0 of 6']);
  await page.getByRole('checkbox', { name: 'total' }).uncheck();
  await expect(page.getByRole('tab', { name: 'Not found 1' })).toBeVisible();
  expect(await unsourced(app)).toEqual([[], [], [], ['/lines/1/sku'], [], []]);
  expect(google.calls).toHaveLength(6);
});

test('PDFs are searched, and those with no text are left out of the figures', async ({ vertex: app, page }) => {
  const pdfs = [...IDS.slice(0, 4).map((id) => textPdf([invoice(id)])), damagedPdf(), scannedPdf()];
  await load(app, `id,file\n${IDS.map((id) => `${id},${id}.pdf`).join('\n')}`);
  await app
    .field('Table or attachments')
    .setInputFiles(pdfs.map((buffer, index) => ({ name: `${index + 1}.pdf`, mimeType: 'application/pdf', buffer })));
  await app.button('Run 6 cases').click();
  await expect(progress(app)).toHaveText('All 6 done');
  expect(await unsourced(app)).toEqual([[], ['/total'], [], ['/lines/1/sku'], undefined, undefined]);
  await app.tab('Not found 2 of 4 searched');
  await expect(page.getByText('covers 4 of 6 answers: 2 with input that could not be searched')).toBeVisible();
});
