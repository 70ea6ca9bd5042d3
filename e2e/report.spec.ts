import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, type Playground, test } from './support/playground.ts';
import { runInvoices } from './support/report.ts';
import { drop, savePage } from './support/share.ts';

const HEADLINE = '34 of 40 invoices fully correct (likely 71% to 93%)';
const NOTE = 'Ready for a <b>pilot</b>.';
const JARGON = /end_turn|tokens|grand_total|line_items|[{}]/;
const MISTAKES = [
  'Grand total: gave 157, expected 202',
  'Issued on: gave 2026-10-03, expected 2026-03-15',
  'Line items: left out Description: Delivery, Quantity: 1, Amount: 45',
];

async function expectAccessible(page: Page): Promise<void> {
  expect((await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).analyze()).violations).toEqual([]);
}

/** From the summary to the last example, on the screen and on paper. */
async function readReport(app: Playground): Promise<void> {
  const { page } = app;
  const main = page.getByRole('main');
  await expect(app.region('Summary').getByRole('heading')).toHaveText(HEADLINE);
  await expect(app.region('Weakest fields').getByRole('listitem')).toHaveText([
    'Grand total 37 of 40',
    'Issued on 38 of 40',
    'Line items 39 of 40',
  ]);
  // 120 tokens in and 30 out, at $2 and $10 a million.
  await expect(app.region('Cost per month')).toContainText('$108 a month for 200,000 invoices');
  await expect(app.region('Variants').getByRole('listitem')).toHaveText([/34 of 40/, /Haiku 4\.5.*28 of 40/]);
  await expect(app.region('Author’s note')).toContainText(NOTE);
  await expect(main).not.toContainText(JARGON);
  for (const verdict of ['Fully correct', 'Fully correct', ...MISTAKES]) {
    await page.keyboard.press('PageDown');
    await expect(main.getByRole('status')).toContainText(verdict);
    await expect(main).toContainText('Variant A: Sonnet 5.5');
    await expect(app.region('Input').locator('[data-mark]').first()).toBeVisible();
    await expect(main).not.toContainText(JARGON);
  }
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('heading', { name: HEADLINE })).toBeVisible();
  await expect(page.getByRole('img', { name: /^Page 1 of inv-/ })).toHaveCount(5);
  await expect(page.locator('button:visible, input:visible')).toHaveCount(0);
  await page.emulateMedia({ media: null });
  expect((await page.pdf()).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(6);
}

test('40 invoices give one report in Present, behind a link and offline', async ({ vertex: app, google, page }) => {
  test.slow();
  await runInvoices(app, google);
  await app.button('Present').click();
  await app.field('Cases per month').pressSequentially('200000');
  await app.button('Add a note').click();
  await app.field('Note').fill(NOTE);
  await app.field('Variant in the headline').selectOption('B');
  await expect(app.region('Summary')).toContainText(/Variant B: Haiku 4\.5.*28 of 40/);
  await app.field('Variant in the headline').selectOption('A');
  await expectAccessible(page);
  await app.field('Note').press('Escape');
  await readReport(app);
  await expectAccessible(page);

  await page.keyboard.press('PageDown');
  await app.field('Document').selectOption('inv-8.pdf');
  await app.button('Run').click();
  await expect(app.region('Answer')).toContainText('INV-7107');
  await page.keyboard.press('PageUp');
  await expect(page.getByText('Example 5 of 5')).toBeVisible();

  await app.button('Share').click();
  await expect(app.region('Preview')).toContainText(HEADLINE);
  await expect(app.region('What is in it')).toContainText('5 documents, with every page: inv-1.pdf');
  const offline = await savePage(app);
  expect(readFileSync(offline, 'utf8')).not.toMatch(/MEMOMARK|INV-7139|inv-40\.pdf|Initech/);
  await app.button('Create the link').click();
  const links = app.region('Your short links');
  const link = String(await links.getByRole('link').getAttribute('href'));
  await app.dialog.getByRole('checkbox', { name: 'Include all 40 cases' }).check();
  await expect(app.region('What is in it')).toContainText('40 documents');
  await app.button('Create the link').click();
  await expect(links).toContainText(/Report, all 40 cases, 40 documents.*Report, 5 documents/);

  await page.goto(pathToFileURL(offline).href);
  await readReport(app);
  await expect(app.button('Next slide')).toBeDisabled();
  await page.goto(link);
  await readReport(app);
  await page.keyboard.press('PageDown');
  await app.button('Try it live').click();
  await app.field('Document').selectOption('inv-4.pdf');
  expect(google.calls).toHaveLength(81);
  await app.button('Run').click();
  await expect(app.region('Answer')).toContainText('INV-7103');

  await app.button('Back to the editor').click();
  await drop(page, readFileSync(offline, 'utf8'));
  await app.dialog.getByRole('button', { name: /^Open/ }).click();
  await expect(page.getByText('This report came with its examples only')).toBeVisible();
  await app.button('Show the report').click();
  await expect(app.region('Summary').getByRole('heading')).toHaveText(HEADLINE);
  await page.reload();
  await expect(app.region('Summary')).toBeVisible();
  await readReport(app);

  // With pdf.js held back, the documents are still loading when the keys are pressed.
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.context().route(/pdf/, (route) => released.then(() => route.continue()));
  await page.goto(link);
  await expect(app.region('Summary')).toBeVisible();
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByText('Print again to include it').first()).toBeVisible();
  await page.emulateMedia({ media: null });
  await page.evaluate(() => {
    window.print = () => {
      document.title = `Printed ${document.querySelectorAll('figure img').length} pages`;
    };
  });
  await page.keyboard.press('ControlOrMeta+P');
  await expect(app.button('Print')).toHaveAttribute('aria-pressed', 'true');
  release();
  await expect(page).toHaveTitle('Printed 5 pages');
});

test('the report of the full example says that it is a sample, and names no model', async ({
  simulated: app,
  page,
}) => {
  await app.result.getByRole('button', { name: 'Open the full example' }).click();
  await expect(page.getByRole('main')).toContainText('15 of 20');
  await app.button('Present').click();
  await expect(app.region('Summary').getByRole('heading')).toHaveText(/^Sample: 1[58] of 20 invoices fully correct/);
  await expect(page.getByRole('main')).not.toContainText(/Sonnet|Haiku|Opus/);
  await page.keyboard.press('PageDown');
  await expect(app.region('Answer')).toContainText('Sample: written for this example');
  await expect(page.getByRole('main')).not.toContainText(/Sonnet|Haiku|Opus/);
});
