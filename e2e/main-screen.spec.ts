import AxeBuilder from '@axe-core/playwright';
import { expect, type Playground, test } from './support/playground.ts';

const VERBS = ['cancel', 'refund', 'find', 'track', 'update_shipping_address_of'];
const NOUNS = ['order', 'parcel', 'subscription', 'invoice', 'customer_account'];
const NAMES = NOUNS.flatMap((noun) => VERBS.map((verb) => `${verb}_${noun}`));

async function importTools(app: Playground, names: string[]) {
  const properties = { id: { type: 'string' }, note: { type: 'string' } };
  const input_schema = { type: 'object', properties, required: ['id'], additionalProperties: false };
  const tools = names.map((name) => ({ name, description: `Use it to ${name}.`, strict: true, input_schema }));
  await app.button('Import').click();
  await app
    .field('Text to import')
    .fill(JSON.stringify({ max_tokens: 4000, messages: [{ role: 'user', content: 'Hello' }], tools }));
  await app.button(/new draft/).click();
  return app.page.getByRole('list', { name: 'Tools' });
}

for (const [width, height] of [
  [1280, 720],
  [390, 844],
]) {
  test.describe(`${width} px`, () => {
    test.use({ viewport: { width, height } });

    test('the header fits, and its switch shows the mode', async ({ vertex: app, page }) => {
      const buttons = await page.getByRole('banner').getByRole('button').all();
      for (const button of buttons.slice(1)) await expect(button).toBeInViewport({ ratio: 1 });
      const pressed = page.getByRole('navigation', { name: 'Mode' }).getByRole('button', { pressed: true });
      await expect(pressed).toHaveText('Editor');
      await app.button('Cases').click();
      await expect(pressed).toHaveText('Cases');
      await page.goBack();
      await expect(pressed).toHaveText('Editor');
    });

    for (const count of [1, 12, 25])
      test(`${count} tools have whole names, and leave the schema in sight`, async ({ simulated: app, page }) => {
        const list = await importTools(app, NAMES.slice(0, count));
        await expect(list.getByRole('button')).toHaveText(NAMES.slice(0, count));
        await expect(list.getByRole('switch', { checked: true })).toHaveCount(count);
        const clipped = await list
          .locator('*')
          .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length);
        expect(clipped).toBe(0);
        await expect(page.locator('.monaco-editor').first()).toBeVisible();
        expect((await page.locator('.monaco-editor').first().boundingBox())?.height).toBeGreaterThan(120);
        const { violations } = await new AxeBuilder({ page }).exclude('.monaco-editor').analyze();
        expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
      });
  });
}

test('the keyboard picks a tool and switches Strict off for it alone', async ({ simulated: app, page }) => {
  const list = await importTools(app, NAMES.slice(0, 12));
  await expect(app.problems).toHaveText('No problems');
  await list.getByRole('button').first().focus();
  for (const key of ['ArrowRight', 'Tab', 'Space', 'Tab']) await page.keyboard.press(key);
  await expect(app.field('Tool name')).toBeFocused();
  await expect(app.field('Tool name')).toHaveValue(NAMES[1]);
  await expect(app.button(/^Strict tools/)).toContainText('11/20');
  const { tools } = JSON.parse(await app.preview());
  expect(tools.filter(({ strict }) => !strict).map(({ name }) => name)).toEqual([NAMES[1]]);
  await app.button('Remove tool').click();
  await expect(app.field('Tool name')).toHaveValue(NAMES[2]);
});

test('no problems take one line, and the offer of Fit stays above many errors', async ({ simulated: app }) => {
  await expect(app.problems).toHaveText('No problems');
  expect((await app.problems.boundingBox())?.height).toBeLessThan(40);
  const fields = Array.from({ length: 200 }, (_, at) => [`field_${at}`, { type: 'integer', minimum: 1 }]);
  const properties = Object.fromEntries(fields);
  await app.setSchema({ type: 'object', properties, required: Object.keys(properties), additionalProperties: false });
  await expect(app.button('Show more')).toBeAttached();
  await expect(app.problems.getByRole('button', { name: /^Fit under/ })).toBeInViewport();
});

test('an outcome from the palette shows beside Run until it is cleared or used', async ({ simulated: app, page }) => {
  const chosen = page.getByText('Next run simulates: Quota exceeded');
  async function choose() {
    await page.keyboard.press('ControlOrMeta+K');
    await app.dialog.getByRole('combobox').fill('simulate: quota');
    await page.keyboard.press('Enter');
    await expect(chosen).toBeVisible();
  }
  await choose();
  await app.button('Clear the simulated outcome').click();
  await expect(chosen).toBeHidden();
  await app.run('ok');
  await app.simulate('refusal');
  await app.run('refusal');
  await expect(page.getByText('Next run simulates')).toBeHidden();
});

test('Adapt says what it does, before and after it is turned on', async ({ simulated: app, page }) => {
  await app.button('About Adapt').click();
  await expect(app.dialog).toContainText('that the API accepts');
  await page.keyboard.press('Escape');
  await app.field('Adapt').check();
  await expect(app.region('Schema')).toContainText('converts answers back');
});
