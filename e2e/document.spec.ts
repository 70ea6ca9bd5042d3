import type { Locator } from '@playwright/test';
import { chinesePdf, damagedPdf, encryptedPdf, longPdf, scannedPdf, textPdf } from './support/pdf.ts';
import { expect, type Playground, test } from './support/playground.ts';
import { answerWith } from './support/replies.ts';

async function preview(app: Playground, name: string, buffer: Buffer, mimeType = 'application/pdf'): Promise<Locator> {
  await app.page.locator('input[type=file][multiple]').setInputFiles({ name, mimeType, buffer });
  await app.button(`Preview ${name}`).click();
  return app.region('Input document');
}

const darkPixels = (canvas: Locator) =>
  canvas.evaluate((drawn: HTMLCanvasElement) => {
    const context = new OffscreenCanvas(drawn.width, drawn.height).getContext('2d');
    context.drawImage(drawn, 0, 0);
    const { data } = context.getImageData(0, 0, drawn.width, drawn.height);
    return data.filter((red, at) => at % 4 === 0 && red < 128 && data[at + 3] > 0).length;
  });

test('a long PDF is drawn only near the view, with page numbers and zoom', async ({ simulated, page }) => {
  const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(fetched.join()).not.toContain('/pdfjs/');
  const input = await preview(simulated, 'statement.pdf', longPdf(100));
  const canvasOf = (number: number) =>
    input.getByRole('img', { name: `Page ${number}`, exact: true }).locator('canvas');
  expect(await darkPixels(canvasOf(1))).toBeGreaterThan(1000);

  await simulated.field('Page').fill('73');
  await page.keyboard.press('Enter');
  await expect(canvasOf(73)).toBeInViewport();
  await expect(input).toContainText('Statement page 73');
  await expect(canvasOf(1)).toHaveCount(0);
  expect(await input.locator('canvas').count()).toBeLessThan(5);

  const width = () => canvasOf(73).evaluate((canvas: HTMLCanvasElement) => canvas.width);
  const fitted = await width();
  await simulated.button('Zoom in').click();
  await expect.poll(width).toBeGreaterThan(1.45 * fitted);
  await expect(simulated.field('Page')).toHaveValue('73');
  await page.setViewportSize({ width: 1000, height: 700 });
  await expect.poll(width).toBeLessThan(1.48 * fitted);
  await expect(canvasOf(73)).toBeInViewport();

  await page.keyboard.press('Escape');
  await expect(simulated.button('Preview statement.pdf')).toContainText('100 pages');
  await expect(simulated.button('Preview statement.pdf').locator('img')).toBeVisible();
});

test('a scan and an image are shown, and say once that they have no text', async ({ simulated, page }) => {
  const input = await preview(simulated, 'scan.pdf', scannedPdf());
  await expect(input.getByText('no text to search')).toHaveCount(1);
  expect(await darkPixels(input.locator('canvas'))).toBeGreaterThan(1000);
  await page.keyboard.press('Escape');

  await preview(simulated, 'photo.png', await simulated.button('Import').screenshot(), 'image/png');
  await expect(input.getByRole('img', { name: 'photo.png' })).toBeVisible();
  await expect(input.getByText('no text to search')).toHaveCount(1);
});

test('a PDF that cannot be read says why, and the next one still opens', async ({ simulated, page }) => {
  const unreadable = { damaged: damagedPdf(), encrypted: encryptedPdf(), '601 pages': textPdf(Array(601).fill(['x'])) };
  for (const [index, [cause, bytes]] of Object.entries(unreadable).entries()) {
    await expect(await preview(simulated, `${index}.pdf`, bytes)).toContainText(cause);
    await page.keyboard.press('Escape');
  }
  await expect(await preview(simulated, 'fapiao.pdf', chinesePdf(['合计￥1,280.50元']))).toContainText(
    '合计￥1,280.50元',
  );
});

test('a chosen place comes into view, on a far page or deep in a long text', async ({ vertex, google, page }) => {
  google.onCall = answerWith(JSON.stringify({ item: 'Item 88-31', signer: 'Maria Keller' }));
  await vertex.newDraft();
  const properties = { item: { type: 'string' }, signer: { type: 'string' } };
  await vertex.setSchema({ type: 'object', properties, required: ['item', 'signer'], additionalProperties: false });
  const filler = 'The parties agree to the terms above.\n'.repeat(400);
  await vertex.field('Message 1').fill(`${filler}Signed by Maria Keller\n${filler}`);
  const input = await preview(vertex, 'statement.pdf', longPdf(100));
  await page.keyboard.press('Escape');
  await vertex.run();
  await expect(vertex.region('Sources')).toContainText('2 of 2');

  const selected = input.locator('[data-mark][aria-pressed=true]');
  await vertex.value.getByRole('button', { name: 'Maria Keller' }).click();
  await expect(input.locator('[data-page]')).toHaveCount(100);
  await expect(selected).toHaveText('Maria Keller');
  await expect(selected).toBeInViewport();

  await vertex.button('Previous highlight').press('Enter');
  await expect(selected).toHaveAccessibleName('item: Item 88-31');
  await expect(selected).toBeInViewport();
  await expect(vertex.field('Page')).toHaveValue('88');
  for (const _ of [1, 2, 3]) await vertex.button('Zoom in').click();
  await expect(selected).toBeInViewport();
});
