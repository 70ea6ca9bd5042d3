import AxeBuilder from '@axe-core/playwright';
import type { Locator } from '@playwright/test';
import { object } from '../core/rules/testing.ts';
import { expect, test } from './support/playground.ts';
import { answerWith } from './support/replies.ts';
import { command } from './support/views.ts';

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const) {
  test(`no screen has a serious accessibility violation or scrolls sideways, ${colorScheme} at ${width}`, async ({
    page,
    simulated: p,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 860 });
    const audit = async (screen: string) => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect
        .soft(
          serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
          screen,
        )
        .toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), screen).toBe(width);
    };
    await expect(page.getByTestId('plain-schema')).toBeHidden();
    await audit('the opening example');
    await command(p, 'browse the examples');
    await expect(p.dialog.getByRole('option').first()).toBeVisible();
    await audit('the examples');
    await page.keyboard.press('Escape');
    await p.example('Ticket triage');
    await p.setSchema({
      type: 'object',
      properties: { order_id: { type: 'string' }, category: { type: 'string', format: 'word' } },
    });
    await expect(p.button('Fix all')).toBeVisible();
    await audit('the editor');
    await p.tab('Fields');
    await expect(p.field('Type of category')).toBeVisible();
    await audit('the fields');
    await p.field('Adapt').check();
    await p.run();
    await audit('a result');
    for (const name of ['Import', 'History', 'Share']) {
      await p.button(name).click();
      await expect(p.dialog).toBeVisible();
      await audit(name);
      await page.keyboard.press('Escape');
    }
    await p.button('Cases').click();
    await expect(p.region('Case table')).toBeVisible();
    await audit('the case table');
    await p.button('Run 6 cases').click();
    await expect(page.getByText('All 6 done')).toBeVisible();
    await audit('the results of the cases');
    await p.tab('By field');
    await expect(page.getByRole('table', { name: 'Fields' })).toBeVisible();
    await audit('the results by field');
    await p.button('Present').click();
    await expect(p.region('Summary')).toBeVisible();
    await audit('the report');
    await page.keyboard.press('PageDown');
    await expect(p.region('Answer').first()).toBeVisible();
    await audit('the presentation');
  });
}

test('the main job takes only the keyboard, and keeps Chinese and right-to-left text', async ({
  page,
  google,
  vertex: p,
}) => {
  google.onCall = answerWith('{"姓名":"שלום, عالم"}');
  await expect(page.getByTestId('plain-schema')).toBeHidden();
  await page.keyboard.press('ControlOrMeta+K');
  await p.dialog.getByRole('combobox').pressSequentially('go to the schema');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('textbox', { name: /to leave the editor/ })).toBeFocused();
  await p.setSchema(object({ 姓名: { type: 'string' } }));
  await page.keyboard.press('Escape');
  for (
    let stops = 0;
    stops < 20 && !(await p.field('Message 1').evaluate((box) => box === document.activeElement));
    stops++
  )
    await page.keyboard.press('Tab');
  await page.keyboard.press('ControlOrMeta+A');
  const ime = await page.context().newCDPSession(page);
  await ime.send('Input.imeSetComposition', { text: 'zhang', selectionStart: 5, selectionEnd: 5 });
  await ime.send('Input.insertText', { text: '张三' });
  await page.keyboard.insertText(' مرحبا');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(p.result.getByRole('status')).toHaveText('Complete, and valid against the schema');
  await expect(p.value).toContainText('姓名: "שלום, عالم"');
  expect(JSON.parse(String(google.calls[0].body)).messages[0].content).toBe('张三 مرحبا');
});

test('the focus follows the commands, the link and the presentation', async ({ simulated: p, page }) => {
  await expect(page.getByTestId('plain-schema')).toBeHidden();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('textbox', { name: /to leave the editor/ })).toBeFocused();
  await command(p, 'go to the prompt');
  await expect(p.field('Message 1')).toBeFocused();
  await command(p, 'show the request');
  await expect(page.getByRole('tab', { name: 'Request' })).toBeFocused();
  await command(p, 'share a snapshot');
  await p.button('Create the link').press('Enter');
  await expect(p.dialog.locator(':focus')).toHaveAccessibleName(/^Copy/);
  await page.keyboard.press('Escape');
  await p.button('Present').press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(p.button('Present')).toBeFocused();
});

test('the full example takes only the keyboard, from the first screen to a link', async ({ simulated: p, page }) => {
  test.slow();
  const { keyboard } = page;
  const tabTo = async (target: Locator, key = 'Tab') => {
    await expect(target).toBeVisible();
    for (let stops = 0; stops < 80 && !(await target.evaluate((one) => one === document.activeElement)); stops++) {
      await keyboard.press(key);
      if (await page.locator('.monaco-editor :focus').count()) await keyboard.press('Escape');
    }
    await expect(target).toBeFocused();
  };
  await expect(page.getByTestId('plain-schema')).toBeHidden();
  await tabTo(p.result.getByRole('button', { name: 'Open the full example' }));
  await keyboard.press('Enter');
  await tabTo(p.button(/invoice-02\.pdf/).first());
  await keyboard.press('Enter');
  await expect(p.dialog).toContainText('Papierwerk');
  await tabTo(p.dialog.getByRole('button', { name: 'Close', exact: true }).first());
  await keyboard.press('Enter');
  await expect(p.button(/invoice-02\.pdf/).first()).toBeFocused();

  for (const [from, to] of [
    ['Results', 'Review'],
    ['Review', 'Compare'],
    ['Compare', 'Cost'],
  ]) {
    await tabTo(page.getByRole('tab', { name: from }), 'Shift+Tab');
    await keyboard.press('ArrowRight');
    await expect(page.getByRole('tab', { name: to, selected: true })).toBeVisible();
  }
  await tabTo(p.field('Cases per month'));
  await keyboard.type('5000');
  await tabTo(p.button('Present'), 'Shift+Tab');
  await keyboard.press('Enter');
  await expect(p.region('Cost per month')).toContainText('5,000 invoices');
  await tabTo(p.button('Share'));
  await keyboard.press('Enter');
  await tabTo(p.button('Create the link'));
  await keyboard.press('Enter');
  await expect(p.region('Your short links').getByRole('link')).toBeVisible();
});
