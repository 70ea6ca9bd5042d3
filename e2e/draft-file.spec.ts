import { readFileSync } from 'node:fs';
import { expect, test } from './support/playground.ts';

const DRAFT = `formwork: 1
title: Orders
schema: schemas/order.ts#Order
messages:
  - role: user
    content: "Read {{note}}"
cases: orders.csv
`;
const file = (name, text) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(text) });
const FILES = [
  file('orders.formwork.yaml', DRAFT),
  file('order.ts', "import { z } from 'zod';\nexport const Order = z.strictObject({ sku: z.string() });"),
  file('orders.csv', 'note,file\nthis one,a.pdf\n'),
  file('a.pdf', '%PDF-1.4'),
];

test('a draft is opened from its files, saved as a zip, and opened from that', async ({ simulated, page }) => {
  await simulated.button(/^Drafts:/).click();
  await simulated.field('Draft file and the files that it names').setInputFiles(FILES);
  await expect(simulated.button('Drafts: Orders')).toBeVisible();
  await expect.poll(() => simulated.preview()).toMatch(/application\/pdf.*Read this one.*"sku"/s);
  const preview = await simulated.preview();

  await simulated.button(/^Drafts:/).click();
  const [download] = await Promise.all([page.waitForEvent('download'), simulated.button('Save as files').click()]);
  expect(download.suggestedFilename()).toBe('orders.formwork.zip');
  await simulated.button('New draft').click();
  await expect(simulated.button('Drafts: Untitled')).toBeVisible();
  await simulated.button('Import').click();
  await simulated.field('File to import').setInputFiles(file('orders.zip', readFileSync(await download.path())));
  await expect(simulated.button('Drafts: Orders')).toBeVisible();
  await expect.poll(() => simulated.preview()).toBe(preview);
});

test('a draft file that is dropped alone names the files that it needs', async ({ simulated, page }) => {
  await expect(simulated.button('Import')).toBeVisible();
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'orders.formwork.yaml'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, DRAFT);
  await expect(page.getByText(/needs files that are not here.*order\.ts.*orders\.csv/)).toBeVisible();
});
