import AxeBuilder from '@axe-core/playwright';
import { object } from '../core/rules/testing.ts';
import { expect, test } from './support/playground.ts';
import { answerWith } from './support/replies.ts';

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
    await expect(p.region('Answer')).toBeVisible();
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
  const command = async (words: string) => {
    await page.keyboard.press('ControlOrMeta+K');
    await p.dialog.getByRole('combobox').fill(words);
    await page.keyboard.press('Enter');
  };
  await expect(page.getByTestId('plain-schema')).toBeHidden();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('textbox', { name: /to leave the editor/ })).toBeFocused();
  await command('go to the prompt');
  await expect(p.field('Message 1')).toBeFocused();
  await command('show the request');
  await expect(page.getByRole('tab', { name: 'Request' })).toBeFocused();
  await command('share a snapshot');
  await p.button('Create the link').press('Enter');
  await expect(p.dialog.locator(':focus')).toHaveAccessibleName(/^Copy/);
  await page.keyboard.press('Escape');
  await p.button('Present').press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(p.button('Present')).toBeFocused();
});
