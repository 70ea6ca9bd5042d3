import { type Browser, chromium, type Page } from '@playwright/test';
import { BROWSER_ARGS, findBrowser } from '../../scripts/browser.ts';
import { type Formwork, startFormwork } from '../support/formwork.ts';
import { type Google, startGoogle } from '../support/google.ts';
import type { Row } from './measure.ts';

export type Stage = { browser: Browser; google: Google; app: Formwork };

/** A browser, and a server that calls the stand-in. */
export async function withBrowser<T>(work: (stage: Stage) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_ARGS });
  const google = await startGoogle();
  const app = await startFormwork({ vertex: google });
  try {
    return await work({ browser, google, app });
  } finally {
    await Promise.all([browser.close(), app.stop(), google.close()]);
  }
}

export async function openEditor({ browser, app }: Stage): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(app.url);
  await page.locator('.monaco-editor').first().waitFor();
  await page.waitForTimeout(1000);
  return page;
}

type TraceEvent = { name: string; pid: number; tid: number; tdur?: number };

/**
 * From a trace, because the page's own long-task reports start at 50 ms and would hide the margin.
 * It is CPU time, which leaves out the waits that other programs cause.
 */
export async function longestTask(browser: Browser, page: Page, work: () => Promise<void>): Promise<number> {
  await browser.startTracing(page, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
  await work();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const main = events.find(({ name }) => name === 'Layout');
  const tasks = events.filter(({ name, pid, tid }) => name === 'RunTask' && pid === main?.pid && tid === main.tid);
  if (tasks.length === 0) throw new Error('The trace has no task of the page.');
  return tasks.reduce((longest, { tdur = 0 }) => Math.max(longest, tdur), 0) / 1000;
}

export const taskRow = (work: string, ours: number): Row => ({ work, ours, target: 'under 50 ms', isMet: ours < 50 });

/** Waits by plain DOM calls, as the test runner's search by role or text would count as the page's own work. */
export async function waitForText(page: Page, selector: string, text: string): Promise<void> {
  await page.waitForFunction(
    ([where, what]) => [...document.querySelectorAll(where)].some(({ textContent }) => textContent?.includes(what)),
    [selector, text] as const,
    { polling: 100, timeout: 120_000 },
  );
  await page.waitForTimeout(500);
}

/** Clicks by plain DOM calls, for the same reason. */
export const clickText = (page: Page, selector: string, text: string): Promise<void> =>
  page.evaluate(
    ([where, what]) =>
      [...document.querySelectorAll<HTMLElement>(where)]
        .find(({ textContent }) => textContent?.includes(what))
        ?.click(),
    [selector, text] as const,
  );
