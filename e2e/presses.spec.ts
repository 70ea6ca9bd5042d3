import { holdAfter, load, numbered, progress } from './support/cases.ts';
import { expect, type Playground, test } from './support/playground.ts';

async function hold({ page }: Playground) {
  await page.keyboard.down('Enter');
  await page.waitForTimeout(500);
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
}

const DOUBLED: Record<string, (app: Playground) => Promise<void>> = {
  'a double click': (app) => app.button('Run').dblclick({ delay: 40 }),
  async 'a doubled Ctrl+Enter'({ page }) {
    await Promise.all([page.keyboard.press('Control+Enter'), page.keyboard.press('Control+Enter')]);
  },
  async 'a held Enter'(app) {
    await app.button('Run').focus();
    await hold(app);
  },
};

for (const screen of ['Editor', 'Present'])
  for (const [name, press] of Object.entries(DOUBLED))
    test(`${name} does not stop a run in ${screen}, and Stop does`, async ({ vertex, google }) => {
      holdAfter(google, 0);
      await vertex.button(screen).click();
      await expect(vertex.page.getByRole('tab', { name: 'Fields' })).toBeVisible({ visible: screen === 'Editor' });
      await expect(vertex.button('Run')).toBeVisible();
      await press(vertex);
      await expect.poll(() => google.calls.length).toBe(1);
      await vertex.button('Stop').dblclick({ delay: 100 });
      expect(await google.calls[0]?.aborted).toBe(true);
      await expect(vertex.button('Run')).toBeVisible();
      expect(google.calls).toHaveLength(1);
    });

test('a double click neither stops a batch nor cancels its calls', async ({ vertex, google }) => {
  const release = holdAfter(google, 0);
  await load(vertex, numbered(40));
  await vertex.button('Run 40 cases').dblclick({ delay: 100 });
  await expect.poll(() => google.calls.length).toBeGreaterThan(0);
  await vertex.button('Stop').dblclick();
  await expect(vertex.button('Stop now')).toBeVisible();
  release();
  await vertex.button('Resume').dblclick({ delay: 100 });
  await expect(progress(vertex)).toContainText('All 40 done');
  expect(google.calls).toHaveLength(40);
});
