import { readFile } from 'node:fs/promises';
import { file, progress } from './support/cases.ts';
import { expect, Playground, test } from './support/playground.ts';
import { seedReleasedStorage } from './support/storage.ts';

/** All that the released sample holds, with its Invoice draft open. */
async function expectSample(app: Playground) {
  await expect(app.field('System')).toHaveValue('You read supplier invoices.');
  await expect(app.button('Remove terms.pdf')).toBeVisible();
  await app.button('Cases').click();
  await expect(app.button('Run 3 cases')).toBeVisible();
  await app.tab('Results');
  await app.field('Batch').selectOption({ index: (await app.field('Batch').getByRole('option').count()) - 1 });
  await expect(progress(app)).toHaveText('All 3 done');
  await app.button('Editor').click();
  // A run reads the attachment's content.
  await app.run();
  expect(await app.preview()).toContain('Paid in Zürich');
  await app.button('History').click();
  await expect(app.dialog.getByTitle('Restore this run')).toHaveCount(3);
  await expect(app.dialog.getByRole('button', { pressed: true })).toHaveCount(1);
  await app.dialog.getByTitle('Restore this run').last().click();
  await expect(app.region('Call to get_weather')).toBeVisible();
  await expect(app.field('System')).toHaveValue('Answer briefly.');
}

async function backupOf(app: Playground) {
  await app.button(/^Drafts: /).click();
  const [download] = await Promise.all([app.page.waitForEvent('download'), app.button('Save a backup').click()]);
  return readFile(await download.path(), 'utf8');
}

const loadBackup = (app: Playground, text: string) =>
  app.field('Backup file').setInputFiles(file('work.jsonl', 'application/jsonl', text));

test('what the first release stored opens whole', async ({ page, simulatedApp }) => {
  await seedReleasedStorage(page, simulatedApp.url);
  const app = await new Playground(page).open(simulatedApp.url);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(app.verdict).toHaveAttribute('data-kind', 'ok');
  await expectSample(app);
});

test('a backup carries everything to another address, and a damaged one nothing', async ({
  page,
  simulatedApp,
  vertexApp,
}) => {
  await seedReleasedStorage(page, vertexApp.url);
  const app = await new Playground(page).open(vertexApp.url);
  const backup = await backupOf(app);
  const lines = backup.split('\n');

  await app.open(simulatedApp.url);
  await app.button(/^Drafts: /).click();
  for (const [text, reason] of [
    ['{"type": "object"}', 'is not a Formwork backup'],
    [lines.slice(0, 3).join('\n'), 'its end is missing'],
    [backup.replace('supplier invoices', 'supplier invoicez'), 'its content has changed'],
    [`${lines[0]}\n${lines[1].slice(0, 50)}`, 'is damaged at line 2'],
    [lines.toSpliced(2, 1).join('\n'), 'its content has changed'],
    [backup.replace(':1}', ':2}'), 'a newer Formwork'],
  ]) {
    await loadBackup(app, text);
    await expect(page.getByText(reason)).toBeVisible();
  }
  await expect(app.dialog).toContainText('None yet');

  await loadBackup(app, `\uFEFF${lines.join('\r\n')}`);
  await expect(page.getByText('Added 2 drafts, 2 runs, 1 batch, 3 case results and 1 file.')).toBeVisible();
  await app.button(/^Invoice/).click();
  await expectSample(app);
});

test('a backup overwrites no newer work, and adds nothing twice', async ({ simulated: app, page }) => {
  await app.field('System').fill('Older');
  const backup = await backupOf(app);
  await loadBackup(app, backup);
  await expect(page.getByText('already here')).toBeVisible();
  await app.field('System').fill('Newer');
  await app.button(/^Drafts: /).click();
  await loadBackup(app, backup);
  await expect(page.getByText('Added 1 draft.')).toBeVisible();
  await loadBackup(app, backup);
  await expect(page.getByText('already here')).toBeVisible();
  await page.reload();
  await expect(app.field('System')).toHaveValue('Newer');
  await app.button(/^Drafts: /).click();
  await app.button(/^Contact extraction \(from backup\)/).click();
  await expect(app.field('System')).toHaveValue('Older');
});

test('the first edit asks for persistent storage, and the menu names both addresses', async ({
  simulated: app,
  simulatedApp,
  page,
}) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => Boolean(Object.assign(document.body.dataset, { asked: 'yes' }));
  });
  await app.field('System').fill('Work');
  await expect(page.locator('body')).toHaveAttribute('data-asked', 'yes');
  await app.button(/^Drafts: /).click();
  const { host, port } = new URL(simulatedApp.url);
  await expect(app.region('Where work is kept')).toContainText(host);
  await expect(app.dialog.getByRole('link')).toHaveAttribute('href', `http://localhost:${port}/`);
});

test('an empty storage at localhost leads to the work at 127.0.0.1', async ({ browser, simulatedApp }) => {
  const page = await browser.newPage();
  const app = await new Playground(page).open(simulatedApp.url);
  await app.field('System').fill('Work');
  await app.open(simulatedApp.url.replace('127.0.0.1', 'localhost'));
  await app.button('Go there').click();
  await expect(app.field('System')).toHaveValue('Work');
  await page.close();
});
