import { file, holdAfter, load, numbered, progress } from './support/cases.ts';
import { expect, Playground, test } from './support/playground.ts';
import { answerWith, CONTACT } from './support/replies.ts';

const pdf = (name: string) => file(name, 'application/pdf', `%PDF-1 ${name}`);

test('a table and files that come together are one edit, and an unreadable table changes nothing', async ({
  simulated: app,
  page,
}) => {
  await load(app, numbered(50));
  await expect(app.button('Run 50 cases')).toBeVisible();
  const picker = app.field('Table or attachments');
  await picker.setInputFiles([pdf('a.pdf'), file('notes.txt', 'text/plain', 'id\nAsk about the rest')]);
  await expect(page.getByText('Loaded 1 case in place of 50. Added 1 file.')).toBeVisible();
  await app.button('Undo').click();
  await expect(app.button('Run 50 cases')).toBeVisible();

  await picker.setInputFiles([pdf('b.pdf'), file('new.csv', 'text/csv', 'id,file\nJosé,b.pdf', 'latin1')]);
  await expect(page.getByText('is not UTF-8')).toBeVisible();
  await expect(app.button('Run 50 cases')).toBeVisible();

  await picker.setInputFiles([file('b.heic', 'image/heic', 'ÿ', 'latin1'), pdf('c.pdf')]);
  await expect(page.getByText('Added 1 file.')).toBeVisible();
  await expect(page.getByText(/1 file not added.*b\.heic/)).toBeVisible();
});

test('a lowered spending limit holds at once and after a reload, and no tab deletes a running batch', async ({
  vertex: app,
  vertexApp,
  google,
  page,
  context,
}) => {
  const release = holdAfter(google, 3);
  await load(app, numbered(100));
  await app.button('Run 100 cases').click();
  await expect(progress(app)).toHaveText('3 of 100 done');

  const other = await new Playground(await context.newPage()).open(`${vertexApp.url}/cases`);
  await other.tab('Results');
  await other.button('Delete this batch').click();
  await expect(other.page.getByText('This batch is already running')).toBeVisible();

  await app.field('Spending limit').fill('0.001');
  release();
  await expect(page.getByText('Paused at the spending limit')).toBeVisible();
  expect(google.calls).toHaveLength(12);
  await page.reload();
  await expect(progress(app)).toHaveText('12 of 100 done');
  await expect(app.field('Spending limit')).toHaveValue('0.001');
});

test('a batch stays with its draft, whatever the titles', async ({ simulated: app, page }) => {
  await app.newDraft();
  await load(app, 'id\nprivate\nother');
  await app.button('Run 2 cases').click();
  await expect(progress(app)).toHaveText('All 2 done');

  await app.newDraft();
  await expect(page.getByText('private')).toBeHidden();
  await app.tab('Results');
  await expect(page.getByText('No results yet')).toBeVisible();
  await app.button('Go back').click();
  await expect(progress(app)).toHaveText('All 2 done');

  await app.newDraft();
  await app.button('Present').click();
  await expect(app.region('Answer')).toBeVisible();
  await expect(app.button('Next run')).toBeHidden();
});

test('the slide of a batch marks a missed value', async ({ vertex: app, google }) => {
  google.onCall = answerWith(CONTACT);
  await load(app, 'id,expected.name\n1,Kim\n2,Sam');
  await app.button('Run 2 cases').click();
  await expect(progress(app)).toHaveText('All 2 done');
  await app.button('Present').click();
  await app.button('Show the details').click();
  await expect(app.region('Answer to case 1').getByRole('status')).toHaveText(
    'Valid, but with 1 value not as expected.',
  );
});

test('the slides show plain answers, and notice a changed system prompt', async ({ vertex: app, google, page }) => {
  google.onCall = answerWith('A plain answer');
  await app.field('JSON output').uncheck();
  await app.field('System').fill('Be {{id}}');
  await load(app, 'id\nkind\nbrief', 'Hello');
  await app.button('Run 2 cases').click();
  await expect(progress(app)).toHaveText('All 2 done');
  await app.button('Present').click();
  await app.button('Show the details').click();
  await expect(app.region('Answer to case 1')).toContainText('A plain answer');
  for (let slide = 0; slide < 3; slide++) await app.button('Next slide').click();
  await app.button('Run').click();
  await expect(app.region('Answer')).toContainText('A plain answer');
  await page.getByRole('main').getByRole('textbox').fill('formal');
  await expect(page.getByText('to an earlier input')).toBeVisible();
});

test('a batch that runs on under another draft says whose it is', async ({ vertex: app, google, page }) => {
  const release = holdAfter(google, 1);
  await app.newDraft();
  await load(app, numbered(3));
  await app.button('Run 3 cases').click();
  await expect(progress(app)).toHaveText('1 of 3 done');
  await app.newDraft();
  await expect(app.button('A batch is running')).toBeDisabled();
  await app.tab('Results');
  release();
  await expect(progress(app)).toHaveText('All 3 done');
  await expect(page.getByText('These results are from another draft')).toBeVisible();
});

test('an answer that looks corrupted is not shown as a plain pass', async ({ vertex: app, google, page }) => {
  google.onCall = answerWith(CONTACT.replace('Priya', 'Pr\ufffdya'));
  await load(app, numbered(1));
  await app.button('Run 1 case').click();
  await expect(page.getByTitle('Valid, but a value looks corrupted')).toBeVisible();
  await expect(page.getByText('A value looks corrupted in 1 valid answer.')).toBeVisible();
  await app.button('Present').click();
  await expect(app.region('Summary')).toContainText('a value looks corrupted');
  await app.button('Show the details').click();
  await expect(app.region('Answer to case 1')).toContainText('a value looks corrupted');
  for (let slide = 0; slide < 2; slide++) await app.button('Next slide').click();
  await app.button('Run').click();
  await expect(app.region('Answer')).toContainText('a value looks corrupted');
  await app.button('Back to the editor').click();
  await app.button('History').click();
  await expect(app.dialog.getByTitle('Restore this run').getByRole('img')).toHaveAccessibleName('Warning');
});
