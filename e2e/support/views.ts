import AxeBuilder from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { textFaults } from './clipping.ts';
import { expect, type Playground } from './playground.ts';

export const SIZES = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 800 },
  { width: 390, height: 844 },
];
/** A4 within its margins. */
const PAPER = { width: 718, height: 1040 };

async function expectNoFaults(page: Page, view: string) {
  const faults = await textFaults(page);
  const lines = new Map(faults.map(({ kind, text, where }) => [kind + where, `${kind} "${text}" in ${where}`]));
  expect.soft([...lines.values()], view).toEqual([]);
}

/** `show` brings the view back, where a narrow window has moved it out of sight. */
export async function expectReadable(page: Page, view: string, show?: () => Promise<unknown>) {
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await show?.();
    await expectNoFaults(page, `${view} at ${size.width}`);
  }
  await page.setViewportSize(SIZES[0]);
}

export async function expectPrintable(page: Page, view: string) {
  await page.setViewportSize(PAPER);
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  await expectNoFaults(page, `${view} in print`);
  await page.emulateMedia({ media: 'screen' });
  await page.evaluate(() => dispatchEvent(new Event('afterprint')));
  await page.setViewportSize(SIZES[0]);
}

/** The texts that end in an ellipsis, which `expectReadable` allows for prose. */
export const shortenedIn = (part: Locator): Promise<(string | null)[]> =>
  part
    .locator('.truncate')
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent));

export async function command(app: Playground, words: string) {
  await app.page.keyboard.press('ControlOrMeta+K');
  await app.dialog.getByRole('combobox').fill(words);
  await app.page.keyboard.press('Enter');
}

/** Readable at every size, and free of serious violations in both themes. */
export async function expectUsable(page: Page, view: string, show?: () => Promise<unknown>) {
  await expectReadable(page, view, show);
  await show?.();
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const lines = serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    expect.soft(lines, `${view}, ${colorScheme}`).toEqual([]);
  }
}
