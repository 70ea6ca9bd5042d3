import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { object, string } from '../core/rules/testing.ts';
import { file, load, progress } from './support/cases.ts';
import { textPdf } from './support/pdf.ts';
import { expect, type Playground, test } from './support/playground.ts';
import { answerWith } from './support/replies.ts';

const schema = (description: string) =>
  object({
    supplier: string,
    total: { type: 'number', description },
    status: { enum: ['open', 'paid'] },
    summary: string,
    lines: { type: 'array', items: object({ sku: string }) },
  });
const ids = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
const invoice = (id: number) => ['Globex Ltd', `Lamp A-${20400 + id}`, 'Desk B-7731', `Total 1,${500 + id}.50`];
const truth = (id: number) => ({
  supplier: 'Globex Ltd',
  total: 1500.5 + id,
  status: 'open',
  summary: 'Some office furniture was bought.',
  lines: [{ sku: `A-${20400 + id}` }, { sku: 'B-7731' }],
});

function standIn(google, answer: (id: number, body: string) => object) {
  google.onCall = (call, response) => {
    const body = String(call.body);
    answerWith(JSON.stringify(answer(Number(/Case (\d+)/.exec(body)?.[1]), body)))(call, response);
  };
}

async function run(app: Playground, count: number) {
  await app.button(`Run ${count} cases`).click();
  await expect(progress(app)).toHaveText(`All ${count} done`);
}

async function review(app: Playground, count: number, labels = (_: number) => '') {
  await app.setSchema(schema('The total'));
  const rows = ids(count).map((id) => `${id},${invoice(id).join('; ').replace(',', '')},${labels(id)}`);
  await load(app, `id,text,Expected Total\n${rows.join('\n')}`, 'Case {{id}}: {{text}}');
  await run(app, count);
  await app.tab(/^Review/);
  await expect(app.region('Review queue')).toBeVisible();
}

const heading = (app: Playground) => app.region('Review queue').getByRole('heading', { name: /^Case|^End/ });
const reviewed = (app: Playground) => app.region('Review queue').getByRole('status').filter({ hasText: 'reviewed' });
const selected = (app: Playground) => app.page.locator('li[aria-current]');
async function press(app: Playground, ...keys: string[]) {
  for (const key of keys) await app.page.keyboard.press(key);
}

test('documents are labelled in the queue, and a changed description shows exactly its fixes and regressions', async ({
  vertex: app,
  page,
  google,
}) => {
  test.slow();
  standIn(google, (id, body) => {
    const isChanged = body.includes('with tax');
    const wrong = isChanged ? [17] : [3, 11, 20, 28, 36];
    const summary = isChanged ? 'A bill for things in an office.' : truth(id).summary;
    return { ...truth(id), summary, ...(wrong.includes(id) && { total: 9000 + id }) };
  });
  await app.setSchema(schema('The total'));
  await load(
    app,
    `id,file\n${ids(40)
      .map((id) => `${id},inv-${id}.pdf`)
      .join('\n')}`,
  );
  await app
    .field('Table or attachments')
    .setInputFiles(
      ids(40).map((id) => ({ name: `inv-${id}.pdf`, mimeType: 'application/pdf', buffer: textPdf([invoice(id)]) })),
    );
  await run(app, 40);
  await app.tab(/^Review/);
  for (const id of [3, 11, 20, 28, 36]) {
    await expect(heading(app)).toHaveText(`Case ${id} · inv-${id}.pdf`, { timeout: 30_000 });
    await expect(app.field('Possible problems')).toHaveText('Not in the document: total');
    await expect(app.region('Sources in the input')).toContainText(`Total 1,${500 + id}.50`);
    await press(app, 'e');
    await page.keyboard.type(`1,${500 + id}.50`);
    await press(app, 'Enter', 'a');
  }
  await press(app, ...Array(35).fill('a'));
  await expect(page.getByText('40 cases reviewed')).toBeVisible();

  await app.button('Editor').first().click();
  await app.setSchema(schema('The total, with tax'));
  await app.button('Rerun all cases').click();
  await expect(app.region('Did it help?')).toContainText('5 fixed, 1 broken', { timeout: 30_000 });
  await app.button('See what changed').click();
  const casesIn = (name: string) =>
    app
      .region(name)
      .getByRole('article')
      .evaluateAll((all) => all.map((each) => each.ariaLabel));
  await expect.poll(() => casesIn('Broken cases')).toEqual(['Case 17']);
  await app.tab('Fixed 5');
  await expect.poll(() => casesIn('Fixed cases')).toEqual(['Case 3', 'Case 11', 'Case 20', 'Case 28', 'Case 36']);
  expect(google.calls).toHaveLength(80);
});

test('a held key accepts one case, undo goes back, and labels follow their rows into a file and back', async ({
  vertex: app,
  page,
  google,
}) => {
  standIn(google, truth);
  await review(app, 4);
  for (const _ of ids(5)) await page.keyboard.down('a');
  await page.keyboard.up('a');
  await expect(reviewed(app)).toHaveText('1 reviewed');
  await press(app, 'u');
  await expect(reviewed(app)).toHaveText('0 reviewed');
  await expect(heading(app)).toHaveText('Case 1');

  await app.tab(/^Table/);
  await app.button('Remove case 1').click();
  await app.tab(/^Review/);
  await expect(page.getByText('This case is no longer in the table')).toBeVisible();
  await press(app, 'a', 'j', 'j', 'k', 'a');
  await app.tab(/^Table/);
  await expect(app.field('id of case 1')).toHaveValue('2');
  await expect(app.field('expected.total of case 1')).toHaveValue('1502.5');
  await app.field('expected.total of case 3').fill('7');
  const [download] = await Promise.all([page.waitForEvent('download'), app.button('Download').click()]);
  await app.button('Remove the table').click();
  await app
    .field('Table or attachments')
    .setInputFiles(file('back.csv', 'text/csv', await readFile(await download.path(), 'utf8')));
  await expect(page.getByText('Labels: 1 accepted by a person, 1 loaded or typed')).toBeVisible();
});

test('labels are shown and kept, and values are corrected by their type', async ({ vertex: app, page, google }) => {
  standIn(google, (id) => ({ ...truth(id), ...(id === 2 && { lines: [{ sku: 'Z-9090' }, { sku: 'B-7731' }] }) }));
  await review(app, 2, (id) => (id === 2 ? '$77.00' : ''));
  await expect(app.field('Possible problems').getByRole('listitem')).toHaveText([
    'Not in the document: lines[0].sku',
    'Differs from its label: total',
  ]);
  await expect(page.getByRole('list', { name: 'Values' })).toContainText('77labelanswered 1502.5');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await expect(selected(app)).toContainText('Z-9090');
  await press(app, 'x', 'n', 'ArrowDown', 'e');
  await page.keyboard.type('007');
  await press(app, 'Enter');
  await app.button('Status').click();
  await press(app, 'e', 'ArrowDown', 'Enter', 'ArrowUp', 'e');
  await page.keyboard.type('about 5');
  await press(app, 'Enter');
  await expect(selected(app).getByRole('alert')).toHaveText('That is not of type number.');
  await press(app, 'Escape');
  await page.reload();
  await app.tab(/^Review/);
  await expect(page.getByRole('list', { name: 'Values' })).toContainText('007corrected');
  await press(app, 'a');
  await app.tab(/^Table/);
  await expect(app.field('expected.total of case 2')).toHaveValue('$77.00');
  await expect(app.field('expected.status of case 2')).toHaveValue('paid');
  await expect(app.field('expected.lines of case 2')).toHaveValue('[{"sku":"B-7731"},{"sku":"007"}]');
  await expect(app.field('$reviewed of case 2')).toHaveValue('corrected');
});

test('simulated answers are accepted only after a warning', async ({ simulated: app, page }) => {
  await review(app, 2);
  await press(app, 'a');
  await expect(app.button('Accept')).toBeDisabled();
  await expect(reviewed(app)).toHaveText('0 reviewed');
  await page.getByRole('checkbox', { name: 'Accept them anyway' }).check();
  await press(app, 'a');
  await expect(reviewed(app)).toHaveText('1 reviewed');
});

test('a long system prompt does not push the document out of view', async ({ simulated: app, page }) => {
  await app.field('System').fill('Copy each value as it is printed. '.repeat(400));
  await load(app, 'id\nORDER-7731');
  await app.button('Run 1 case').click();
  await expect(progress(app)).toContainText('1 done');
  await app.tab('Review');
  await expect(page.getByRole('region', { name: 'Input document' }).getByText('ORDER-7731')).toBeInViewport();
});
