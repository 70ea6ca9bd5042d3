import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { object, string } from '../core/rules/testing.ts';
import { load, progress } from './support/cases.ts';
import { expect, type Playground, test } from './support/playground.ts';
import { answerWith } from './support/replies.ts';

const number = { type: 'number' };
const quoted = (cell: unknown) => `"${(typeof cell === 'string' ? cell : JSON.stringify(cell)).replaceAll('"', '""')}"`;
const csv = (rows: unknown[][]) => rows.map((row) => row.map(quoted).join(',')).join('\n');
const idIn = (body: unknown) => Number(/Case (\d+)/.exec(String(body))?.[1]);
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
const rowsOf = (app: Playground) => app.region('Results of the cases').getByRole('button');

async function audit(page: Page) {
  expect((await new AxeBuilder({ page }).include('main').analyze()).violations).toEqual([]);
}

const SUPPLIERS = ['Globex Trading, Ltd.', 'Baltic Tools Ltd', 'Initech Office Supplies', 'Hooli Freight GmbH'];
const invoice = (id: number) => ({
  number: `INV-${2400 + id}`,
  currency: 'EUR',
  supplier: SUPPLIERS[id % 4],
  lines: [
    { item: 'Desk lamp', amount: 100 + id },
    { item: 'Cable tray', amount: 48.5 },
  ],
  tax: 20.25,
  total: 168.75 + id,
});

const printed = ({ number, currency, supplier, lines, tax, total }: ReturnType<typeof invoice>) =>
  [
    supplier,
    number,
    ...lines.map(({ item, amount }) => `${item} ${amount}`),
    `Tax ${tax}`,
    `Total ${total} ${currency}`,
  ].join('\n');

/** Six real mistakes, in cases 1 to 6. Ten more differ in letter case, and seven in the order of lines. */
function extracted(id: number) {
  const answer = invoice(id);
  if (id <= 4) answer.total += 900;
  else if (id === 5) answer.lines.pop();
  else if (id === 6) answer.supplier = 'Umbrella Logistics International';
  else if (id <= 16) answer.supplier = answer.supplier.toUpperCase();
  else if (id <= 23) answer.lines.reverse();
  return answer;
}

test('40 invoices: the figures are those planted, and near misses are accepted and undone with no call', async ({
  vertex: app,
  google,
  page,
}) => {
  test.slow();
  google.onCall = (call, response) =>
    answerWith(JSON.stringify((call.url.includes('haiku') ? extracted : invoice)(idIn(call.body))))(call, response);
  const lines = { type: 'array', items: object({ item: string, amount: number }) };
  await app.setSchema(
    object({ number: string, currency: string, supplier: string, lines, tax: number, total: number }),
  );
  const header = ['id', 'text', ...Object.keys(invoice(0)).map((key) => `expected.${key}`)];
  const table = csv([header, ...upTo(40).map((id) => [id, printed(invoice(id)), ...Object.values(invoice(id))])]);
  await load(app, table, 'Case {{id}}: {{text}}');
  await app.button('Add a variant').click();
  await app.field('Variant B').getByLabel('Model').selectOption({ label: 'Haiku 5.5' });
  await app.button('Run 40 cases').click();
  await expect(progress(app)).toHaveText('All 80 done', { timeout: 40_000 });

  const [a, b] = [1, 2].map((at) => page.getByRole('region', { name: new RegExp(`^Figures of .* variant ${at}`) }));
  await expect(a).toContainText(/40 of 40 cases correct.*91–100%/);
  await expect(b).toContainText(/17 of 40 cases correct.*29–58%/);
  await app.tab('Failures 23');
  await expect(rowsOf(app).nth(0)).toContainText('total1069.75 expected 169.75');
  await expect(rowsOf(app).nth(5)).toContainText('Umbrella Logistics International expected Initech Office Supplies');
  await audit(page);
  await app.tab(/^All/);

  await app.tab('By field');
  const fields = page.getByRole('table', { name: 'Fields' });
  await expect(fields.getByRole('rowheader').first()).toHaveText('supplier');
  await expect(fields.getByRole('row', { name: /^supplier/ })).toContainText(/40 of 40.*29 of 40/);
  await audit(page);
  await app.button(/^Accept.* supplier/).click();
  await expect(b).toContainText('27 of 40 cases correct');
  await expect(app.field('Rule for supplier')).toHaveValue('loose');
  await app.button('Undo').click();
  await expect(b).toContainText('17 of 40 cases correct');
  await app.field('Rule for supplier').selectOption('loose');
  await app.button(/^Accept.* lines/).click();
  await expect(b).toContainText('34 of 40 cases correct');

  await app.field('Rule for total').selectOption('within');
  await app.field('Tolerance for total').fill('a lot');
  await page.keyboard.press('Enter');
  await expect(page.getByText('“a lot” is not a tolerance')).toBeVisible();
  await app.field('Tolerance for total').fill('900');
  await page.keyboard.press('Enter');
  await expect(b).toContainText('38 of 40 cases correct');
  expect(google.calls).toHaveLength(80);

  await app.tab('Failures 2');
  await rowsOf(app).first().click();
  await expect(app.dialog).toContainText(/missing.*Cable tray/i);
  await page.keyboard.press('Escape');

  await page.setViewportSize({ width: 390, height: 844 });
  await app.tab(/^All/);
  await app.region('Results of the cases').scrollIntoViewIfNeeded();
  await expect(rowsOf(app).nth(5)).toBeInViewport();

  await app.button('Present').click();
  await app.button('Show the details').click();
  await expect(b).toContainText('38 of 40 cases correct');
});

const TOOLS = ['find', 'cancel', 'refund', 'change'].flatMap((verb) =>
  ['order', 'booking', 'subscription'].map((noun) => `${verb}_${noun}`),
);

test('an agent with 12 tools: the grid shows the calls, and which tool is taken for which', async ({
  vertex: app,
  google,
  page,
}) => {
  const called = (id: number) => (id === 12 || id === 24 ? 'cancel_order' : TOOLS[id % 12]);
  google.onCall = (call, response) => {
    const id = idIn(call.body);
    const use = { type: 'tool_use', id: 'toolu_1', name: called(id), input: { id: `A${id}` } } as const;
    answerWith(id === 5 ? 'Which one do you mean?' : [use])(call, response);
  };
  const tools = TOOLS.map((name) => ({ name, description: name, strict: true, input_schema: object({ id: string }) }));
  await app.button('Import').click();
  await app
    .field('Text to import')
    .fill(JSON.stringify({ max_tokens: 500, messages: [{ role: 'user', content: 'Hello' }], tools }));
  await app.button(/new draft/).click();
  const rows = upTo(36).map((id) => [id, `Please ${TOOLS[id % 12].replace('_', ' ')} A${id}`, TOOLS[id % 12]]);
  await load(app, csv([['id', 'text', 'expected.tool'], ...rows]), 'Case {{id}}: {{text}}');
  await app.button('Run 36 cases').click();
  await expect(progress(app)).toHaveText('All 36 done', { timeout: 40_000 });

  await expect(page.getByRole('region', { name: /^Figures of/ })).toContainText('33 of 36 cases correct');
  await expect(rowsOf(app).first()).toContainText('find_booking');
  await app.tab('Failures 3');
  await expect(rowsOf(app).last()).toContainText('cancel_order expected find_order');
  await app.tab(/^Tools/);
  const table = page.getByRole('table', { name: 'Tools expected and called' });
  await expect(table.getByRole('row', { name: /^find_order/ })).toContainText(/1 of 3.*cancel_order.*2/);
  await expect(table.getByRole('row', { name: /^cancel_subscription/ })).toContainText(/2 of 3.*none.*1/);
  await audit(page);
  await table.getByRole('button', { name: /cancel_order/ }).click();
  await expect(app.dialog).toContainText(/cancel_order.*A12/s);
});
