import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { longPdf } from '../support/pdf.ts';
import { median, type Section, timed } from './measure.ts';
import { longestTask, openEditor, type Stage, withBrowser } from './page.ts';

const ROUNDS = 5;
const PREVIEW = '[aria-label^="Preview "]';

const isThere = (selector: string): boolean => document.querySelector(selector) !== null;

/** In a new browser context, so the time includes fetching and starting pdf.js. */
async function openPdf(stage: Stage, file: string): Promise<{ firstPage: number; task: number }> {
  const page = await openEditor(stage);
  let firstPage = 0;
  const task = await longestTask(stage.browser, page, async () => {
    // Waiting and scrolling are plain DOM calls, as the test runner's own work would count as the page's.
    firstPage = await timed(async () => {
      await page.locator('input[type=file][multiple]').setInputFiles(file);
      await page.waitForFunction(isThere, PREVIEW);
      await page.evaluate((button) => document.querySelector<HTMLElement>(button)?.click(), PREVIEW);
      await page.waitForFunction(isThere, '[data-page="1"] canvas');
    })();
    for (const number of [2, 3, 50, 100]) {
      await page.evaluate(`document.querySelector('[data-page="${number}"]').scrollIntoView()`);
      await page.waitForFunction(isThere, `[data-page="${number}"] canvas`);
    }
  });
  await page.close();
  return { firstPage, task };
}

export const pdf: Section = () =>
  withBrowser(async (stage) => {
    // From disk, as the test runner would decode a buffer on the page's main thread.
    const folder = await mkdtemp(join(tmpdir(), 'formwork-'));
    const file = join(folder, 'statement.pdf');
    await writeFile(file, longPdf(100));
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push(await openPdf(stage, file));
    await rm(folder, { recursive: true });
    const firstPage = median(rounds.map((round) => round.firstPage));
    const task = median(rounds.map((round) => round.task));
    return [
      {
        work: 'First page of a 100-page PDF, from attaching it',
        ours: firstPage,
        target: '1,000 ms',
        isMet: firstPage <= 1000,
      },
      { work: 'Longest task while it opens and scrolls', ours: task, target: '50 ms', isMet: task <= 50 },
    ];
  });
