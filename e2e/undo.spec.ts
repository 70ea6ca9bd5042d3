import { object, string } from '../core/rules/testing.ts';
import { load, numbered } from './support/cases.ts';
import { expect, type Playground, test } from './support/playground.ts';

const undo = (app: Playground) => app.page.keyboard.press('ControlOrMeta+Z');

test('a double click deletes one draft, and several come back with their tables', async ({ simulated: app, page }) => {
  await load(app, numbered(3));
  await expect(app.button('Run 3 cases')).toBeVisible();
  await app.button('Editor').click();
  for (const title of ['Invoice', 'Weather tool']) {
    await app.example(title);
    await app.field('System').fill('Edited');
  }
  await app.button(/^Drafts: /).click();
  const bins = app.button(/^Delete /);
  await expect(bins).toHaveCount(2);
  await bins.first().click({ clickCount: 2, delay: 100 });
  await expect(bins).toHaveCount(1);
  await bins.click();
  await expect(bins).toHaveCount(0);
  await undo(app);
  await expect(bins).toHaveCount(1);
  await app.button('Undo: Deleted the draft “Invoice”.').click();
  await expect(bins).toHaveCount(2);
  await app.button(/^Contact extraction/).click();
  await app.button('Cases').click();
  await expect(app.button('Run 3 cases')).toBeVisible();

  await app.button('Remove case 1').dblclick();
  await expect(app.button('Run 2 cases')).toBeVisible();
  await app.button('Remove case 1').focus();
  for (let press = 0; press < 3; press++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await expect(app.button('Run 1 case')).toBeVisible();
});

test('removals are undone in turn after their notices have gone, and later edits stay', async ({
  simulated: app,
  page,
}) => {
  await app.button('Add a tool').click();
  await app.field('Tool name').fill('search');
  await app.button('Add a message').click();
  await app.field('Message 2').fill('Second');
  await app.button('Remove tool').click();
  await app.button('Remove message 2').click();
  await app.button('Dismiss').click();
  await app.field('Message 1').fill('Typed later');
  await page.keyboard.press('ControlOrMeta+K');
  await app.dialog.getByRole('option', { name: /Undo.*Removed message 2/ }).click();
  await expect(app.field('Message 2')).toHaveValue('Second');
  await app.button('Add a tool').focus();
  await undo(app);
  await expect(page.getByRole('tab', { name: 'Tools 1' })).toBeVisible();
  await expect(app.field('Message 1')).toHaveValue('Typed later');
});

test('an undo that would take newer work with it keeps both versions', async ({ simulated: app, page }) => {
  await load(app, numbered(3));
  await app.button('Remove the table').click();
  await app.button('Create a table').click();
  await page.keyboard.press('ControlOrMeta+K');
  await app.dialog.getByRole('option', { name: 'Undo' }).click();
  await expect(page.getByText('is in your drafts')).toBeVisible();
  await expect(app.button('Run 1 case')).toBeVisible();
  await app.button(/^Drafts: /).click();
  await app.button(/^Contact extraction \(earlier\)/).click();
  await expect(app.button('Run 3 cases')).toBeVisible();
});

test('a double click removes one field, and a type that drops fields says so', async ({ simulated: app, page }) => {
  const schema = object({ a: string, b: string, lines: { type: 'array', items: object({ x: string, y: string }) } });
  await app.setSchema(schema);
  await app.tab('Fields');
  await app.button('Remove a').dblclick();
  await expect(app.field('Name of a')).toBeHidden();
  await expect(app.field('Name of b')).toBeVisible();
  await app.field('Type of lines').selectOption('List: Text');
  await expect(page.getByText('which removed its 2 fields')).toBeVisible();
  await undo(app);
  await expect(app.field('Name of x')).toBeVisible();
  await undo(app);
  await app.tab(/^JSON$/);
  expect(JSON.parse(await app.schema())).toEqual(schema);
});

test('Ctrl+Z takes back Fix all in every schema, and redo brings it again', async ({ simulated: app, page }) => {
  const open = { type: 'object', properties: { a: string }, required: ['a'] };
  await app.setSchema(open);
  await app.button('Add a tool').click();
  await app.setSchema(open);
  await expect(app.problems).toContainText('2 errors');
  await app.button('Fix all').click();
  await app.button('Apply 2 fixes').click();
  await expect(app.problems).not.toContainText('error');
  await undo(app);
  await expect(app.problems).toContainText('2 errors');
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await expect(app.problems).not.toContainText('error');

  // This schema was not open when the fix came.
  await app.tab('Output');
  await app.schema();
  await undo(app);
  await expect(app.problems).toContainText('2 errors');
});

test('Delete selected leaves the runs that the search hides, and is undone', async ({ simulated: app, page }) => {
  for (const text of ['Alpha', 'Omega']) {
    await app.field('Message 1').fill(text);
    await app.run();
  }
  await app.button(/^Pin /).click();
  await app.button('History').click();
  const rows = app.dialog.getByTitle('Restore this run');
  await expect(rows).toHaveCount(2);
  for (const box of await app.field('Select Contact extraction').all()) await box.check();
  await app.field('Search the history').fill('alpha');
  page.once('dialog', (question) => question.accept());
  await app.button('Delete selected').click();
  await app.field('Search the history').clear();
  await expect(rows).toHaveText([/Omega/]);
  await app.button('Undo: Deleted 1 run.').click();
  await expect(rows).toHaveText([/Omega/, /Alpha/]);
});
