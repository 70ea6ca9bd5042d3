import { load, numbered, progress } from './support/cases.ts';
import { expect, type Playground, test } from './support/playground.ts';

/** Types over a name and presses Escape, which must bring the name back and leave its box in view. */
async function expectCancels(app: Playground, label: string) {
  const name = await app.field(label).inputValue();
  await app.field(label).fill('mistake');
  await app.page.keyboard.press('Escape');
  await app.field(label).blur();
  await expect(app.field(label)).toHaveValue(name);
  await expect(app.field(label)).toBeVisible();
}

test('Escape cancels the renaming of a draft, and only then closes the menu', async ({ simulated, page }) => {
  await simulated.button(/^Drafts: /).click();
  await expectCancels(simulated, 'Name of this draft');
  await simulated.field('Name of this draft').fill('Kept');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await expect(simulated.dialog).toBeHidden();
  await expect(simulated.button('Drafts: Kept')).toBeVisible();
});

test('Escape cancels the renaming of a field, a tool and a run', async ({ simulated, page }) => {
  await simulated.run();
  await simulated.button('History').click();
  const rename = simulated.button(/^Rename /).first();
  const before = await rename.getAttribute('aria-label');
  await rename.click();
  await simulated.field('Name of the run').fill('mistake');
  await page.keyboard.press('Escape');
  await expect(simulated.field('Name of the run')).toBeHidden();
  await expect(rename).toHaveAttribute('aria-label', before ?? '');
  await page.keyboard.press('Escape');

  await simulated.tab('Fields');
  await expectCancels(simulated, 'Name of email');
  await simulated.example('Trip planner');
  await simulated.tool('get_weather');
  await expectCancels(simulated, 'Tool name');
});

test('Escape cancels the renaming of a column, a batch and a check', async ({ simulated, page }) => {
  await load(simulated, numbered(2));
  await expectCancels(simulated, 'Name of column 1');
  await simulated.button('Run 2 cases').click();
  await expect(progress(simulated)).toContainText('All 2 done');
  await simulated.button('Rename this batch').click();
  await simulated.field('Name of the batch').fill('mistake');
  await page.keyboard.press('Escape');
  await simulated.button('Rename this batch').click();
  await expect(simulated.field('Name of the batch')).toHaveValue('Batch 1');
  await page.keyboard.press('Escape');

  await simulated.button('Add a check').click();
  await simulated.button('Add this check').click();
  await expectCancels(simulated, 'Name');
});
