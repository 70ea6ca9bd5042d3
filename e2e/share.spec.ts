import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { toFragment } from '../core/snapshot/fragment.ts';
import { load } from './support/cases.ts';
import { PROJECT } from './support/google.ts';
import { expect, Playground, test } from './support/playground.ts';
import { answerWith, CONTACT, failWith } from './support/replies.ts';
import { drop, handOver } from './support/share.ts';

const SAMPLE = readFileSync(new URL('fixtures/snapshot-v1.json', import.meta.url), 'utf8');
const MARKUP = '</script><!--<img src=x onerror=alert(1)>';

test('every form opens in a fresh profile, with markup as text and nothing sent', async ({
  vertex,
  google,
  browser,
}) => {
  await vertex.setSchema({
    type: 'object',
    properties: { [MARKUP]: { type: 'string', title: `Title ${MARKUP}` } },
    additionalProperties: false,
  });
  await vertex.field('System').fill(`System ${MARKUP}`);
  await vertex.field('Message 1').fill(`Prompt ${MARKUP}`);
  google.onCall = answerWith(JSON.stringify({ [MARKUP]: `Value ${MARKUP}` }));
  await vertex.run();
  await vertex.button('Share').click();
  await expect(vertex.dialog.getByRole('region').first()).toHaveAccessibleName('A file');
  const { addresses, texts } = await handOver(vertex);
  const [html = ''] = texts;

  for (const address of addresses) {
    const page = await browser.newPage({ offline: address.startsWith('file:') });
    const loaded: string[] = [];
    page.on('request', (request) => loaded.push(new URL(request.url()).pathname));
    await page.goto(address);
    for (const field of ['System', 'Prompt', 'Title', 'Value'])
      await expect(page.getByRole('main')).toContainText(`${field} ${MARKUP}`);
    await expect(page.locator('img')).toHaveCount(0);
    expect(loaded.filter((path) => /monaco|\/assets\/|\/api\/run/i.test(path))).toEqual([]);
    await page.close();
  }

  await vertex.page.keyboard.press('Escape');
  await vertex.example('Invoice');
  await drop(vertex.page, html);
  await vertex.button('Open as a new draft').click();
  await expect(vertex.value).toContainText('onerror');
  expect(google.calls).toHaveLength(1);
});

test('a shared link needs at most 200 KB of compressed files before its data', async ({ simulatedApp, page }) => {
  const bodies: Promise<Buffer>[] = [];
  page.on('response', (response) => bodies.push(response.body()));
  await page.goto(`${simulatedApp.url}/view`);
  await expect(page.getByRole('alert')).toContainText('names no snapshot');
  // The worker starts with the first answer.
  bodies.push((await page.request.get(`${simulatedApp.url}/viewer/search.js`)).body());
  const size = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  expect(size).toBeGreaterThan(50_000);
  expect(size).toBeLessThanOrEqual(200_000);
});

test('what is left out is in no form, and a short link can be deleted', async ({ vertex, google, page, watch }) => {
  watch.allowFailedLoads();
  await vertex.example('Ticket triage');
  await vertex.field('System').fill('PROMPTMARK');
  const buffer = Buffer.from('%PDF-1.4 ');
  await vertex
    .region('Prompt')
    .locator('[type=file]')
    .setInputFiles({ name: 'FILEMARK.pdf', mimeType: 'application/pdf', buffer });
  await expect(page.getByText('FILEMARK.pdf')).toBeVisible();
  google.onCall = failWith(
    400,
    `Project \`424242424242\` is not allowed to use Publisher Model \`projects/${PROJECT}/x\``,
  );
  await vertex.run('model-unavailable');
  await vertex.button(/^Pin /).click();
  google.onCall = answerWith(CONTACT.replace('Priya', 'REPLYMARK'));
  await vertex.run('mismatch');
  await vertex.button('Share').click();
  await vertex.dialog.getByRole('checkbox', { name: '1 pinned run' }).check();
  const marks = [
    'PROMPTMARK',
    'REPLYMARK',
    'FILEMARK',
    buffer.toString('base64'),
    'charged twice',
    PROJECT,
    '424242424242',
  ];
  const found = async () => (await handOver(vertex)).texts.map((text) => marks.filter((mark) => text.includes(mark)));
  expect(await found()).toEqual(Array(4).fill(['PROMPTMARK', 'REPLYMARK']));

  const link = vertex.region('Your short links').getByRole('link');
  const address = String(await link.getAttribute('href'));
  page.once('dialog', (question) => question.accept());
  await vertex.button(/^Delete the link/).click();
  await expect(link).toBeHidden();
  await expect(vertex.dialog).not.toContainText(address);
  await expect(vertex.button('Create the link')).toBeVisible();
  for (const name of ['Prompts', 'Replies']) await vertex.dialog.getByRole('checkbox', { name }).uncheck();
  expect(await found()).toEqual(Array(4).fill([]));
  await page.goto(address);
  await expect(page.getByRole('alert')).toContainText('cannot be opened');
});

test('the sample of version 1 opens, and the reader’s draft is kept', async ({ vertex, vertexApp, google, page }) => {
  await vertex.field('System').fill('My own work');
  await page.goto(`${vertexApp.url}/view${await toFragment(JSON.parse(SAMPLE))}`);
  await expect(vertex.region('Summary').getByRole('heading')).toHaveText(/^Simulated.*: \d+ of \d+ /);
  await vertex.button('Show the details').click();
  await expect(vertex.region('Answer to case 1')).toBeVisible();
  do await page.keyboard.press('PageDown');
  while (await page.getByText(/^Example \d+ of/).isVisible());
  for (const words of ['Order number', 'use a tool', 'Light rain', 'dot.png', 'cut short']) {
    await expect(page.getByRole('main')).toContainText(words);
    await expect(page.getByRole('main')).toContainText('Simulated');
    await page.keyboard.press('ArrowRight');
  }
  await vertex.button('Open in the editor').click();
  await expect(vertex.value).toContainText('category');
  await vertex.button('Go back').click();
  await expect(vertex.field('System')).toHaveValue('My own work');

  await drop(page, SAMPLE.replace('"version": 1', '"version": 2'));
  await expect(page.getByText('Update Formwork to open it')).toBeVisible();
  await drop(page, SAMPLE.slice(0, -99));
  await expect(page.getByText('The snapshot is damaged')).toBeVisible();
  await expect(vertex.field('System')).toHaveValue('My own work');
  expect(google.calls).toEqual([]);
});

test('odd contents freeze neither the viewer nor the editor', async ({ page, simulatedApp }) => {
  const snapshot = JSON.parse(SAMPLE);
  snapshot.batch = undefined;
  const [run] = snapshot.runs;
  const row = Array(70).fill(1);
  run.diagnosis.output.json = JSON.stringify({ a: `${'a'.repeat(50)}!`, b: row.map(() => row.map(() => row)) });
  run.request = '['.repeat(50_000);
  run.diagnosis.calls = [{ id: 'c', name: 'deep', json: run.request, violations: [], notes: [] }];
  run.reply.totalMs = -1e308;
  run.draft.output.schema = '{"properties":{"a":{"pattern":"^(a+)+$"},"b":{"$ref":"#/properties/b"}}}';
  snapshot.draft = structuredClone({ ...run.draft, adapt: true, depth: 1e300 });
  run.draft.messages[0].blocks = '[{"type":"tool_use","name":{"toString":1}}]';
  await page.goto(`${simulatedApp.url}/view${await toFragment(snapshot)}`);
  const reader = new Playground(page);
  await expect(page.getByText('and 69 more').last()).toBeAttached();
  await page.getByText('Open in the editor').click();
  await expect(reader.result).toContainText('aaa');
  await reader.example('Invoice');
});

test('a run of a prompt that has been replaced is left out until ticked', async ({ simulated: app }) => {
  await app.field('Message 1').fill('OLDMARK');
  await app.run();
  await app.field('Message 1').fill('NEWMARK');
  await app.button('Share').click();
  await expect(app.dialog).toContainText('made with an earlier prompt, so it is left out');
  for (const text of (await handOver(app)).texts) expect(text.match(/OLDMARK|NEWMARK/g)).toEqual(['NEWMARK']);
  await app.dialog.getByRole('checkbox', { name: 'The earlier run' }).check();
  await expect(app.dialog).toContainText('which the reader gets with it');
});

test('an unfinished batch, shared without replies, shows its true figures', async ({
  vertex: app,
  google,
  page,
  watch,
}) => {
  watch.allowFailedLoads();
  google.onCall = (call, response) =>
    (google.calls.length > 4 ? failWith(403, 'Permission denied') : answerWith(CONTACT))(call, response);
  await load(app, `id,Expected Name\n0,Sam\n${'1,Priya\n'.repeat(99)}`);
  await app.button('Run 100 cases').click();
  await expect(page.getByText('The batch stopped.')).toBeVisible();
  await app.button('Share').click();
  await app.dialog.getByRole('checkbox', { name: /Results of the cases/ }).check();
  await app.dialog.getByRole('checkbox', { name: 'Replies' }).uncheck();
  await page.goto(String((await handOver(app)).addresses[0]));
  await expect(app.region('Summary').getByRole('heading')).toHaveText(/^Incomplete: 3 of 4 \w+ fully correct/);
  await app.button('Show the details').click();
  await expect(page.getByRole('main')).toContainText(/3 of 4 cases correct.*Figures cover 4 of 100 calls/);
  await expect(page.getByRole('tab')).toHaveText([/^\d+ of 100 tried$/, 'Failures 1', /^No answer/, 'By field']);
});
