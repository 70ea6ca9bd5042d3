import { setTimeout as pause } from 'node:timers/promises';
import type { Handler } from '../support/google.ts';
import { eventText, messageEvents } from '../support/replies.ts';
import { median, type Section } from './measure.ts';
import { longestTask, openEditor, withBrowser } from './page.ts';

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

export const stream: Section = () =>
  withBrowser(async (stage) => {
    stage.google.onCall = streamAnswer;
    const times: number[] = [];
    while (times.length < ROUNDS) {
      const page = await openEditor(stage);
      const run = async (): Promise<void> => {
        await page.keyboard.press('Control+Enter');
        await page.locator('[aria-label="Verdict"]').waitFor();
        await page.waitForTimeout(1000);
      };
      times.push(await longestTask(stage.browser, page, run));
      await page.close();
    }
    const ours = median(times);
    return [
      {
        work: `Longest task while ${(ANSWER.length / 2 ** 20).toFixed(1)} MB streams into the page`,
        ours,
        target: 'under 50 ms',
        isMet: ours < 50,
      },
    ];
  });
