import { expect, test } from './support/playground.ts';

const FAULTY = `{
    "type": "object",
    "properties": {
        "age":  { "type": "integer", "minimum": 18 },
        "nick": { "type": ["string", "null"] }
    },
    "required": ["age"]
}`;

test('a finding has a squiggle, a row that jumps to it, evidence, and a fix in both places', async ({
  simulated,
  page,
}) => {
  await simulated.setSchema(FAULTY);
  await expect(simulated.problems).toContainText('2 errors');
  await expect(page.locator('.squiggly-error')).toHaveCount(2);
  const row = simulated.problems.getByRole('listitem').filter({ hasText: 'minimum' });
  await row.getByRole('button', { name: 'Evidence' }).click();
  await expect(row).toContainText('The API says');

  await row.getByRole('button', { name: /line 4/ }).click();
  await page.locator('.lightBulbWidget, .glyph-margin-widgets [class*=lightbulb]').first().click();
  await expect(page.locator('.action-widget').first()).toContainText(
    'Move minimum into the description (changes the meaning)',
  );
  await page.keyboard.press('Enter');
  await expect(simulated.problems).toContainText('1 error');

  await simulated.button(/^Fix: Set additionalProperties/).click();
  await expect(simulated.problems).toContainText('No problems');
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
  expect(JSON.parse(await simulated.schema()).properties.age).toEqual({
    type: 'integer',
    description: expect.stringContaining('18'),
  });
});

test('Fix all shows a diff first, keeps the formatting, and is one undo step', async ({ simulated, page }) => {
  await simulated.setSchema(FAULTY);
  await simulated.button('Fix all').click();
  await expect(simulated.dialog).toContainText('Loosens or reshapes');
  await expect(simulated.dialog).toContainText('"additionalProperties": false');
  await simulated.field('Include fixes that change the meaning').uncheck();
  await expect(simulated.dialog).toContainText('Needs a manual fix');
  await simulated.field('Include fixes that change the meaning').check();
  await simulated.button('Apply 2 fixes').click();
  await expect(simulated.problems).toContainText('No problems');
  await expect(simulated.editor).toContainText(/"age":\s\s\{/);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(simulated.problems).toContainText('2 errors');
  expect(await simulated.schema()).toBe(FAULTY);
});

test('completion and hover know the subset', async ({ simulated, page }) => {
  await simulated.setSchema('{ "type": "integer", "minimum": 1 }');
  // Monaco closes a hover when the findings arrive, and opens one only as the pointer moves.
  await expect(async () => {
    await page.mouse.move(0, 0);
    await simulated.editor.getByText('"minimum"').hover();
    await expect(page.locator('.monaco-hover:visible')).toContainText(/reject/i, { timeout: 3000 });
  }).toPass();

  await simulated.setSchema('{ "type": "string", ');
  await page.keyboard.press('Control+Space');
  const suggestions = page.locator('.suggest-widget');
  await expect(suggestions).toContainText('"format"');
  await expect(suggestions).not.toContainText('minLength');
  await suggestions.getByText('"format"').click();
  expect(await simulated.schema()).toBe('{ "type": "string", "format": ""');
});

test('the meters sum over the request and list what they count', async ({ simulated }) => {
  await simulated.example('Trip planner');
  await expect(simulated.button('Optional 1/24')).toBeVisible();
  await simulated.setSchema(FAULTY);
  for (const meter of ['Unions 1/16', 'Strict tools 2/20', /^Complexity est\./])
    await expect(simulated.button(meter)).toBeVisible();
  await simulated.button('Optional 2/24').click();
  await expect(simulated.dialog.getByRole('listitem')).toHaveText([/nick/, /unit/]);
  await simulated.dialog.getByRole('button', { name: /unit/ }).click();
  await expect(simulated.field('Tool name')).toHaveValue('get_weather');
});

test('findings about the request follow the model, and lead to their control', async ({ simulated }) => {
  await simulated.choose('Model', 'claude-sonnet-4-6');
  await simulated.setting('temperature', '0.5');
  await expect(simulated.problems).toContainText('No problems');
  await simulated.choose('Model', 'claude-opus-4-7');
  await simulated.button(/^Error .*temperature/).click();
  await expect(simulated.field('temperature')).toBeFocused();
  await simulated.button(/^Fix: /).click();
  await expect(simulated.problems).toContainText('No problems');

  await simulated.button('Add a tool').click();
  await simulated.field('Tool name').fill('two words');
  await simulated.tab('Output schema');
  await simulated.button(/^Error /).click();
  await expect(simulated.field('Tool name')).toBeFocused();
});

test('a worker that hangs or crashes is never shown as "No problems"', async ({ simulated, page, watch }) => {
  watch.allowConsoleError(/Staged crash/);
  await expect(simulated.problems).toContainText('No problems');
  const worker = page.workers().find((each) => /\/core\.worker-/.test(each.url()));
  await worker?.evaluate('self.postMessage = () => {}; 0');
  await simulated.field('System').fill('An edit');
  await expect(simulated.problems).toContainText('Checking…');
  await worker?.evaluate('setTimeout(() => { throw new Error("Staged crash"); })');
  await expect(simulated.problems).toContainText('Not checked');
  await expect(simulated.problems).not.toContainText('No problems');
  await simulated.button('Check again').click();
  await expect(simulated.problems).toContainText('No problems');
});
