import { pathToFileURL } from 'node:url';
import { largeReport } from '../core/draft/testing.ts';
import { object, string } from '../core/rules/testing.ts';
import { load, numbered, progress } from './support/cases.ts';
import { textFaults } from './support/clipping.ts';
import { expect, test } from './support/playground.ts';
import { answerWith, failWith } from './support/replies.ts';
import { savePage } from './support/share.ts';
import { command, expectPrintable, expectReadable, expectUsable, SIZES, shortenedIn } from './support/views.ts';

const ELLIPSIS = 'overflow:hidden;white-space:nowrap;text-overflow:ellipsis';
const PROSE = 'A long sentence that goes on and on';
const cut = (text: string, width = 90) => `<p title="${text}" style="width:${width}px;${ELLIPSIS}">${text}</p>`;
const PLANTED = [
  ['<p style="width:40px;overflow-wrap:anywhere">Quantity</p>', ['split']],
  ['<p style="width:12px;word-break:break-all">10</p>', ['split']],
  ['<p style="width:70px">2026-03-05</p>', ['split']],
  [
    '<p style="width:380px;word-break:break-all">Some words come before Donaudampfschifffahrtsgesellschaft</p>',
    ['split'],
  ],
  ['<p style="width:18px;overflow:hidden">154</p>', ['clipped']],
  ['<div style="width:18px;overflow:hidden"><p style="width:90px"><b>154</b></p></div>', ['clipped']],
  ['<p style="height:8px;overflow:hidden">Total</p>', ['clipped']],
  ['<p dir="rtl" style="width:18px;overflow:hidden">חשבונית</p>', ['clipped']],
  ['<input style="width:18px" value="154000">', ['clipped']],
  [`<p style="width:90px;${ELLIPSIS}">${PROSE}</p>`, ['clipped']],
  [cut('1,234,567,890.50'), ['clipped']],
  [cut('cancel_order', 30), ['clipped']],
  [cut('subscription_cancel') + cut('subscription_renew'), ['ambiguous']],
  ['<p style="width:3000px">Wide</p>', ['sideways']],
  [cut(PROSE), []],
  [`<p style="width:90px">${PROSE} 这是一个很长的句子没有空格</p>`, []],
  [`<p style="width:200px;overflow-wrap:break-word">${'3fa9'.repeat(16)}</p>`, []],
  [`<p style="width:90px;overflow:auto;white-space:nowrap">${PROSE}</p>`, []],
  ['<p style="width:1px;height:1px;overflow:hidden">For screen readers</p>', []],
] as const;

test('the measurement finds planted faults, and only those', async ({ page }) => {
  for (const [html, kinds] of PLANTED) {
    await page.setContent(`<!doctype html><body style="font:16px sans-serif">${html}`);
    expect
      .soft(
        (await textFaults(page)).map(({ kind }) => kind),
        html,
      )
      .toEqual(kinds);
  }
});

const LINES = [
  {
    description: 'Cordless drill with two batteries',
    sku: 'DR-2041-18',
    quantity: 154,
    unit_price: 89.9,
    amount: 13844.6,
  },
  { description: 'Sicherheitsschuhe', sku: 'SH-77', quantity: 2, unit_price: 1284.5, amount: 2569 },
  { description: '不锈钢螺丝和垫圈套装', sku: 'SC-9', quantity: 12000, unit_price: 0.035, amount: 420 },
];
const INVOICE = {
  supplier: 'Baltic Tools Ltd',
  invoice_number: 'INV-2026-004217',
  currency: 'EUR',
  total: 1216833.6,
  lines: LINES,
};
const SHIPMENT = {
  carrier: 'Rheinschifffahrtsgesellschaft',
  recipient: 'شركة الخليج للتجارة العامة',
  shipped_on: '2026-03-05',
  packages: 12,
  weight_kg: 1840.25,
  freight_cost: 12480,
  currency: 'CHF',
  insured: true,
  labels: ['zerbrechlich', 'שביר'],
  tracking: `https://example.com/track/${'3fa9'.repeat(12)}`,
  warehouse: '上海浦东新区保税仓库',
  customs_declaration_number: 26004217000123,
};
const HARD = {
  ...INVOICE,
  shipments: [SHIPMENT, { ...SHIPMENT, packages: 3, insured: false }],
  orders: [{ buyer: { name: 'Kraftfahrzeugversicherung' }, lines: LINES.slice(0, 2) }],
};

function schemaOf(value) {
  if (Array.isArray(value)) return { type: 'array', items: schemaOf(value[0]) };
  if (typeof value !== 'object') return typeof value === 'string' ? string : { type: typeof value };
  return object(Object.fromEntries(Object.entries(value).map(([key, child]) => [key, schemaOf(child)])));
}

const DOCUMENT = `Baltic Tools Ltd, invoice INV-2026-004217, total EUR 1,216,833.60. ${LINES.map((line) =>
  Object.values(line).join(' '),
)
  .join('; ')
  .replace('2569', '2596')}`;

test('an answer is readable in the editor, in Present, on the shared page and in print', async ({
  vertex: app,
  google,
  page,
}) => {
  test.slow();
  google.onCall = answerWith(JSON.stringify(HARD));
  await app.setSchema(schemaOf(HARD));
  await app.field('Message 1').fill(DOCUMENT);
  await app.run();
  await expectReadable(page, 'the tree', () => command(app, 'show the result'));
  await app.tab('Table');
  await expectReadable(page, 'the table', () => command(app, 'show the result'));

  await command(app, 'present');
  const table = app.region('Answer').getByRole('table').first();
  await expect(table.getByRole('columnheader')).toHaveText(['Description', 'SKU', 'Quantity', 'Unit price', 'Amount']);
  await expect(table.getByRole('row').nth(1)).toHaveText(/\s154\s+€89\.90\s+€13,844\.60$/, { useInnerText: true });
  await expect(table.getByRole('cell', { name: '154' })).toHaveCSS('text-align', 'right');
  await expect(app.region('Answer')).toContainText(/CHF\s12,480\.00/);
  await expectReadable(page, 'Present');
  await expectPrintable(page, 'Present');
  await table.getByRole('button', { name: '154' }).click();
  await expectReadable(page, 'Present beside the document');
  await page.setViewportSize(SIZES[2]);
  await expect(table.getByRole('columnheader')).toHaveCount(0);
  await expect(table.getByRole('cell', { name: 'Quantity 154' })).toBeVisible();
  await page.setViewportSize(SIZES[0]);

  await command(app, 'share a snapshot');
  await page.goto(pathToFileURL(await savePage(app)).href);
  await expect(app.region('Answer')).toContainText('€1,216,833.60');
  await expectReadable(page, 'the shared page');
  await expectPrintable(page, 'the shared page');
  await page.setViewportSize(SIZES[2]);
  await expect(table.getByRole('cell', { name: 'Quantity 154' })).toBeVisible();
});

test('the views of a batch are readable', async ({ vertex: app, google, page }) => {
  test.slow();
  google.onCall = (call, response) => {
    const isWrong = String(call.body).includes('Be careful') ? /Case [24]:/ : /Case [135]:/;
    const total = isWrong.test(String(call.body)) ? 1216388.6 : INVOICE.total;
    answerWith(JSON.stringify({ ...INVOICE, total }))(call, response);
  };
  await app.setSchema(schemaOf(INVOICE));
  const rows = Array.from({ length: 12 }, (_, index) => `${index + 1},"${DOCUMENT}",${INVOICE.total},Baltic Tools Ltd`);
  await load(app, `id,text,expected.total,expected.supplier\n${rows.join('\n')}`, 'Case {{id}}: {{text}}');
  await app.button('Run 12 cases').click();
  await expect(progress(app)).toHaveText('All 12 done');
  await expectReadable(page, 'the results');
  await page.setViewportSize(SIZES[2]);
  expect(await shortenedIn(app.button(/^Model: /))).toEqual([]);
  await page.setViewportSize(SIZES[0]);
  await app.region('Results of the cases').getByRole('button').first().click();
  await expect(app.dialog).toContainText('Baltic');
  await expectReadable(page, 'a case');
  await page.keyboard.press('Escape');

  await app.button('Editor').click();
  await app.field('System').fill('Be careful.');
  await app.button('Rerun all cases').click();
  await app.button('See what changed').click();
  await expect(app.region('Broken cases')).toContainText('Case 4');
  await expectReadable(page, 'Compare');
  for (const tab of ['Review', 'Results', 'By field', 'Cost']) {
    await app.tab(new RegExp(`^${tab}`));
    if (tab === 'Review') await expect(app.region('Values of the case')).toContainText('€13,844.60');
    await expectReadable(page, tab);
  }
});

test('the full example is readable beside its PDFs', async ({ simulated: app, page }) => {
  test.slow();
  const openDetails = async () => {
    await app.button('Show the details').click();
    await app.region('Results of the cases').scrollIntoViewIfNeeded();
  };
  await command(app, 'open the full example');
  await expect(app.region('Results of the cases')).toContainText('Copperfen');
  await expectUsable(page, 'the sample batch');
  expect(await shortenedIn(app.region('Results of the cases'))).toEqual([]);
  for (const tab of ['Compare', 'Cost']) {
    await app.tab(tab);
    await expectUsable(page, `the sample ${tab}`);
  }
  await app.tab(/^Review/);
  await expect(app.region('Values of the case')).toBeVisible();
  await expectReadable(page, 'the sample review');
  await command(app, 'present');
  await expect(app.region('Summary')).toBeVisible();
  await expectReadable(page, 'the report');
  await expectPrintable(page, 'the report');
  await page.keyboard.press('PageDown');
  await expect(app.region('Answer').first()).toBeVisible();
  await expectReadable(page, 'an example of the report');
  await page.keyboard.press('PageUp');
  await openDetails();
  await expectUsable(page, 'the details of the report');

  await command(app, 'share a snapshot');
  await expect(app.region('Preview')).toContainText('fully correct');
  await expectReadable(page, 'sharing a report');
  await app.dialog.getByRole('checkbox', { name: 'Include all 20 cases' }).check();
  await page.goto(pathToFileURL(await savePage(app)).href);
  await expect(app.region('Summary')).toBeVisible();
  await expectReadable(page, 'the shared report');
  await openDetails();
  await expectUsable(page, 'the details of the shared report');
});

test('case numbers up to 5,000 stay on one line', async ({ simulated: app, page }) => {
  await load(app, numbered(5000));
  await expect(app.field('id of case 10')).toBeVisible();
  await expectReadable(page, 'the first cases');
  await app.region('Case table').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(app.field('Use case 5000')).toBeVisible();
  await expectReadable(page, 'the last cases');
});

test('the editor and its dialogs are readable', async ({ simulated: app, page }) => {
  test.slow();
  await app.example('Invoice');
  await app.run();
  for (const view of ['go to the prompt', 'show the raw reply', 'show the request', 'export as code'])
    await expectReadable(page, view, () => command(app, view));
  await command(app, 'go to the schema');
  await app.setSchema(
    object({ order_reference: { type: 'string', format: 'word' }, quantity: { type: 'integer', minimum: 1 } }),
  );
  await expect(app.button('Fix all')).toBeVisible();
  await expectReadable(page, 'the problems');
  await app.tab('Fields');
  await expectReadable(page, 'the fields');
  const dialogs = [
    'fix all problems',
    'import a schema',
    'open history',
    'browse the examples',
    'share a snapshot',
    'check the vertex',
  ];
  const menus = [/^Drafts: /, /^Model: /, /^Target: /];
  for (const [name, open] of [
    ...dialogs.map((words) => [words, () => command(app, words)] as const),
    ...menus.map((name) => [`menu ${String(name).replace(/\W/g, '')}`, () => app.button(name).click()] as const),
    ['the commands', () => page.keyboard.press('ControlOrMeta+K')] as const,
  ]) {
    await open();
    await expect(app.dialog).toBeVisible();
    await expectReadable(page, name);
    await page.keyboard.press('Escape');
    await expect(app.dialog).toBeHidden();
  }
});

test('the ways out of "too complex" are readable', async ({ vertex: app, google, page, watch }) => {
  test.slow();
  watch.allowFailedLoads();
  google.onCall = failWith(400, 'Schema is too complex for compilation.');
  await app.setSchema(largeReport(14, 60).schema);
  await app.field('Adapt').check();
  await app.tab('Result');
  await app.run('too-complex');
  await app.button('Fit and run again').click();
  await expect(app.dialog).toContainText('Only the accepted call is billed');
  await expectReadable(page, 'Fit');
  await app.button(/^Try (up to \d levels|this level)$/).click();
  await expect(app.dialog).toContainText('Every level was rejected');
  await expectUsable(page, 'Fit, rejected');
  await page.keyboard.press('Escape');

  google.onCall = (call, response) =>
    (call.body.includes('"delivery_postcode"')
      ? failWith(400, 'Schema is too complex for compilation.')
      : answerWith('{}'))(call, response);
  await app.setSchema(object({ name: string, address: object({ city: string, delivery_postcode: string }) }));
  await app.field('Adapt').uncheck();
  await app.run('too-complex');
  await app.button('Find the culprit').click();
  await expect(app.dialog).toContainText('Find what makes it too complex');
  await expectReadable(page, 'Find the culprit');
  await app.button(/^Make up to \d+ calls$/).click();
  await expect(app.dialog).toContainText('This part makes it too complex');
  await expectUsable(page, 'the cause');
});

test('checks are readable', async ({ vertex: app, google, page }) => {
  test.slow();
  google.onCall = answerWith(JSON.stringify(INVOICE));
  await app.setSchema(schemaOf(INVOICE));
  await app.run();
  await app.button('Add a check').click();
  await app.button('Quantity times unit price is amount').click();
  await app.button('Lines add up to total').click();
  await expect(app.dialog).toContainText('Fails.');
  await expectUsable(page, 'the checks', async () => {
    // The panes are laid out anew for a narrow window, which closes this dialog.
    await page.keyboard.press('Escape');
    await command(app, 'show the result');
    await app.button('Edit checks (2)').click();
    await expect(app.dialog).toContainText('Fails.');
  });
  await page.keyboard.press('Escape');
  await expectReadable(page, 'a failed check', () => command(app, 'show the result'));
});

test('tools, their calls and their variants are readable', async ({ vertex: app, google, page }) => {
  test.slow();
  const names = ['subscription_cancel', 'subscription_renew', 'create_supplier_invoice'];
  const tools = names.map((name) => ({ name, description: PROSE, strict: true, input_schema: schemaOf(INVOICE) }));
  google.onCall = answerWith([{ type: 'tool_use', id: 'toolu_1', name: names[2], input: INVOICE }]);
  await app.button('Import').click();
  await app
    .field('Text to import')
    .fill(JSON.stringify({ max_tokens: 1000, messages: [{ role: 'user', content: DOCUMENT }], tools }));
  await app.button('Open as a new draft').click();
  await app.tool(names[0]);
  await expectUsable(page, 'the tool list');
  await app.button('Run').click();
  await expect(app.result).toContainText('Baltic Tools Ltd');
  await expectReadable(page, 'a tool call', () => command(app, 'show the result'));

  await load(app, `id,expected.tool\n${names.map((name, at) => `${at + 1},${name}`).join('\n')}`);
  await app.button('Add a variant').click();
  await app.button('Edit prompt, schema and tools').click();
  await app.tab(names[0]);
  await app.field(`Description of ${names[0]}`).fill('Cancels a subscription at the end of its period.');
  await expect(app.region('Difference from A')).toContainText('Cancels');
  await expectUsable(page, 'a variant');
  await app.button('Done').click();
  await app.button('Run 3 cases').click();
  await expect(progress(app)).toHaveText('All 6 done');
  await expectUsable(page, 'the results of tool cases');
  await app.tab('By field');
  await expectReadable(page, 'the results by tool');
});
