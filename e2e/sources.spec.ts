import AxeBuilder from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { load } from './support/cases.ts';
import { damagedPdf, scannedPdf, textPdf } from './support/pdf.ts';
import { expect, type Playground, test } from './support/playground.ts';
import { answerWith } from './support/replies.ts';

const object = (properties: object) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const [string, number] = [{ type: 'string' }, { type: 'number' }];
const SCHEMA = object({
  supplier: string,
  invoice_number: string,
  issued: { type: 'string', format: 'date' },
  contact: string,
  kind: { type: 'string', enum: ['goods', 'services'] },
  lines: { type: 'array', items: object({ product: string, amount: number }) },
  total: number,
});
const PAGES = [
  ['Baltic Tools Ltd', 'Invoice number: A-20417', 'Issued on 5 March 2026', '', 'Product\tAmount'],
  ['Torque wrench\t540.00', 'Socket set\t708.50', '', 'Total\t1,248.50', '', 'Please pay Baltic Tools Ltd in a month.'],
];
const TEXT = PAGES.flat().join('\n');
/** Planted: a letter of the second product, a contact who is nowhere, and swapped digits in the total. */
const ANSWER = JSON.stringify({
  supplier: 'Baltic Tools Ltd',
  invoice_number: 'A-20417',
  issued: '2026-03-05',
  contact: 'Maria Keller',
  kind: 'goods',
  lines: [
    { product: 'Torque wrench', amount: 540 },
    { product: 'Socket sat', amount: 708.5 },
  ],
  total: 1284.5,
});

const value = (within: Locator, name: string) => within.getByRole('button', { name });
const marked = (p: Playground) => p.region('Input document').locator('[data-mark][aria-pressed=true]').first();

async function prepare(p: Playground, input: string | Buffer): Promise<void> {
  await p.newDraft();
  await p.setSchema(SCHEMA);
  await p.field('Message 1').fill(typeof input === 'string' ? input : 'Extract this.');
  if (typeof input === 'string') return;
  const file = { name: 'inv-17.pdf', mimeType: 'application/pdf', buffer: input };
  await p.region('Prompt').locator('input[type=file]').first().setInputFiles(file);
  await expect(p.region('Prompt')).toContainText('inv-17.pdf');
}

async function audit(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
}

test.beforeEach(({ google }) => {
  google.onCall = answerWith(ANSWER);
});

test('planted mistakes are marked and counted, and a field can be switched off', async ({ vertex: p, google }) => {
  await prepare(p, TEXT);
  await p.run();
  const summary = p.region('Sources');
  await expect(summary).toContainText('6 of 10 values found in the input');
  await expect(summary).toContainText('3 not in the document');
  await expect(summary).toContainText('1 is not a direct quote');
  await expect(value(p.value, 'Maria Keller')).toHaveAccessibleDescription('Not in the document');
  await expect(value(p.value, 'Socket sat')).toHaveAccessibleDescription(
    /^Not in the document closest: “Socket s ?e ?t”/,
  );
  await expect(value(p.value, '1284.5')).toHaveAccessibleDescription(/^Not in the document/);
  await expect(value(p.value, '2026-03-05')).toHaveAccessibleDescription('prompt, “5 March 2026”');
  await p.tab('Table');
  await expect(p.region('Table of lines').getByText('Not in the document')).toHaveCount(1);
  await p.tab('Tree');

  await p.button('3 not in the document').click();
  await expect(value(p.value, 'Maria Keller')).toHaveAttribute('aria-pressed', 'true');
  await p.field('Look for this field').uncheck();
  await expect(summary).toContainText('2 not in the document');
  await expect(summary).toContainText('1 switched off');
  await expect(p.result).not.toContainText('Earlier draft');
  await p.field('Look for this field').check();
  await expect(summary).toContainText('3 not in the document');
  expect(google.calls.filter(({ url }) => !url.includes('count'))).toHaveLength(1);
});

test('the keyboard goes through values and places, and a marked place selects its value', async ({
  vertex: p,
  page,
}) => {
  await prepare(p, TEXT);
  await p.run();
  const panel = p.region('Sources in the input');
  await value(p.value, 'Baltic Tools Ltd').press('Enter');
  await expect(marked(p)).toHaveText('Baltic Tools Ltd');
  await expect(p.editor).toBeVisible();
  const places = [];
  for (let step = 0; step < 2; step++) {
    const place = (await panel.getByText(/^Place \d of 2$/).textContent()) ?? '';
    places.push({ place, y: (await marked(p).boundingBox())?.y ?? 0 });
    await page.keyboard.press('ArrowRight');
    await expect(panel).not.toContainText(place);
  }
  expect(places.sort((a, b) => a.y - b.y).map(({ place }) => place)).toEqual(['Place 1 of 2', 'Place 2 of 2']);
  expect(places[0].y).toBeLessThan(places[1].y);
  await page.keyboard.press('ArrowDown');
  await expect(marked(p)).toHaveText('A-20417');

  await p.button('Collapse lines').click();
  await panel.getByText('708.50').click();
  await expect(value(p.value, '708.5')).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('Escape');
  await expect(panel).toBeHidden();
  await expect(value(p.value, '708.5')).toBeFocused();
  await expect(p.field('Message 1')).toHaveValue(TEXT);
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const) {
  test(`a PDF opens at the value’s page, in the editor and in Present, ${colorScheme} at ${width}`, async ({
    vertex: p,
    page,
  }) => {
    test.slow();
    await prepare(p, textPdf(PAGES));
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 860 });
    await p.run();
    await expect(p.region('Sources')).toContainText('6 of 10 values found in the input');
    await expect(value(p.value, '2026-03-05')).toHaveAccessibleDescription('page 1, “5 March 2026”');
    await value(p.value, '708.5').click();
    await expect(p.region('Sources in the input')).toContainText('Found on page 2');
    await expect(marked(p)).toBeInViewport();
    await expect(value(p.value, '708.5')).toBeInViewport();
    await audit(page);

    await p.button('Present').click();
    const answer = p.region('Answer');
    await expect(answer).toContainText('6 of 10 values found in the input');
    await expect(value(answer, 'Maria Keller')).toHaveAccessibleDescription('Not in the document');
    await value(answer, 'A-20417').click();
    await expect(marked(p)).toBeInViewport();
    await audit(page);
    await page.keyboard.press('Escape');
    await expect(p.region('Sources in the input')).toBeHidden();
    await expect(answer).toBeVisible();
  });
}

for (const [kind, pdf] of [
  ['damaged', damagedPdf],
  ['scanned', scannedPdf],
] as const) {
  test(`a ${kind} PDF keeps the answer, and nothing is called missing`, async ({ vertex: p }) => {
    await prepare(p, pdf());
    await p.run();
    await expect(p.region('Sources')).toContainText('inv-17.pdf');
    await expect(p.value).toContainText('Maria Keller');
    await expect(p.result).not.toContainText(/not in the document/i);
  });
}

test('a search that fails keeps the answer, and can be tried again', async ({ vertex: p, page, watch }) => {
  watch.allowFailedLoads();
  await prepare(p, TEXT);
  await page.context().route(/sources\.worker/, (route) => route.abort());
  await page.reload();
  await p.run();
  await expect(p.region('Sources')).toContainText('The input was not searched');
  await expect(p.value).toContainText('Maria Keller');
  await page.context().unrouteAll();
  await p.button('Search again').click();
  await expect(p.region('Sources')).toContainText('6 of 10');
});

test('the input of each tool call is traced', async ({ vertex: p, google }) => {
  await p.example('Trip planner');
  await p.field('Message 1').fill('What is the weather in Geneva?');
  const call = (id: string, location: string) => ({
    type: 'tool_use' as const,
    id,
    name: 'get_weather',
    input: { location },
  });
  google.onCall = answerWith([call('toolu_1', 'Geneva'), call('toolu_2', 'Helsinki')]);
  await p.run('tool-call');
  await expect(p.region('Sources')).toContainText('1 of 2 values');
  await expect(value(p.result, 'Helsinki')).toHaveAccessibleDescription('Not in the document');
  await value(p.result, 'Geneva').click();
  await expect(marked(p)).toHaveText('Geneva');
});

test('a case shows its own input, and Escape closes that before the dialog', async ({ vertex: p, google, page }) => {
  google.onCall = answerWith(
    '{"name":"Priya","email":"priya@example.com","plan_interest":"Pro","demo_requested":true}',
  );
  await load(p, 'id\nPriya');
  await p.button('Run 1 case').click();
  await p.button(/^1 ?Priya/).click();
  await expect(value(p.dialog, 'priya@example.com')).toHaveAccessibleDescription('Not in the document');
  await value(p.dialog, '"Priya"').click();
  await expect(marked(p)).toHaveText('Priya');
  await page.keyboard.press('Escape');
  await expect(p.region('Sources in the input')).toBeHidden();
  await expect(p.dialog).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(p.dialog).toBeHidden();
});

test('a simulated answer says that its values are made up', async ({ simulated: p }) => {
  await p.run();
  await expect(p.region('Sources')).toContainText('The simulator made these values up');
});
