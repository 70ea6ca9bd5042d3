import type { Page } from '@playwright/test';
import { openLargeBatch } from './cases.ts';
import { median, type Section } from './measure.ts';
import { longestTask, openEditor, withBrowser } from './page.ts';
import { pairing } from './pairing.ts';

/** Of the 20,000 names, a tenth are in capitals and a tenth are wrong. */
const RULES = [
  ['loose', 'Failures 2,000'],
  ['exact', 'Failures 4,000'],
  ['similar', 'Failures 2,000'],
  ['exact', 'Failures 4,000'],
  ['loose', 'Failures 2,000'],
] as const;

/** Gives the time from the choice of a rule to its count of failures on show. */
export const rescore = (page: Page, rule: string, failures: string): Promise<number> =>
  page.evaluate(
    async ([value, text]) => {
      const select = document.querySelector('select[aria-label="Rule for name"]') as HTMLSelectElement;
      const start = performance.now();
      select.value = value;
      select.dispatchEvent(new Event('change', { bubbles: true }));
      while (![...document.querySelectorAll('[role=tab]')].some((tab) => tab.textContent?.includes(text))) {
        if (performance.now() - start > 30_000) throw new Error(`The page never showed "${text}".`);
        await new Promise(requestAnimationFrame);
      }
      return performance.now() - start;
    },
    [rule, failures] as const,
  );

export const scoring: Section = async () => [
  ...(await pairing()),
  ...(await withBrowser(async (stage) => {
    const page = await openEditor(stage);
    await page.getByLabel('Message 1', { exact: true }).fill('{{text}}');
    await page.getByRole('button', { name: 'Add values' }).click();
    await openLargeBatch(page, stage.google);
    await page.locator('[role=tab]', { hasText: 'By field' }).click();
    await page.getByLabel('Rule for name').waitFor();
    const times: number[] = [];
    const task = await longestTask(stage.browser, page, async () => {
      for (const [rule, failures] of RULES) times.push(await rescore(page, rule, failures));
    });
    const ours = median(times);
    return [
      { work: 'Rescoring 5,000 cases of four variants', ours, target: 'under 1 s', isMet: ours < 1000 },
      { work: 'Longest task while rescoring them', ours: task, target: 'under 50 ms', isMet: task < 50 },
    ];
  })),
];
