import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { inflateSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { type Playground, test } from './playground.ts';

async function save(app: Playground, button: string): Promise<string> {
  const [download] = await Promise.all([app.page.waitForEvent('download'), app.button(button).click()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export const savePage = (app: Playground): Promise<string> => save(app, 'Download the page');

/** Takes the open dialog's snapshot in every form: where each opens, and the text that each holds. */
export async function handOver(app: Playground): Promise<{ addresses: string[]; texts: string[] }> {
  const { page } = app;
  const files = [await savePage(app), await save(app, 'Download the JSON')];
  await app.button('Create the link').click();
  const short = await app.region('Your short links').getByRole('link').first().getAttribute('href');
  const stored = await page.request.get(String(short).replace('/s/', '/api/snapshots/'));
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void sessionStorage.setItem('copied', text);
  });
  await app.button('Copy the long link').click();
  const long = await page.evaluate(() => String(sessionStorage.getItem('copied')));
  return {
    addresses: [pathToFileURL(String(files[0])).href, String(short), long],
    texts: [
      ...files.map((path) => readFileSync(path, 'utf8')),
      await stored.text(),
      String(inflateSync(Buffer.from(String(long.split('#s=')[1]), 'base64url'))),
    ],
  };
}

export async function drop(page: Page, text: string): Promise<void> {
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], 'shared'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, text);
}
