import { readFile } from 'node:fs/promises';
import { file, load, numbered, progress } from './support/cases.ts';
import type { Received } from './support/google.ts';
import { expect, Playground, test } from './support/playground.ts';
import { answerWith, CONTACT, failWith, sendJson } from './support/replies.ts';

const idOf = ({ body }: Received) => Number(/Case (\d+)/.exec(String(body))?.[1]);
const contact = (name: string) => CONTACT.replace('Priya', name);

async function addVariant(app: Playground) {
  await app.button('Add a variant').click();
  await app.field('Variant B').getByLabel('Model').selectOption({ label: 'Haiku 5.5' });
}

async function exported(app: Playground, form: string) {
  const [download] = await Promise.all([app.page.waitForEvent('download'), app.button(form).click()]);
  return (await readFile(await download.path(), 'utf8')).trim().split('\n');
}

test('200 cases on two variants survive faults and a reload, and no finished call is repeated', async ({
  vertex,
  google,
  page,
  watch,
}) => {
  watch.allowFailedLoads();
  test.slow();
  const tried = new Set<string>();
  const finished: string[] = [];
  let isHolding = true;
  let held = 0;
  google.onCall = (call, response) => {
    const id = idOf(call);
    const key = `${id}${call.url.includes('haiku') ? 'B' : 'A'}`;
    if (isHolding && id >= 100) return held++;
    const isFirst = tried.size < tried.add(key).size;
    if (isFirst && id % 10 === 3)
      return sendJson(response.setHeader('retry-after', '0'), 429, {
        error: { code: 429, message: 'Resource exhausted.', status: 'RESOURCE_EXHAUSTED' },
      });
    if (isFirst && id % 100 === 14) return response.destroy();
    if (isFirst && id % 100 === 25) return response.writeHead(200).write('{"id":', () => response.destroy());
    finished.push(key);
    return (id % 20 === 7 ? answerWith('{"name":"', 'max_tokens') : answerWith(contact(key)))(call, response);
  };
  await load(vertex, numbered(200));
  await addVariant(vertex);
  await vertex.button('Run 200 cases').click();
  await expect(progress(vertex)).toHaveText('200 of 400 done', { timeout: 40_000 });
  expect(held).toBeGreaterThan(0);

  await page.reload();
  isHolding = false;
  await expect(progress(vertex)).toHaveText('200 of 400 done');
  await vertex.button('Resume').click();
  await expect(progress(vertex)).toHaveText('All 400 done', { timeout: 40_000 });

  const keys = Array.from({ length: 200 }, (_, id) => [`${id}A`, `${id}B`]).flat();
  expect(finished.toSorted()).toEqual(keys.toSorted());
  const lines = (await exported(vertex, 'JSON Lines')).map((line) => JSON.parse(line));
  expect(lines.map(({ input, variant, kind, value }) => [input.id + variant, value?.name ?? kind])).toEqual(
    keys.map((key) => [key, Number.parseInt(key, 10) % 20 === 7 ? 'truncated' : key]),
  );
});

test('misses and disagreements are found, opened, rerun and exported', async ({ vertex, google, page, watch }) => {
  watch.allowFailedLoads();
  google.onCall = (call, response) =>
    (idOf(call) === 3
      ? failWith(400, 'Bad')
      : answerWith(contact(idOf(call) === 2 && call.url.includes('haiku') ? '=Bo' : 'Al')))(call, response);
  await load(vertex, 'Leads;\n\nID;Expected Name\n001;Al\n002;Al\n003;');
  await addVariant(vertex);
  await vertex.button('Run 3 cases').dblclick();
  await expect(progress(vertex)).toHaveText('All 6 done');
  await expect(vertex.field('Batch').getByRole('option')).toHaveCount(1);
  await vertex.tab('Failures 1');
  await vertex.tab('No answer 2');
  await vertex.tab('By field');
  await expect(page.getByRole('row', { name: /^name/ })).toContainText(
    /2 of 2 100%1 of 2 50%.*Variants differ in 1 of 2/,
  );
  await vertex.tab('Disagreements 1');
  await vertex.button(/=Bo/).click();
  await expect(vertex.dialog).toContainText('Expected Al');
  await vertex.tab('Request');
  await expect(vertex.dialog).toContainText('Case 002');
  await page.keyboard.press('Escape');

  google.onCall = answerWith(CONTACT);
  await vertex.button(/^Rerun 2/).click();
  await expect(page.getByRole('tab', { name: /No answer/ })).toBeHidden();
  expect(google.calls.slice(6).map(idOf)).toEqual([3, 3]);
  expect((await exported(vertex, 'CSV'))[4]).toContain(`2,002,Al,B,1,ok,false,"'=Bo"`);
});

test('a setup error and the spending limit pause a batch, and a new tab goes on with it', async ({
  vertex,
  vertexApp,
  google,
  context,
  watch,
}) => {
  watch.allowFailedLoads();
  google.onCall = failWith(403, 'Permission denied');
  await load(vertex, numbered(8));
  await vertex.button('Run 8 cases').click();
  await expect(vertex.page.getByText('The batch stopped.')).toBeVisible();
  expect(google.calls).toHaveLength(1);

  google.onCall = answerWith(CONTACT);
  await vertex.field('Spending limit').fill('0.0001');
  await vertex.button('Resume').click();
  await expect(vertex.page.getByText('Paused at the spending limit')).toBeVisible();
  await expect(progress(vertex)).toHaveText('1 of 8 done');

  const next = await new Playground(await context.newPage()).open(`${vertexApp.url}/cases`);
  await next.button('Run 8 cases').click();
  await expect(progress(next)).toHaveText('All 8 done');
  expect(google.calls.slice(1).map(idOf).sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
});

test('Stop keeps the calls under way and starts no more', async ({ vertex, google }) => {
  const held: (() => void)[] = [];
  google.onCall = (call, response) =>
    idOf(call) === 0 ? answerWith(CONTACT)(call, response) : held.push(() => answerWith(CONTACT)(call, response));
  await load(vertex, numbered(20));
  await vertex.button('Run 20 cases').click();
  await expect.poll(() => held.length).toBe(5);
  await vertex.button('Stop').click();
  for (const answer of held) answer();
  await expect(vertex.button('Resume')).toBeVisible();
  await expect(progress(vertex)).toHaveText('6 of 20 done');
  expect(google.calls).toHaveLength(6);
});

test('a placeholder needs its column, and a single run uses the selected row', async ({ simulated }) => {
  await load(simulated, 'other\na\nb');
  await expect(simulated.field('Variants and running')).toContainText('has no column');
  await expect(simulated.button('Run the cases')).toBeDisabled();
  await simulated.field('Name of column 1').fill('ID');
  await simulated.field('Use case 2').check();
  await simulated.field('ID of case 2').fill('007');
  await simulated.button('Editor').click();
  expect(await simulated.preview()).toContain('Case 007');
});

test('each file makes a case, once', async ({ vertex, google }) => {
  const files = ['a', 'b'].map((name) => file(`${name}.pdf`, 'application/pdf', `%PDF-${name}`));
  await vertex.button('Cases').click();
  await vertex.field('Table or attachments').setInputFiles(files);
  await vertex.button('Remove case 2').click();
  await vertex.field('Table or attachments').setInputFiles(files);
  await vertex.button('Run 2 cases').click();
  await expect(progress(vertex)).toHaveText('All 2 done');
  expect(google.calls.map(({ body }) => atob(JSON.parse(String(body)).messages[0].content[0].source.data))).toEqual([
    '%PDF-a',
    '%PDF-b',
  ]);
});

test('leaving a billed batch is asked about, and it goes on with its own target only', async ({
  vertex,
  google,
  page,
  watch,
}) => {
  watch.allowFailedLoads();
  google.onCall = () => {};
  await load(vertex, numbered(3));
  await vertex.button('Run 3 cases').click();
  await expect.poll(() => google.calls.length).toBe(1);
  const asked: string[] = [];
  page.once('dialog', (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.reload();
  expect(asked).toEqual(['beforeunload']);

  await vertex.button(/^Target: /).click();
  await vertex.dialog.getByRole('radio').last().check();
  await page.keyboard.press('Escape');
  await vertex.button('Resume').click();
  await expect(page.getByText('This batch belongs to Vertex AI')).toBeVisible();
  expect(google.calls).toHaveLength(1);
});

test('a valid answer that misses is marked as failed, and stays with its own draft', async ({
  vertex,
  google,
  page,
}) => {
  google.onCall = answerWith(contact('Ada'));
  await load(vertex, 'id,expected.name\n1,Grace');
  await vertex.button('Run 1 case').click();
  await expect(page.getByTitle('Valid, but with 1 value not as expected').getByLabel('Error')).toBeVisible();
  await vertex.button('Editor').click();
  await vertex.example('Invoice');
  await vertex.button('Cases').click();
  await expect(vertex.button('Create a table')).toBeVisible();
  await vertex.tab('Results');
  await vertex.field('Batch').selectOption({ index: 1 });
  await expect(page.getByText('These results are from another draft')).toBeVisible();
});

test('the print of a batch has the rows that are scrolled out of view', async ({ simulated, page }) => {
  await load(simulated, numbered(60));
  await simulated.button('Run 60 cases').click();
  await expect(progress(simulated)).toHaveText('All 60 done', { timeout: 40_000 });
  await simulated.button('Present').click();
  await simulated.button('Show the details').click();
  const rows = simulated.region('Results of the cases').getByRole('button');
  await expect(rows.first()).toBeVisible();
  expect(await rows.count()).toBeLessThan(60);
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  expect(await rows.count()).toBe(60);
});

test('Stop now cancels a call that hangs, and Resume makes it again', async ({ vertex, google, page, watch }) => {
  watch.allowFailedLoads();
  google.onCall = (call, response) => idOf(call) !== 1 && answerWith(CONTACT)(call, response);
  await load(vertex, `Leads\n${numbered(3)}`);
  await expect(page.getByText('Skipped row 1, above the header: “Leads”.')).toBeVisible();
  await vertex.button('Run 3 cases').click();
  await expect(progress(vertex)).toHaveText('2 of 3 done');
  await vertex.button('Stop').click();
  await vertex.button('Stop now').click();
  await expect(page.getByText('Cancelled 1 call in progress')).toBeVisible();
  google.onCall = answerWith(CONTACT);
  await vertex.button('Resume').click();
  await expect(progress(vertex)).toHaveText('All 3 done');
});
