import { setTimeout as pause } from 'node:timers/promises';
import { type Browser, chromium } from '@playwright/test';
import { BROWSER_ARGS, findBrowser } from '../../scripts/browser.ts';
import { startFormwork } from '../support/formwork.ts';
import { type Handler, startGoogle } from '../support/google.ts';
import { eventText, messageEvents } from '../support/replies.ts';
import { median, type Section } from './measure.ts';

const ROUNDS = 3;
const DELTA_LENGTH = 200;
const DELTAS_A_WRITE = 20;

const items = Array.from({ length: 6900 }, (_, id) => ({ id, note: `Line ${id} of a long answer. `.repeat(5) }));
const ANSWER = JSON.stringify({ items });

/** About 1 MB in three seconds, which is far faster than any model writes. */
const streamAnswer: Handler = async (_call, response) => {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of messageEvents([{ type: 'text', text: ANSWER }], 'end_turn')) {
    if (event.type !== 'content_block_delta') response.write(eventText(event));
    else
      for (let at = 0; at < ANSWER.length; at += DELTA_LENGTH) {
        response.write(
          eventText({ ...event, delta: { type: 'text_delta', text: ANSWER.slice(at, at + DELTA_LENGTH) } }),
        );
        if (at % (DELTA_LENGTH * DELTAS_A_WRITE) === 0) await pause(10);
      }
  }
  response.end();
};

type TraceEvent = { name: string; pid: number; tid: number; dur?: number };

/** From a trace, because the page's own long-task reports start at 50 ms and would hide the margin. */
async function longestTask(browser: Browser, url: string): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url);
  await page.locator('.monaco-editor').first().waitFor();
  await page.waitForTimeout(1500);
  await browser.startTracing(page, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
  await page.keyboard.press('Control+Enter');
  await page.locator('[aria-label="Verdict"]').waitFor();
  await page.waitForTimeout(1000);
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  await page.close();
  const main = events.find(({ name }) => name === 'Layout');
  const tasks = events.filter(({ name, pid, tid }) => name === 'RunTask' && pid === main?.pid && tid === main.tid);
  if (tasks.length === 0) throw new Error('The trace has no task of the page.');
  return tasks.reduce((longest, { dur = 0 }) => Math.max(longest, dur), 0) / 1000;
}

export const stream: Section = async () => {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_ARGS });
  const google = await startGoogle();
  google.onCall = streamAnswer;
  const app = await startFormwork({ vertex: google });
  try {
    const times: number[] = [];
    while (times.length < ROUNDS) times.push(await longestTask(browser, app.url));
    const ours = median(times);
    return [
      {
        work: `Longest task while ${(ANSWER.length / 2 ** 20).toFixed(1)} MB streams into the page`,
        ours,
        target: 'under 50 ms',
        isMet: ours < 50,
      },
    ];
  } finally {
    await browser.close();
    await app.stop();
    await google.close();
  }
};
