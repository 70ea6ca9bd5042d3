import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { object, string } from '../core/rules/testing.ts';
import { progress } from './support/cases.ts';
import { Project } from './support/folder.ts';
import { startFormwork } from './support/formwork.ts';
import { textPdf } from './support/pdf.ts';
import { test as base, expect, Playground } from './support/playground.ts';
import { answerWith } from './support/replies.ts';

const FILE = 'invoices.formwork.yaml';
const DRAFT = `# Reviewed by the billing team.
formwork: 1
title: Invoices
schema: invoice.json   # shared with the importer
system: You read invoices.
messages:
  - role: user
    content: "Extract: {{text}}"
cases: invoices.csv
`;
const SCHEMA = `${JSON.stringify(object({ supplier: { ...string, description: 'Who sent it' } }), null, 2)}\n`;
const FILES = {
  [FILE]: DRAFT,
  'invoice.json': SCHEMA,
  'invoices.csv': 'id,text\r\n1,From Globex Ltd\r\n',
  'orders/models.py': 'from pydantic import BaseModel\n\nclass Order(BaseModel):\n    number: str\n',
  'orders/orders.formwork.yaml':
    'formwork: 1\ntitle: Orders\nschema: models.py#Order\nmessages:\n  - role: user\n    content: An order\n    files: [order.pdf]\n',
  'orders/order.pdf': textPdf([['Order 17']]),
};

const test = base.extend<{ project: Project; server: Awaited<ReturnType<typeof startFormwork>>; app: Playground }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  project: async ({}, use) => {
    const project = new Project(FILES);
    await use(project);
    project.remove();
  },
  server: async ({ project, google, context }, use) => {
    const server = await startFormwork({ args: ['serve', project.root], vertex: google });
    await use(server);
    await Promise.all(context.pages().map((page) => page.close()));
    await server.stop();
  },
  app: async ({ page, server }, use) => use(await new Playground(page).open(server.url)),
});

const bar = (app: Playground) => app.region('Draft file');
const system = (app: Playground) => app.page.getByRole('textbox', { name: /^System/ });
const saved = (app: Playground) => expect(bar(app).getByText('Saved', { exact: true })).toBeVisible();

async function openFromMenu(app: Playground, name: RegExp) {
  await app.button(/^Drafts: /).click();
  await app.dialog.getByRole('button', { name }).first().click();
}

test('an edit in the page changes one line, and an edit on disk shows in the page', async ({ app, project }) => {
  await expect(bar(app)).toContainText(FILE);
  await system(app).fill('You read bills.');
  await app.setSchema(SCHEMA.replace('Who sent it', 'The seller'));
  await saved(app);
  expect(project.read(FILE)).toBe(DRAFT.replace('read invoices', 'read bills'));
  expect(project.read('invoice.json')).toBe(SCHEMA.replace('Who sent it', 'The seller'));

  await app.setSchema('{ "type": ');
  await saved(app);
  expect(project.read('invoice.json')).toBe('{ "type": ');

  project.write('invoice.json', SCHEMA);
  await expect(app.editor).toContainText('Who sent it');
  project.write(FILE, DRAFT);
  await expect(system(app)).toHaveValue('You read invoices.');
  await saved(app);
  expect(project.read(FILE)).toBe(DRAFT);
});

test('a schema from source code is read-only and follows its file', async ({ app, project, page, google }) => {
  await openFromMenu(app, /orders\/orders/);
  await expect(page.getByText('Read-only. Loaded from orders/models.py#Order')).toBeVisible();
  const before = await app.schema();
  await app.setSchema('{}');
  expect(await app.schema()).toBe(before);
  await expect(app.button(/^Fix/)).toHaveCount(0);

  await system(app).fill('Be brief.');
  project.replace('orders/models.py', 'number', 'reference');
  await expect(app.editor).toContainText('reference');
  await saved(app);
  await app.tab('Fields');
  await expect(page.locator('[data-fields] input').first()).toBeDisabled();
  expect(project.read('orders/orders.formwork.yaml')).toContain('schema: models.py#Order');

  google.onCall = answerWith('{"reference":"17"}');
  await app.run();
  expect(String(google.calls.at(-1)?.body)).toContain(Buffer.from(FILES['orders/order.pdf']).toString('base64'));
});

for (const [choice, kept, other, otherText] of [
  ['Keep my version', 'Mine.', /from disk/, 'Theirs.'],
  ['Use the version on disk', 'Theirs.', /my edits/, 'Mine.'],
] as const) {
  test(`when both sides changed, "${choice}" loses neither`, async ({ app, page, project, watch }) => {
    watch.allowFailedLoads();
    await saved(app);
    await page.route('**/api/folders/**', (route) => route.abort());
    await system(app).fill('Mine.');
    await expect(bar(app)).toContainText('Not saved');
    project.replace(FILE, 'You read invoices.', 'Theirs.');
    await page.unrouteAll();

    await app.button('Compare').click();
    await expect(app.dialog).toContainText(/-Theirs\.\+Mine\./);
    expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
    expect(project.read(FILE)).toContain('Theirs.');
    await app.dialog.getByRole('button', { name: choice }).click();
    await saved(app);
    await expect(system(app)).toHaveValue(kept);
    expect(project.read(FILE)).toBe(DRAFT.replace('You read invoices.', kept));
    await openFromMenu(app, other);
    await expect(system(app)).toHaveValue(otherText);
  });
}

test('edits made while the server is stopped are saved on the next visit', async ({
  app,
  page,
  context,
  project,
  server,
  watch,
}) => {
  watch.allowFailedLoads();
  await expect(page.getByTestId('plain-schema')).toBeHidden();
  await saved(app);
  await server.stop();
  await system(app).fill('Typed meanwhile.');
  await expect(bar(app)).toContainText('Your edits are kept in this browser');
  await page.close();

  const again = await startFormwork({ args: ['serve', project.root, '--port', new URL(server.url).port] });
  try {
    const next = await new Playground(await context.newPage()).open(again.url);
    await expect(system(next)).toHaveValue('Typed meanwhile.');
    await saved(next);
    expect(project.read(FILE)).toContain('system: Typed meanwhile.');
  } finally {
    await again.stop();
  }
});

test('a draft file that does not parse shows its line, and is not overwritten', async ({ app, page, project }) => {
  const broken = DRAFT.replace('title:', 'titel:');
  await saved(app);
  project.write(FILE, broken);
  await expect(bar(app)).toContainText(`${FILE}, line 3`);
  await system(app).fill('Mine.');
  await expect(bar(app)).toContainText('Not saved');
  page.on('dialog', (dialog) => dialog.accept());
  await page.reload();
  await expect(bar(app)).toContainText(`${FILE}, line 3`);
  expect(project.read(FILE)).toBe(broken);

  project.write(FILE, DRAFT);
  await saved(app);
  expect(project.read(FILE)).toBe(DRAFT.replace('You read invoices.', 'Mine.'));
});

test('two tabs follow each other', async ({ app, context, server }) => {
  const second = await new Playground(await context.newPage()).open(server.url);
  await system(app).fill('From the first.');
  await expect(system(second)).toHaveValue('From the first.');
  await second.field('Message 1').fill('From the second: {{text}}');
  await expect(app.field('Message 1')).toHaveValue('From the second: {{text}}');
  await expect(system(app)).toHaveValue('From the first.');
});

test('reviewed labels are written to the table', async ({ app, page, project, google }) => {
  google.onCall = answerWith('{"supplier":"Globex Ltd"}');
  await app.button('Cases').click();
  await app.button(/^Run 1 case/).click();
  await expect(progress(app)).toContainText('done');
  await app.tab(/^Review/);
  await expect(app.region('Review queue')).toContainText('Globex Ltd');
  await page.keyboard.press('a');
  await expect
    .poll(() => project.read('invoices.csv'))
    .toBe('id,text,expected.supplier,$reviewed\r\n1,From Globex Ltd,Globex Ltd,accepted\r\n');
  expect(project.read(FILE)).toBe(DRAFT);
});

test('a new draft becomes a file when it is edited, with its attachment', async ({ app, page, project }) => {
  const before = project.list();
  await app.newDraft();
  await expect(bar(app)).toContainText('Saved as a file once you edit it');
  expect(project.list()).toEqual(before);

  const buffer = textPdf([['A receipt']]);
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles({ name: 'receipt.pdf', mimeType: 'application/pdf', buffer });
  await saved(app);
  expect(readFileSync(project.path('untitled.files/receipt.pdf'))).toEqual(buffer);
  expect(project.read('untitled.formwork.yaml')).toContain('untitled.files/receipt.pdf');
  await page.reload();
  await expect(bar(app)).toContainText('untitled.formwork.yaml');
  await expect(page.getByText('receipt.pdf').first()).toBeVisible();
});

test('a draft file can be renamed, and deleted with a copy kept', async ({ app, project, page }) => {
  await app.button(/^Drafts: /).click();
  await page.getByLabel(/^File name/).fill('bills');
  await page.keyboard.press('Enter');
  await expect(bar(app)).toContainText('bills.formwork.yaml');
  await expect(page.getByLabel(/^File name/)).toBeFocused();
  await page.keyboard.press('Escape');
  await system(app).fill('You read bills.');
  await saved(app);
  expect(project.read('bills.formwork.yaml')).toBe(DRAFT.replace('read invoices', 'read bills'));

  page.on('dialog', (dialog) => dialog.accept());
  await app.button(/^Drafts: /).click();
  await app.button('Delete this draft file').click();
  await expect(bar(app)).toContainText('orders.formwork.yaml');
  expect(project.list().filter((path) => !path.startsWith('orders'))).toEqual(['invoice.json', 'invoices.csv']);
  await openFromMenu(app, /^Invoices \(deleted file\)/);
  await expect(system(app)).toHaveValue('You read bills.');
});
