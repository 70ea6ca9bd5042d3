import AxeBuilder from '@axe-core/playwright';
import { file, progress } from './support/cases.ts';
import type { Handler } from './support/google.ts';
import { expect, type Playground, test } from './support/playground.ts';
import { answerWith } from './support/replies.ts';

const schemaWith = (key: string) => ({
  type: 'object',
  properties: { [key]: { type: 'string' } },
  required: [key],
  additionalProperties: false,
});
const tool = (name: string, description: string) => ({
  name,
  description,
  strict: true,
  input_schema: schemaWith('id'),
});
const REQUEST = {
  anthropic_version: 'vertex-2023-10-16',
  max_tokens: 1000,
  messages: [{ role: 'user', content: '{{ask}} {{order}}' }],
  tools: [
    tool('find_order', 'Looks up an order.'),
    tool('track_parcel', 'Says where a parcel is.'),
    tool('cancel_order', 'Deals with an order.'),
  ],
  output_config: { format: { type: 'json_schema', schema: schemaWith('city') } },
};
const CLEARER = 'Cancels an order. Use it only when asked to cancel.';

/** Eight cases of three turns, then two that end at `cancel_order`. */
const TABLE = [
  'ask,order,place,expected.tool,expected.track_parcel.id,expected.city',
  ...'Riga Oslo Bern Rome Graz Lyon Cork Brno'
    .split(' ')
    .map((city, at) => `Where is,A${at + 1},${city},find_order > track_parcel,P-A${at + 1},${city}`),
  ...[9, 10].map((number) => `Cancel,A${number},Kiel,find_order > cancel_order,,`),
].join('\n');

/** The mistakes that the stand-in makes under each description, by order. */
const PLANTED: Record<string, Record<string, string>> = {
  vague: { A2: 'tool', A5: 'tool', A7: 'tool', A3: 'argument' },
  clear: { A3: 'argument', A4: 'answer', A10: 'tool' },
};

/** It knows the parcel and the city only from the results that it is sent. */
const agent: Handler = (call, response) => {
  const { messages, tools } = JSON.parse(String(call.body));
  const order = messages[0].content.split(' ').at(-1);
  const mistake = PLANTED[tools[2].description === CLEARER ? 'clear' : 'vague']?.[order];
  const use = (name: string, id: string) =>
    answerWith([{ type: 'tool_use', id: `toolu_${name}`, name, input: { id } }]);
  if (messages.length === 1) return use('find_order', order)(call, response);
  const { parcel, city } = JSON.parse(messages.at(-1).content[0].content);
  if (city) return answerWith(JSON.stringify({ city: mistake === 'answer' ? 'Paris' : city }))(call, response);
  const cancels = messages[0].content.startsWith('Cancel') !== (mistake === 'tool');
  const id = cancels || mistake === 'argument' ? order : parcel;
  return use(cancels ? 'cancel_order' : 'track_parcel', id)(call, response);
};

async function setUp(app: Playground, table = TABLE) {
  await app.button('Import').click();
  await app.field('Text to import').fill(JSON.stringify(REQUEST));
  await app.button('Open as a new draft').click();
  await app.tool('find_order');
  await app.field('Canned result').fill('{"parcel": "P-{{order}}"}');
  await app.tool('track_parcel');
  await app.field('Canned result').fill('{"city": "{{place}}"}');
  await app.button('Cases').click();
  await app.field('Table or attachments').setInputFiles(file('cases.csv', 'text/csv', table));
}

async function expectPlantedChanges(app: Playground) {
  await app.tab('Compare');
  await expect(app.region('Comparison')).toContainText('3 fixed, 2 broken');
  await expect(app.region('What changed in the request')).toContainText(CLEARER);
  const outcomes = { Fixed: [2, 5, 7], Broken: [4, 10], 'Still wrong': [3], 'Still correct': [1, 6, 8, 9] };
  for (const [outcome, numbers] of Object.entries(outcomes)) {
    await app.tab(`${outcome} ${numbers.length}`);
    await expect(app.page.getByRole('article').getByText(/^Case \d+$/)).toHaveText(numbers.map((n) => `Case ${n}`));
  }
}

test('a clearer description of a tool shows exactly the planted fixes and regressions', async ({ vertex, google }) => {
  google.onCall = agent;
  await setUp(vertex);
  await expect(vertex.field('Variants and running')).toContainText('That assumes 2.8 turns per case');
  await vertex.button('Run 10 cases').click();
  await expect(progress(vertex)).toHaveText('All 10 done');
  await expect(vertex.page.getByText('6 of 10').first()).toBeVisible();
  expect(google.calls).toHaveLength(5 * 3 + 5 * 2);
  const [wrongTool, wrongArgument] = [vertex.button(/Where is · A2/), vertex.button(/Where is · A3/)];
  await expect(wrongTool).toContainText(/cancel_order\s*no answer.*city\s*no answer, expected Oslo/);
  await expect(wrongTool.getByLabel('Not as expected')).toHaveCount(1);
  await expect(wrongArgument).toContainText('expected P-A3');
  await expect(wrongArgument.getByLabel('Not as expected')).toHaveCount(0);

  await vertex.button('Editor').first().click();
  await vertex.tool('cancel_order');
  await vertex.field('Tool description').fill(CLEARER);
  await vertex.button('Cases').click();
  await vertex.button('Run 10 cases').click();
  await expect(vertex.page.getByText('7 of 10').first()).toBeVisible();
  await expectPlantedChanges(vertex);
});

test('so does a variant with that description', async ({ vertex, google }) => {
  google.onCall = agent;
  await setUp(vertex);
  await vertex.button('Add a variant').click();
  await vertex.button('Edit prompt, schema and tools').click();
  await vertex.tab('cancel_order');
  await vertex.field('Description of cancel_order').fill(CLEARER);
  await expect(vertex.region('Difference from A')).toContainText(`-Deals with an order.+${CLEARER}`);
  await vertex.button('Done').click();
  await vertex.button('Run 10 cases').click();
  await expect(progress(vertex)).toHaveText('All 20 done');
  await expectPlantedChanges(vertex);
});

test('after a reload, a case goes on from its last finished turn', async ({ vertex, google, page, watch }) => {
  watch.allowFailedLoads();
  page.on('dialog', (dialog) => dialog.accept());
  google.onCall = (call, response) => google.calls.length === 3 || agent(call, response);
  await setUp(vertex, TABLE.split('\n', 2).join('\n'));
  await vertex.button('Run 1 case').click();
  await expect.poll(() => google.calls.length).toBe(3);
  await page.reload();
  await vertex.button('Resume').click();
  await expect(progress(vertex)).toHaveText('All 1 done');
  expect(google.calls.map(({ body }) => JSON.parse(String(body)).messages.length)).toEqual([1, 3, 5, 5]);
  await vertex.button(/Where is.*Riga/).click();
  await vertex.tab('Conversation');
  await expect(vertex.region('Conversation')).toContainText(
    /Where is A1.*Call to find_order.*Result of find_order.*P-A1.*Call to track_parcel.*Result of track_parcel.*Model.*Riga/s,
  );
});

test('an unchecked choice of tool is named before the run, and the simulator finishes a case', async ({
  simulated,
}) => {
  await setUp(simulated, 'ask,order,place\nWhere is,A1,Riga');
  await expect(simulated.field('Variants and running')).toContainText('Tool choice is not checked');
  await simulated.button('Run 1 case').click();
  await expect(progress(simulated)).toHaveText('All 1 done');
  await simulated.button(/Where is/).click();
  await expect(simulated.region('Verdict of the case')).toContainText(/^Valid/);
  await simulated.tab('Conversation');
  await expect(simulated.region('Conversation')).toContainText(/Simulated.*Result of find_order.*Model.*"city"/s);
});

test('a variant’s schema is checked as it is typed, beside its difference from the draft', async ({
  simulated,
  page,
}) => {
  const own = await simulated.schema();
  await simulated.button('Cases').click();
  await simulated.button('Add a variant').click();
  await simulated.button('Edit prompt and schema').click();
  const problems = simulated.region('Problems of the variant');
  await expect(problems).toContainText('No problems');
  await simulated.dialog.getByRole('textbox', { name: 'Schema' }).focus();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.press('Delete');
  await page.keyboard.type('{"type": "object", "properties": {"town": {"type": "string"}}, "required": ["town"]}');
  await expect(problems).toContainText('additionalProperties');
  await expect(simulated.dialog.locator('.squiggly-error')).toHaveCount(1);
  await expect(simulated.region('Difference from A')).toContainText('"town"');
  expect((await new AxeBuilder({ page }).include('dialog').exclude('.monaco-editor').analyze()).violations).toEqual([]);
  await problems.getByRole('button', { name: /^Fix: / }).click();
  await expect(problems).toContainText('No problems');
  await expect(simulated.dialog.locator('.view-lines')).toContainText(/"town".*additionalProperties/);
  await simulated.button('Done').click();
  await expect(simulated.field('Variant B')).toContainText('own schema');
  await simulated.button('Edit prompt and schema').click();
  await simulated.button('Use A’s text').click();
  await page.keyboard.press('Escape');
  await expect(simulated.field('Variant B')).not.toContainText('own schema');
  await simulated.button('Editor').first().click();
  expect(await simulated.schema()).toBe(own);
});
