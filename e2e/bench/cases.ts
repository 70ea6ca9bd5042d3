import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { CONCURRENCY } from '../../core/cases/runner.ts';
import { object, string } from '../../core/rules/testing.ts';
import { runFormwork } from '../support/formwork.ts';
import type { Google } from '../support/google.ts';
import { answerWith, CONTACT, failWith } from '../support/replies.ts';
import { type Row, type Section, timed } from './measure.ts';
import { clickText, longestTask, openEditor, taskRow, waitForText, withBrowser } from './page.ts';

const CASES = 1000;
const GRID_ROWS = 5000;
const VARIANTS = 4;
/** Far quicker than a model answers, so that Formwork's own share shows. */
const DELAY_MS = 400;
const IDEAL_MS = (CASES * DELAY_MS) / CONCURRENCY;
const TARGET_MS = 16_000;

const REQUEST = JSON.stringify({
  max_tokens: 100,
  messages: [{ role: 'user', content: '{{text}}' }],
  output_config: {
    format: {
      type: 'json_schema',
      schema: object({ name: string, email: string, plan_interest: string, demo_requested: { type: 'boolean' } }),
    },
  },
});

const table = (rows: number): string =>
  `text,expected.name\n${Array.from({ length: rows }, (_, row) => `Email number ${row},Priya\n`).join('')}`;

const againstIdeal = (where: string, ours: number): Row => ({
  work: `1,000 cases of ${DELAY_MS} ms, up to ${CONCURRENCY} at once, ${where}`,
  ours,
  peer: { name: 'ideal', time: IDEAL_MS },
  target: `at most ${TARGET_MS / 1000} s`,
  isMet: ours <= TARGET_MS,
});

/** Gives the time from the click to the last result on show. */
async function runInPage(page: Page, rows: number): Promise<number> {
  await page.getByRole('tab', { name: 'Table' }).click();
  await page
    .getByLabel('Table or attachments')
    .setInputFiles({ name: 'cases.csv', mimeType: 'text/csv', buffer: Buffer.from(table(rows)) });
  await page.getByRole('button', { name: `Run ${rows.toLocaleString('en')} cases` }).click();
  return timed(() =>
    page.waitForFunction(
      (text) => document.querySelector('main [aria-busy]')?.textContent === text,
      `All ${rows.toLocaleString('en')} done`,
      { polling: 50, timeout: 0 },
    ),
  )();
}

/** Starts a batch of four variants, and stores the rest of its results directly, as making the calls takes minutes. */
export async function openLargeBatch(page: Page, google: Google): Promise<void> {
  google.onCall = failWith(403, 'Permission denied');
  await page.getByRole('tab', { name: 'Table' }).click();
  await page
    .getByLabel('Table or attachments')
    .setInputFiles({ name: 'cases.csv', mimeType: 'text/csv', buffer: Buffer.from(table(GRID_ROWS)) });
  for (let added = 1; added < VARIANTS; added++) await page.getByRole('button', { name: 'Add a variant' }).click();
  await page.getByRole('button', { name: 'Run 5,000 cases' }).click();
  await page.getByText('The batch stopped.').waitFor();
  const id = await page.getByLabel('Batch', { exact: true }).inputValue();
  await page.evaluate(
    async ([batch, rows, variants, contact]) => {
      const opening = indexedDB.open('formwork');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const transaction = opening.result.transaction('caseResults', 'readwrite');
      const usual = {
        repeat: 0,
        kind: 'ok',
        title: 'Valid',
        stopReason: 'end_turn',
        ms: 900,
        usage: { input: 900, output: 60, cacheRead: 600, cacheWrite: 0 },
        cost: 0.001,
        simulated: false,
      };
      for (let row = 0; row < rows; row++)
        for (let variant = 0; variant < variants; variant++) {
          const json = contact.replace('Priya', ['PRIYA', 'Sam'][(row + variant) % 10] ?? 'Priya');
          transaction.objectStore('caseResults').put({ ...usual, row, variant, json }, [batch, `${row}/${variant}/0`]);
        }
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
    },
    [id, GRID_ROWS, VARIANTS, CONTACT] as const,
  );
  await page.reload();
  await page.locator('[role=tab]', { hasText: /^Not found [\d,]+$/ }).waitFor({ timeout: 120_000 });
}

async function browse(page: Page): Promise<void> {
  await page.getByLabel('Results of the cases').hover();
  for (let turn = 0; turn < 40; turn++) {
    await page.mouse.wheel(0, turn % 10 === 9 ? 30_000 : 120);
    await page.waitForTimeout(30);
  }
  for (const name of ['Failures', 'Not found', 'Disagreements', 'By field', 'All']) {
    await page.locator('[role=tab]', { hasText: name }).click();
    await page.waitForTimeout(300);
  }
}

export const batches: Section = () =>
  withBrowser(async (stage) => {
    const { browser, google, app } = stage;
    google.onCall = (call, response) => setTimeout(answerWith(CONTACT), DELAY_MS, call, response);
    const request = join(app.home, 'request.json');
    await writeFile(request, REQUEST);
    const inCli = await timed(async () => {
      const exit = await runFormwork(['run', request, '--cases', '-'], { vertex: google, stdin: table(CASES) });
      if (exit.code !== 0) throw new Error(exit.stderr);
    })();

    const page = await openEditor(stage);
    await page.getByLabel('Message 1', { exact: true }).fill('{{text}}');
    await page.getByRole('button', { name: 'Add values' }).click();
    const inPage = await runInPage(page, CASES);
    await openLargeBatch(page, google);
    const task = await longestTask(browser, page, () => browse(page));
    const inReport = await longestTask(browser, page, async () => {
      await clickText(page, 'button', 'Present');
      await waitForText(page, '[aria-label=Summary]', 'fully correct');
    });
    return [
      againstIdeal('formwork run', inCli),
      againstIdeal('in the page', inPage),
      {
        work: 'Longest task scrolling and filtering 5,000 x 4 results',
        ours: task,
        target: 'under 50 ms',
        isMet: task < 50,
      },
      taskRow('Longest task opening their report', inReport),
    ];
  });
