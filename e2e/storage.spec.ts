import type { Page } from '@playwright/test';
import { load, numbered } from './support/cases.ts';
import { expect, Playground, test } from './support/playground.ts';

const stored = (page: Page, name: string): Promise<string> =>
  page.evaluate(
    (store) =>
      new Promise((resolve) => {
        const opening = indexedDB.open('formwork');
        opening.onsuccess = () => {
          const reading = opening.result.transaction(store).objectStore(store).getAll();
          reading.onsuccess = () => resolve(JSON.stringify(reading.result));
          opening.result.close();
        };
      }),
    name,
  );

test('a draft opens as it was last saved, however old the menu that lists it', async ({
  simulated: first,
  simulatedApp,
  context,
}) => {
  await first.field('Message 1').fill('Early');
  await expect.poll(() => stored(first.page, 'drafts')).toContain('Early');
  const second = await new Playground(await context.newPage()).open(simulatedApp.url);
  await second.button(/^Drafts: /).click();
  const listed = second.dialog.getByRole('button', { name: /^Contact extraction/ });
  await expect(listed).toBeVisible();
  await first.field('Message 1').fill('Later work');
  await expect.poll(() => stored(second.page, 'drafts')).toContain('Later work');
  await first.page.close();
  await listed.click();
  await expect(second.field('Message 1')).toHaveValue('Later work');
});

test('a removed table and a deleted draft leave nothing behind', async ({
  simulated: app,
  simulatedApp,
  page,
  context,
}) => {
  await load(app, numbered(3), 'Private {{id}}');
  await expect.poll(() => stored(page, 'tables')).not.toBe('[]');
  await app.button('Remove the table').click();
  await expect.poll(() => stored(page, 'tables')).toBe('[]');

  const second = await new Playground(await context.newPage()).open(simulatedApp.url);
  await expect.poll(() => stored(page, 'drafts')).toMatch(/Private.*Private/);
  await second.newDraft();
  await app.newDraft();
  await app.button(/^Drafts: /).click();
  await app.button('Delete Contact extraction').click();
  await expect.poll(() => stored(page, 'drafts')).not.toContain('Private');
});

test('an open tab lets a later release upgrade the storage, and says to reload', async ({ simulated: app, page }) => {
  await page.evaluate(
    () => new Promise((resolve) => indexedDB.open('formwork', 2).addEventListener('success', () => resolve(true))),
  );
  await app.field('Message 1').fill('Typed afterwards');
  await app.button(/^Drafts: /).click();
  await expect(app.dialog).toContainText('A newer Formwork');
});

test('with site data blocked, the page runs and gives a link with its key', async ({ page, simulatedApp }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
    for (const name of ['sessionStorage', 'localStorage']) Object.defineProperty(window, name, { get: refuse });
    indexedDB.open = refuse;
  });
  const app = await new Playground(page).open(simulatedApp.url);
  await expect(app.button(/^Drafts: /)).toContainText('Not saved');
  await app.run();
  await app.button('Share').click();
  await app.button('Create the link').click();
  await expect(app.region('A short link')).toContainText('anyone with the key');
});

test('the presentation keeps the chosen theme through a reload', async ({ simulated: app, page }) => {
  await app.button('Formwork menu').click();
  await app.button('Dark theme').click();
  await app.button('Present').click();
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});
