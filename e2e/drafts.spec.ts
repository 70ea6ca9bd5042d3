import { expect, Playground, test } from './support/playground.ts';

const UNFINISHED = '{ "type": "obj';

test('a draft that is not JSON survives a reload and a crash', async ({ simulated, simulatedApp, page, context }) => {
  await simulated.setSchema(UNFINISHED);
  await expect(simulated.problems).toContainText('1 error');
  await page.reload();
  await expect(simulated.problems).toContainText('1 error');
  expect(await simulated.schema()).toBe(UNFINISHED);

  await simulated.field('System').fill('Typed before the crash');
  // The list is read from the store, after the write.
  await simulated.button(/^Drafts: /).click();
  await expect(simulated.dialog).toContainText('Other drafts');
  const crashed = page.waitForEvent('crash');
  void (await context.newCDPSession(page)).send('Page.crash').catch(() => {});
  await crashed;
  const next = await new Playground(await context.newPage()).open(simulatedApp.url);
  await expect(next.field('System')).toHaveValue('Typed before the crash');
  expect(await next.schema()).toBe(UNFINISHED);
});

test('two tabs do not overwrite each other', async ({ simulated: first, simulatedApp, context }) => {
  await first.field('System').fill('Shared start');
  const second = await new Playground(await context.newPage()).open(simulatedApp.url);
  await expect(second.field('System')).toHaveValue('Shared start');
  const tabs = [
    [first, 'From the first tab'],
    [second, 'From the second tab'],
  ] as const;
  for (const [tab, text] of tabs) await tab.field('System').fill(text);
  for (const [tab, text] of tabs) {
    await tab.page.reload();
    await expect(tab.field('System')).toHaveValue(text);
  }
});

test('loading an example keeps the draft', async ({ simulated, page }) => {
  await simulated.field('System').fill('My own work');
  await simulated.example('Invoice');
  await expect(simulated.field('System')).toHaveValue('');
  await page.reload();
  await simulated.button('Drafts: Invoice').click();
  await simulated.button(/^Contact extraction/).click();
  await expect(simulated.field('System')).toHaveValue('My own work');
});

test('a second tab follows the draft until it is edited there, and then has a name of its own', async ({
  simulated: first,
  simulatedApp,
  context,
}) => {
  await first.field('System').fill('One');
  const second = await new Playground(await context.newPage()).open(simulatedApp.url);
  await expect(second.button('Drafts: Contact extraction')).toContainText('Copy');
  await first.field('System').fill('Two');
  await expect(second.field('System')).toHaveValue('Two');
  await second.page.goto('about:blank');
  await first.field('System').fill('Three');
  await second.open(simulatedApp.url);
  await expect(second.field('System')).toHaveValue('Three');

  await second.field('Message 1').fill('Mine');
  await expect(second.button('Drafts: Contact extraction (copy)')).toBeVisible();
  await first.field('System').fill('Four');
  await second.page.reload();
  await expect(second.field('System')).toHaveValue('Three');
  await expect(first.field('Message 1')).not.toHaveValue('Mine');
});

test('an unedited copy gives way to its original once the other tab has closed', async ({
  simulated: first,
  simulatedApp,
  context,
}) => {
  await first.field('System').fill('One');
  const second = await new Playground(await context.newPage()).open(simulatedApp.url);
  await first.page.close();
  await second.page.reload();
  await second.field('System').fill('Two');
  await second.button('Drafts: Contact extraction').click();
  await expect(second.dialog).toContainText('None yet');
});

test('a draft that another tab has open is not deleted', async ({ simulated: first, simulatedApp, context }) => {
  await first.field('System').fill('Open in the first tab');
  const second = await new Playground(await context.newPage()).open(simulatedApp.url);
  await second.button(/^Drafts: /).click();
  await second.button(/^Delete /).click();
  await expect(second.page.getByText('open in another tab')).toBeVisible();
  await expect(second.button(/^Delete /)).toBeVisible();
});

test('an attachment is deleted with the last thing that has it', async ({ simulated, page }) => {
  const stored = () =>
    page.evaluate(
      () =>
        new Promise((resolve) => {
          indexedDB.open('formwork').onsuccess = ({ target }) => {
            target.result.transaction('files').objectStore('files').count().onsuccess = (event) =>
              resolve(event.target.result);
          };
        }),
    );
  const pdf = (name: string) => ({ name, mimeType: 'application/pdf', buffer: Buffer.from(`%PDF-1.4 ${name}`) });
  const picker = page.locator('input[type=file][multiple]');
  await picker.setInputFiles([pdf('draft.pdf'), pdf('pinned.pdf')]);
  await expect(simulated.button('Remove pinned.pdf')).toBeVisible();
  await simulated.run();
  await simulated.button(/^Pin /).click();
  await picker.setInputFiles(pdf('unpinned.pdf'));
  await expect(simulated.button('Remove unpinned.pdf')).toBeVisible();
  await simulated.run();
  for (const name of ['pinned.pdf', 'unpinned.pdf']) await simulated.button(`Remove ${name}`).click();
  await expect.poll(stored).toBe(3);

  await page.reload();
  page.once('dialog', (dialog) => dialog.accept());
  await simulated.button('History').click();
  await simulated.button('Delete unpinned').click();
  await expect(simulated.button('Undo: Deleted 1 run.')).toBeVisible();
  expect(await stored()).toBe(3);
  await page.reload();
  await expect.poll(stored).toBe(2);
});
