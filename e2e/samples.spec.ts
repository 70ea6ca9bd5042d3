import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { EXAMPLES } from '../core/examples/gallery.ts';
import { expect, type Playground, test } from './support/playground.ts';
import { drop } from './support/share.ts';

const LABEL = 'Sample answer. Written for this example, not from a call.';
const MEASURED = /Sonnet|Opus|Haiku|First token|Would cost|\d ms\b|request-id|HTTP 200/;

async function openFull(app: Playground) {
  await app.page.keyboard.press('ControlOrMeta+K');
  await app.dialog.getByRole('option', { name: 'Open the full example' }).click();
  await expect(app.dialog).toBeHidden();
  await expect(figures(app, 'first')).toContainText('15 of 20');
}

const figures = (app: Playground, prompt: string) =>
  app.page.getByRole('region', { name: `Figures of Sample, ${prompt} prompt` });

const storedKeys = (app: Playground, store: string) =>
  app.page.evaluate(
    (name) =>
      new Promise<unknown[]>((resolve) => {
        const opening = indexedDB.open('formwork');
        opening.onsuccess = () => {
          const keys = opening.result.transaction(name).objectStore(name).getAllKeys();
          keys.onsuccess = () => resolve(keys.result);
          opening.result.close();
        };
      }),
    store,
  );

test('a first visit shows a sample that fits the email, with no call and nothing measured', async ({
  vertex,
  google,
}) => {
  await expect(vertex.result).toContainText(LABEL);
  await expect(vertex.value).toContainText('Priya Raman');
  await expect(vertex.region('Sources')).toContainText('3 of 3 values found');
  await expect(vertex.result).not.toContainText(MEASURED, { useInnerText: true });
  await vertex.tab('Raw');
  await expect(vertex.result).toContainText(LABEL, { useInnerText: true });
  await expect(vertex.result).not.toContainText(MEASURED, { useInnerText: true });
  await vertex.page.reload();
  await expect(vertex.value).toContainText('Priya Raman');
  expect(await storedKeys(vertex, 'runs')).toEqual([]);
  expect(google.calls).toEqual([]);
});

test('every example opens with its sample', async ({ simulated }) => {
  for (const { title } of EXAMPLES.toReversed()) {
    await simulated.example(title);
    await expect(simulated.result.getByText(LABEL)).toBeVisible();
    await expect(simulated.region('Sources')).toContainText(/values? found/);
    await expect(simulated.result).not.toContainText(/not in the document|Unfinished/i);
  }
});

test('a sample call is not sent to a real model unasked', async ({ vertex, google }) => {
  await vertex.example('Weather tool');
  await vertex.field('Result of get_weather').fill('12 degrees');
  await vertex.button('Send the result and continue').click();
  await vertex.dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(vertex.region('Prompt')).toContainText('Sample answer');
  expect(google.calls).toEqual([]);
});

test('a sample follows the selected case, and goes when the prompt changes', async ({ simulated }) => {
  await simulated.example('Ticket triage');
  await expect(simulated.value).toContainText('A-20417');
  await simulated.button('Next case').click();
  await expect(simulated.value).toContainText('A-20533');
  await simulated.field('System').fill('You sort letters.');
  await expect(simulated.result).toContainText('No result yet');
});

test('a simulated run replaces the sample, and gets no green tick', async ({ simulated }) => {
  await expect(simulated.result).toContainText(LABEL);
  await simulated.run();
  await expect(simulated.verdict.getByRole('heading')).toHaveText('Made-up values: only the shape is real');
  await expect(simulated.result.getByRole('img', { name: 'Success' })).toHaveCount(0);
  await expect(simulated.result).not.toContainText(LABEL);
  await simulated.page.reload();
  await expect(simulated.verdict).toContainText('Made-up values');
});

test('the full example opens from the first screen, and each view marks its figures', async ({ simulated, page }) => {
  const scripts: string[] = [];
  page.on(
    'response',
    (response) =>
      void response.text().then(
        (text) => scripts.push(text),
        () => {},
      ),
  );
  await page.reload();
  const opener = simulated.result.getByRole('button', { name: 'Open the full example' });
  await expect(opener).toBeVisible();
  expect(scripts.filter((text) => text.includes('Copperfen'))).toEqual([]);
  await opener.click();
  await expect(figures(simulated, 'revised')).toContainText('18 of 20');
  expect(scripts.filter((text) => text.includes('Copperfen'))).toHaveLength(1);
  const main = page.getByRole('main');
  await expect(main).toContainText('Expected values are model-labelled');
  await expect(figures(simulated, 'first')).not.toContainText(/Sonnet|\$|tokens|median/);
  await expect(page.getByRole('tab', { name: 'Not found 4', exact: true })).toBeVisible();
  await expect(simulated.button(/^Resume|^Rerun/)).toHaveCount(0);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  const saving = page.waitForEvent('download');
  await simulated.button('JSON Lines').click();
  const file = await saving;
  expect(file.suggestedFilename()).toContain('sample-results');
  expect((await readFile(await file.path(), 'utf8')).match(/"sample":true/g)).toHaveLength(40);

  for (const [tab, shown] of [
    ['Review', 'invoice-02.pdf'],
    ['Compare', '4 fixed, 1 broken'],
    ['Cost', 'sample tokens'],
  ] as const) {
    await page.getByRole('tab', { name: tab, exact: true }).click();
    await expect(main).toContainText(shown);
    await expect(main).toContainText(/Sample batch\. Written|Both sides are samples/);
    await expect(main).not.toContainText(/Sonnet|Simulated/);
  }
});

test('opening the full example again adds nothing, and leaves edited drafts alone', async ({ simulated, page }) => {
  await simulated.field('System').fill('My own prompt.');
  await openFull(simulated);
  const counts = () =>
    Promise.all(
      ['drafts', 'batches', 'caseResults', 'files'].map(async (store) => (await storedKeys(simulated, store)).length),
    );
  expect(await counts()).toEqual([2, 1, 40, 20]);
  await openFull(simulated);
  await simulated.button(/^Drafts: /).click();
  await simulated.dialog.getByRole('button', { name: /^Contact extraction/ }).click();
  await page.goto(new URL('/', page.url()).href);
  await expect(simulated.field('System')).toHaveValue('My own prompt.');
  await openFull(simulated);
  expect(await counts()).toEqual([2, 1, 40, 20]);

  await page.goBack();
  await simulated.field('System').fill('My edit of the example.');
  await openFull(simulated);
  await expect.poll(counts).toEqual([3, 1, 40, 20]);
  await page.goBack();
  await expect(simulated.field('System')).toHaveValue('You read supplier invoices.');
  await simulated.button('History').click();
  await expect(simulated.dialog).toContainText('sample, written for the example and not from calls');
});

test('running the cases starts a new batch, which is not compared with the sample', async ({
  vertex,
  google,
  page,
}) => {
  await openFull(vertex);
  expect(google.calls).toEqual([]);
  await vertex.button('Run 20 cases').click();
  await expect(page.getByText('All 40 done')).toBeVisible({ timeout: 30_000 });
  expect(google.calls).toHaveLength(40);
  await expect(page.getByRole('combobox', { name: 'Batch' }).getByRole('option')).toHaveText([
    'Batch 1',
    'Sample batch (not from calls)',
  ]);
  await page.getByRole('tab', { name: 'Compare' }).click();
  await expect(vertex.field('Compare with').getByRole('option')).toHaveText(['This batch, variant A']);
});

test('a sample stays one in a snapshot, and in the history of whoever opens that', async ({ simulated, page }) => {
  await expect(simulated.result).toContainText(LABEL);
  await simulated.button('Share').click();
  const saving = page.waitForEvent('download');
  await simulated.button('Download the JSON').click();
  const snapshot = await readFile(await (await saving).path(), 'utf8');
  await page.keyboard.press('Escape');
  await simulated.newDraft();
  await drop(page, snapshot);
  await simulated.button('Open as a new draft').click();
  await expect(simulated.result).toContainText(LABEL);
  await simulated.button('History').click();
  await expect(simulated.dialog).toContainText('sample, written for the example and not from a call');
  await expect(simulated.dialog).not.toContainText(MEASURED);
});
