import AxeBuilder from '@axe-core/playwright';
import { load, numbered, progress } from './support/cases.ts';
import { textPdf } from './support/pdf.ts';
import { expect, type Playground, test } from './support/playground.ts';
import { answerWith, type Block, CONTACT, failWith } from './support/replies.ts';

const sent = (google) => JSON.parse(String(google.calls.at(-1).body)).messages;
const roles = (google) => sent(google).map(({ role }) => role);
const mark = (app: Playground) => app.page.getByTitle(/^No model wrote this turn/);
const question = (app: Playground) => app.page.getByRole('dialog', { name: /simulated turns/ });

async function chooseTarget(app: Playground, name: RegExp) {
  await app.button(/^Target: /).click();
  await app.page.getByRole('radio', { name }).check();
  await app.page.keyboard.press('Escape');
}

/** Leaves a simulated turn in the conversation, and a real model as the target. */
async function continueSimulated(app: Playground) {
  await chooseTarget(app, /^Simulat/);
  await app.run();
  await app.button('Add a message').click();
  await app.field('Message 3').fill('And again?');
  await expect(mark(app)).toHaveText('Simulated');
  await chooseTarget(app, /^Vertex/);
}

test('an answer joins the conversation as it was written, once, and can be taken out', async ({ vertex, google }) => {
  const text = CONTACT.replace('Priya', '{{name}}');
  const turn: Block[] = [
    { type: 'thinking', thinking: 'Hm.', signature: 'c2lnbmVk' },
    { type: 'text', text },
  ];
  await load(vertex, 'name\nAda', 'About {{name}}');
  await vertex.button('Editor').click();
  google.onCall = answerWith(turn);
  await vertex.run();
  await vertex.button('Add a message').click();
  await vertex.button('Undo').click();
  await expect(vertex.field('Message 2')).toBeHidden();

  await vertex.button('Add a message').click();
  await expect(vertex.field('Message 2')).toHaveValue(text);
  await expect(vertex.field('Message 3')).toBeFocused();
  await expect(mark(vertex)).toBeHidden();
  await vertex.page.keyboard.type('More on {{name}}');
  await vertex.button('Add a message').click();
  await expect(vertex.field('Message 4')).toHaveValue('');
  await vertex.button('Remove message 4').click();
  await vertex.run();
  expect(sent(google)).toEqual([
    { role: 'user', content: 'About Ada' },
    { role: 'assistant', content: turn },
    { role: 'user', content: 'More on Ada' },
  ]);
});

test('a stale, cut-off or failed answer stays out', async ({ vertex, google, watch }) => {
  watch.allowFailedLoads();
  for (const [handler, kind] of [
    [answerWith(CONTACT), 'ok'],
    [answerWith('{"name":"P', 'max_tokens'), 'truncated'],
    [failWith(400, 'No.'), 'bad-request'],
  ] as const) {
    google.onCall = handler;
    await vertex.run(kind);
    if (kind === 'ok') await vertex.field('Message 1').fill('Another question');
    await vertex.button('Add a message').click();
    await expect(vertex.field('Message 2')).toHaveValue('');
    await vertex.button('Remove message 2').click();
  }
});

test('tool calls join with their results', async ({ vertex, google }) => {
  await vertex.example('Trip planner');
  google.onCall = answerWith([{ type: 'tool_use', id: 'toolu_1', name: 'get_weather', input: { location: 'Bern' } }]);
  await vertex.run('tool-call');
  await vertex.field('Result of get_weather').fill('Rain');
  await vertex.button('Add a message').click();
  await vertex.field('Message 3').fill('Be brief.');
  await vertex.run('tool-call');
  expect(sent(google)[2].content).toEqual([
    { type: 'tool_result', tool_use_id: 'toolu_1', content: 'Rain' },
    { type: 'text', text: 'Be brief.' },
  ]);
});

test('a run asks once before it sends simulated turns, also after a reload', async ({ vertex, google, page }) => {
  google.onCall = answerWith(CONTACT);
  await continueSimulated(vertex);
  await page.reload();
  await vertex.button('Run').click();
  await expect(question(vertex)).toBeVisible();
  expect((await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).analyze()).violations).toEqual([]);
  await page.keyboard.press('Escape');
  await vertex.button('Run').click();
  expect(google.calls).toEqual([]);
  await vertex.run('ok', 'Send anyway');
  await vertex.run();
  expect(google.calls).toHaveLength(2);
  expect(roles(google)).toEqual(['user', 'assistant', 'user']);
});

test('a sample answer is marked, and Present asks about it', async ({ vertex, google }) => {
  await vertex.example('Ticket triage');
  await expect(vertex.verdict).toBeVisible();
  await vertex.button('Add a message').click();
  await vertex.field('Message 3').fill('Why?');
  await expect(mark(vertex)).toHaveText('Sample answer');
  await vertex.button('Present').click();
  await vertex.button('Run').click();
  await vertex.button('Remove it and run').click();
  await expect.poll(() => google.calls.length).toBe(1);
  expect(roles(google)).toEqual(['user', 'user']);
});

test('a batch asks before its first call', async ({ vertex, google }) => {
  google.onCall = answerWith(CONTACT);
  await continueSimulated(vertex);
  await load(vertex, numbered(3));
  await vertex.button('Run 3 cases').click();
  await expect(question(vertex)).toBeVisible();
  expect(google.calls).toEqual([]);
  await vertex.button('Remove it and run').click();
  await expect(progress(vertex)).toContainText('All 3 done');
  expect(roles(google)).toEqual(['user', 'user']);
});

test('the turns of a simulated tool loop are marked, and go with their results', async ({ vertex, google }) => {
  await vertex.example('Trip planner');
  await chooseTarget(vertex, /^Simulat/);
  await vertex.simulate('tool-call');
  await vertex.run('tool-call');
  await vertex.button(/^Send the results? and continue/).click();
  await expect(mark(vertex)).toHaveText('Simulated');
  await chooseTarget(vertex, /^Vertex/);
  await vertex.button('Run').click();
  await vertex.button('Remove it and run').click();
  await expect.poll(() => google.calls.length).toBe(1);
  expect(roles(google)).toEqual(['user']);
});

test('Fit asks too, and the search for the culprit sends no conversation', async ({ vertex, google, page, watch }) => {
  watch.allowFailedLoads();
  const properties = Object.fromEntries(Array.from({ length: 90 }, (_, at) => [`f${at}`, { type: 'string' }]));
  await vertex.setSchema({
    type: 'object',
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  await continueSimulated(vertex);
  await chooseTarget(vertex, /^Simulat/);
  await vertex.simulate('too-complex');
  await vertex.run('too-complex');
  await chooseTarget(vertex, /^Vertex/);

  await vertex.button('Find the culprit').click();
  await vertex.button(/^Make up to/).click();
  await expect(vertex.dialog).toContainText('accepted this time');
  expect(sent(google)).toEqual([{ role: 'user', content: 'Hi' }]);
  await page.keyboard.press('Escape');

  await vertex.button('Fit and run again').click();
  await vertex.button(/^Try (up to|this)/).click();
  await expect(question(vertex)).toBeVisible();
  expect(google.calls).toHaveLength(1);
  await vertex.button('Remove it and run').click();
  await expect.poll(() => google.calls.length).toBe(2);
  expect(roles(google)).toEqual(['user', 'user']);
});

test('a file attaches wherever it is dropped on a message', async ({ simulated, page }) => {
  const places = ['Role of message 1', 'Message 1', 'Preview 0.pdf', 'Attach an image or PDF'];
  for (const [at, place] of places.entries()) {
    const dataTransfer = await page.evaluateHandle(
      ({ bytes, name }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name, { type: 'application/pdf' }));
        // A file that is dragged from another page comes with its address.
        transfer.setData('text/plain', name);
        return transfer;
      },
      { bytes: [...textPdf([[place]])], name: `${at}.pdf` },
    );
    await simulated.field(place).dispatchEvent('drop', { dataTransfer });
    await expect(simulated.button(`Preview ${at}.pdf`)).toBeVisible();
  }
  await expect(simulated.dialog).toBeHidden();
});
