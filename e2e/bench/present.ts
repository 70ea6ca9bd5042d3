import { object, string } from '../../core/rules/testing.ts';
import { Playground } from '../support/playground.ts';
import { answerWith } from '../support/replies.ts';
import type { Section } from './measure.ts';
import { clickText, longestTask, openEditor, taskRow, waitForText, withBrowser } from './page.ts';

const number = { type: 'number' };
const SCHEMA = object({
  items: { type: 'array', items: object({ code: string, name: string, city: string, weight: number, price: number }) },
});
const ITEMS = Array.from({ length: 1000 }, (_, index) => ({
  code: `A-${20_000 + index}`,
  name: `Steel bracket ${index.toString(36)}`,
  city: `Depot ${index % 40}`,
  weight: 3000 + index,
  price: index + 0.25,
}));
const SUMMARY = '[aria-label=Sources]';

export const present: Section = () =>
  withBrowser(async (stage) => {
    const page = await openEditor(stage);
    const app = new Playground(page);
    stage.google.onCall = answerWith(JSON.stringify({ items: ITEMS }));
    await app.setSchema(SCHEMA);
    await app.field('Message 1').fill(ITEMS.map((item) => Object.values(item).join('  ')).join('\n'));
    await page.waitForTimeout(1000);
    const afterClick = (selector: string, text: string, shown: string, shownText: string): Promise<number> =>
      longestTask(stage.browser, page, async () => {
        await clickText(page, selector, text);
        await waitForText(page, shown, shownText);
      });
    const run = await app.button(/^Run( anyway)?$/).elementHandle();
    const inEditor = await longestTask(stage.browser, page, async () => {
      await run?.evaluate((button: HTMLElement) => button.click());
      await waitForText(page, SUMMARY, 'found');
    });
    const drawn = await afterClick('button', 'Present', `[aria-label=Answer] ${SUMMARY}`, 'found');
    const opened = await afterClick('[data-value-of]', 'A-20001', '[aria-label="Sources in the input"]', 'A-20001');
    return [
      taskRow('Longest task: 5,000 values arrive in the editor', inEditor),
      taskRow('Longest task: Present draws them', drawn),
      taskRow('Longest task: Present opens their input', opened),
    ];
  });
