import { writeFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { load, progress } from './support/cases.ts';
import { runFormwork } from './support/formwork.ts';
import { expect, type Playground, test } from './support/playground.ts';
import { answerWith } from './support/replies.ts';
import { handOver } from './support/share.ts';

const object = (properties: object) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const [string, number] = [{ type: 'string' }, { type: 'number' }];
const SCHEMA = object({
  supplier: string,
  lines: { type: 'array', items: object({ quantity: number, unit_price: number, amount: number }) },
  tax: number,
  total: number,
});
/** Planted: swapped digits in the total. */
const ANSWER = JSON.stringify({
  supplier: 'Baltic Tools',
  lines: [
    { quantity: 2, unit_price: 500, amount: 1000 },
    { quantity: 1, unit_price: 200, amount: 200 },
  ],
  tax: 48.5,
  total: 1284.5,
});

const ENDLESS = '$contains($pad("", 60, "a") & "!", /^(a+)+$/)';

const tone = (app: Playground) => app.verdict.getByRole('img').first();
const check = (app: Playground, number: number) => app.dialog.getByRole('group', { name: `Check ${number}` });

test.beforeEach(async ({ vertex, google }) => {
  google.onCall = answerWith(ANSWER);
  await vertex.newDraft();
  await vertex.setSchema(SCHEMA);
  await vertex.field('Message 1').fill('Extract this.');
});

test('ready-made checks find a wrong total in the shown answer, with no call', async ({ vertex, google, page }) => {
  await vertex.run();
  const calls = google.calls.length;
  await vertex.button('Add a check').click();
  await vertex.button('Quantity times unit price is amount').click();
  await expect(check(vertex, 1)).toContainText('Passes.');
  await vertex.button('Lines add up to total').click();
  await expect(check(vertex, 2)).toContainText('Fails. lines.amount 1,200.00 + tax 48.50 ≠ total 1,284.50');
  await vertex.field('Check type').selectOption('Not empty');
  await vertex.field('Field').selectOption('supplier');
  await vertex.button('Add this check').click();
  await expect(check(vertex, 3)).toContainText('Passes.');
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await page.keyboard.press('Escape');
  await expect(vertex.verdict.getByRole('heading')).toHaveText('Valid, but 1 check fails');
  await expect(tone(vertex)).toHaveAccessibleName('Error');
  await expect(vertex.result).not.toContainText('Earlier draft');

  await vertex.button('Edit checks (3)').click();
  await check(vertex, 2).getByRole('button', { name: 'Remove the check' }).click();
  await page.keyboard.press('Escape');
  await expect(vertex.verdict).toContainText('2 checks pass');
  await expect(tone(vertex)).toHaveAccessibleName('Success');
  expect(google.calls).toHaveLength(calls);
});

test('a check that cannot be judged says why, and is never green', async ({ vertex, page }) => {
  await vertex.run();
  await vertex.button('Add a check').click();
  await vertex.field('Check type').selectOption('Custom expression');
  await vertex.button('Add this check').click();
  for (const [expression, said] of [
    ['total >', 'Unexpected end of expression'],
    [ENDLESS, 'stopped after 1 second'],
    ['total', 'It gives a number'],
    ['$count(lines[amuont < 0]) = 0', 'Did you mean amount?'],
  ] as const) {
    await vertex.field('Expression').fill(expression);
    await expect(check(vertex, 1).getByRole('status')).toContainText(said);
  }
  await page.keyboard.press('Escape');
  await expect(vertex.verdict.getByRole('heading')).toHaveText('Valid, but 1 check could not be run');
  await expect(tone(vertex)).toHaveAccessibleName('Warning');
});

test('a case run from the editor is judged against its expected values', async ({ vertex, google }) => {
  const table = (total: string) => `id,expected.supplier,expected.total\n1,Baltic Tools,${total}\n2,Globex,5`;
  await load(vertex, table('1248.50'));
  await vertex.button('Editor').click();
  await vertex.run();
  const calls = google.calls.length;
  await expect(vertex.verdict.getByRole('heading')).toHaveText('Valid, but 1 value is not as expected');
  await expect(vertex.value.getByText(/^Expected/)).toHaveText(/Expected 1248\.5/);

  await load(vertex, table('1284.50'));
  await vertex.button('Editor').click();
  await expect(vertex.verdict).toContainText('2 fields are as expected');
  await expect(tone(vertex)).toHaveAccessibleName('Success');
  expect(google.calls).toHaveLength(calls);
});

test('a shared batch runs its checks under the deadline, offline and in the CLI too', async ({
  vertex,
  google,
  page,
  browser,
}) => {
  test.slow();
  await vertex.run();
  await vertex.button('Add a check').click();
  await vertex.button('Lines add up to total').click();
  await vertex.field('Check type').selectOption('Custom expression');
  await vertex.button('Add this check').click();
  await check(vertex, 2).getByLabel('Expression').fill(ENDLESS);
  await page.keyboard.press('Escape');
  await load(vertex, 'id\n1\n2');
  await vertex.button('Run 2 cases').click();
  await expect(progress(vertex)).toHaveText('All 2 done');
  await vertex.button('Share').click();
  await vertex.dialog.getByRole('checkbox', { name: /Results of the cases/ }).check();
  const { addresses, texts } = await handOver(vertex);
  const snapshot = test.info().outputPath('invoices.json');
  await writeFile(snapshot, String(texts[1]));
  const { code, stdout } = await runFormwork(['run', snapshot], { vertex: google });
  expect(code).toBe(1);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).correct),
  ).toEqual([false, false]);
  expect(stdout).toContain('stopped after 1 second');
  for (const address of addresses.slice(0, 2)) {
    const reader = await browser.newPage({ offline: address.startsWith('file:') });
    await reader.goto(address);
    await expect(reader.getByRole('main')).toContainText('0 of 2');
    await reader.getByRole('button', { name: 'Show the details' }).click();
    await expect(reader.getByRole('main')).toContainText('stopped after 1 second');
    await reader.close();
  }
});
