import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { DOCUMENTS_ELEMENT } from '../core/snapshot/page-documents.ts';
import { load } from './support/cases.ts';
import { PROJECT } from './support/google.ts';
import { longPdf, textPdf } from './support/pdf.ts';
import { expect, type Playground, test } from './support/playground.ts';
import { answerWith } from './support/replies.ts';
import { drop, handOver, savePage } from './support/share.ts';

const KEY = 'sk-ant-abcdefghijklmnop';
const pdfFile = (name: string, buffer: Buffer) => ({ name, mimeType: 'application/pdf', buffer });
const INVOICE = textPdf([
  ['Invoice from Nordwind GmbH', 'FILEMARK'],
  ['Terms and conditions'],
  [`Billed to ${PROJECT} with ${KEY} as order A-2041`, 'Total\t\t1,540.00'],
]);
const ANSWER = { vendor: 'Nordwind GmbH', order: 'A-2041', total: 1540, contact: 'Zebulon Quist' };

const summary = (page: Page) => page.getByRole('region', { name: 'Sources', exact: true });
const input = (page: Page) => page.getByRole('region', { name: 'Input document' });
const documentsIn = (html: string) =>
  Object.values(JSON.parse(String(new RegExp(`id="${DOCUMENTS_ELEMENT}">([^<]*)`).exec(html)?.[1]))) as {
    images: { page: number }[];
  }[];

const schemaOf = (answer: object) => ({
  type: 'object',
  properties: Object.fromEntries(Object.entries(answer).map(([key, value]) => [key, { type: typeof value }])),
  required: Object.keys(answer),
  additionalProperties: false,
});

async function runOn(app: Playground, pdf: Buffer, answer: object) {
  await app.setSchema(schemaOf(answer));
  await app.field('Message 1').fill('Read the attachment.');
  await app.region('Prompt').locator('[type=file]').setInputFiles(pdfFile('invoice.pdf', pdf));
  await expect(app.page.getByText('invoice.pdf')).toBeVisible();
  await app.run();
  await app.button('Share').click();
}

const include = (app: Playground, name: string | RegExp) => app.dialog.getByRole('checkbox', { name }).check();

test('links and the page show the PDF with the same marks', async ({ vertex: app, google, browser }) => {
  google.onCall = answerWith(JSON.stringify(ANSWER));
  await runOn(app, INVOICE, ANSWER);
  await include(app, 'Attachments');
  await expect(app.dialog).toContainText('The reader gets each attachment whole');
  const { addresses, texts } = await handOver(app);
  const [html = ''] = texts;
  for (const text of texts) expect([KEY, PROJECT].filter((secret) => text.includes(secret))).toEqual([]);
  expect(documentsIn(html).map(({ images }) => images.map(({ page }) => page))).toEqual([[0, 2]]);

  const positions: number[][] = [];
  for (const address of addresses) {
    const isOffline = address.startsWith('file:');
    const page = await browser.newPage({ offline: isOffline });
    const loaded: string[] = [];
    page.on('request', (request) => loaded.push(request.url()));
    await page.goto(address);
    await expect(summary(page)).toContainText('3 of 4 values found');
    await page.getByRole('region', { name: 'Answer', exact: true }).getByText('A-2041').click();
    const sheet = input(page).locator('[data-page="3"]');
    const mark = sheet.locator('[aria-pressed=true]');
    await expect(mark).toBeInViewport();
    const [outer, inner] = [await sheet.boundingBox(), await mark.boundingBox()];
    if (outer && inner) positions.push([(inner.x - outer.x) / outer.width, (inner.y - outer.y) / outer.height]);
    expect(loaded.some((url) => url.includes('/pdfjs/'))).toBe(!isOffline);
    if (isOffline) {
      expect(loaded.filter((url) => !/^(?:file|blob|data):/.test(url))).toEqual([]);
      await expect(input(page)).toContainText('2 of the 3 pages');
      // The key lies between 36% and 52% of the page's width, on its first line.
      const lightest = await sheet.locator('img').evaluate(async (image: HTMLImageElement) => {
        await image.decode();
        const { naturalWidth: width, naturalHeight: height } = image;
        const context = new OffscreenCanvas(width, height).getContext('2d');
        context?.drawImage(image, 0, 0);
        const pixels = context?.getImageData(width * 0.4, height * 0.087, width * 0.08, 1).data ?? [];
        return Math.max(...[...pixels].filter((_, at) => at % 4 === 0));
      });
      expect(lightest).toBeLessThan(60);
    }
    await page.close();
  }
  expect(positions).toHaveLength(3);
  for (const position of positions) expect(position).toEqual(positions[1]?.map((at) => expect.closeTo(at, 2)));

  const reader = await browser.newPage();
  await reader.goto(app.page.url());
  await expect(reader.getByRole('button', { name: 'Share' })).toBeVisible();
  await drop(reader, html);
  await reader.getByRole('button', { name: 'Open as a new draft' }).click();
  await expect(summary(reader)).toContainText('3 of 4 values found');
  await reader.close();
});

test('a PDF that is left out is in no form, and nothing is called missing', async ({ vertex: app, google, page }) => {
  google.onCall = answerWith(JSON.stringify(ANSWER));
  await runOn(app, INVOICE, ANSWER);
  await expect(app.dialog).toContainText('sees no page or quotation');
  const { addresses, texts } = await handOver(app);
  for (const text of texts) expect(text).not.toMatch(/FILEMARK|Terms and conditions|1,540\.00|image\/webp;base64/);
  const loaded: string[] = [];
  page.on('request', (request) => loaded.push(request.url()));
  for (const address of addresses) {
    await page.goto(address);
    await expect(summary(page)).toContainText('The sender left out part of the input');
    await expect(page.getByRole('main')).not.toContainText(/not in the document/i);
  }
  expect(loaded.filter((url) => url.includes('/pdfjs/'))).toEqual([]);
  await app.button('Open in the editor').click();
  await expect(summary(page)).toContainText('The sender left out part of the input');
  await expect(app.result).not.toContainText(/not in the document/i);
});

for (const pageCount of [1, 100])
  test(`the page for a PDF of ${pageCount} holds only the pages with sources`, async ({ vertex: app, google }) => {
    const numbers = [...new Set([1, Math.ceil(pageCount / 2), pageCount])];
    const answer = Object.fromEntries(numbers.map((number) => [`item${number}`, `Item ${number}-3`]));
    google.onCall = answerWith(JSON.stringify(answer));
    const pdf = longPdf(pageCount);
    await runOn(app, pdf, answer);
    await include(app, 'Attachments');
    const html = readFileSync(await savePage(app), 'utf8');
    expect(documentsIn(html)[0]?.images.map(({ page }) => page + 1)).toEqual(numbers);
    expect(html.length).toBeLessThan(800_000 + 2 * pdf.length + 100_000 * numbers.length);
  });

test('a batch of many PDFs is searched whole, and pictured up to a limit', async ({ vertex: app, google, page }) => {
  test.slow();
  const names = Array.from({ length: 42 }, (_, index) => `${index}.pdf`);
  google.onCall = answerWith('{"vendor":"Nordwind GmbH"}');
  await app.setSchema(schemaOf({ vendor: '' }));
  await load(app, `file\n${names.join('\n')}`, 'Read the attachment.');
  await app
    .field('Table or attachments')
    .setInputFiles(names.map((name, at) => pdfFile(name, textPdf([[name, at === 41 ? 'Other' : 'Nordwind GmbH']]))));
  await app.button('Run 42 cases').click();
  await expect.poll(() => google.calls.length).toBe(42);
  await expect(page.getByRole('tab', { name: 'Not found 1', exact: true })).toBeVisible({ timeout: 30_000 });
  await app.button('Share').click();
  await include(app, /Results of the cases/);
  await include(app, 'Attachments');
  const { addresses } = await handOver(app);
  await expect(app.dialog).toContainText('no image of 2 pages');
  for (const address of addresses.slice(0, 2)) {
    await page.goto(address);
    await app.button('Show the details').click();
    await expect(summary(page)).toContainText('found');
    await expect(input(page).locator('[data-page="1"] [data-mark]')).toBeVisible();
    await expect(page.getByRole('tab', { name: 'Not found 1', exact: true })).toBeVisible({ timeout: 30_000 });
    if (address.startsWith('file:')) await expect(page.getByRole('main')).toContainText('no image of 2 more pages');
  }
});
