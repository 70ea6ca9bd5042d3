import { expect, test } from './support/playground.ts';
import { answerWith, CONTACT } from './support/replies.ts';

test('runs are kept, named, pinned, searched, compared and restored', async ({ vertex, google, page }) => {
  for (const name of ['Priya', 'Marek']) {
    google.onCall = answerWith(CONTACT.replace('Priya', name));
    await vertex.field('Message 1').fill(`From ${name}`);
    await vertex.run();
  }
  await vertex.button('History').click();
  const rows = vertex.dialog.getByTitle('Restore this run');
  await expect(rows).toHaveCount(2);
  await vertex
    .button(/^Rename /)
    .last()
    .click();
  await vertex.field('Name of the run').fill('Baseline');
  await vertex.dialog.getByRole('button', { name: /^Pin / }).last().click();
  await expect(vertex.dialog.getByRole('button', { pressed: true })).toHaveCount(1);

  await page.reload();
  await vertex.field('System').fill('Work in hand');
  await vertex.button('History').click();
  await vertex.field('Search the history').fill('marek');
  await expect(rows).toHaveText([/From Marek/]);
  await vertex.field('Search the history').clear();
  await vertex.field('Select Baseline').check();
  await vertex.field('Select Contact extraction').check();
  await vertex.button('Compare').click();
  await expect(vertex.dialog).toContainText(/From Priya.*From Marek/s);
  await expect(vertex.dialog).toContainText('The same in both: settings, schema.');

  await vertex.button('Back to the history').click();
  await vertex.dialog.getByRole('checkbox', { name: 'Pinned' }).check();
  await rows.click();
  await expect(vertex.field('Message 1')).toHaveValue('From Priya');
  await expect(vertex.value).toContainText('Priya');
  await vertex.button('Go back').click();
  await expect(vertex.field('System')).toHaveValue('Work in hand');
  expect(google.calls).toHaveLength(2);
});

test('full storage is reported, and the answer is still shown', async ({ simulated, page }) => {
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await simulated.run();
  await expect(page.getByText('This run is not in the history. The browser’s storage is full.')).toBeVisible();
  await expect(simulated.value).toContainText('email');
});
