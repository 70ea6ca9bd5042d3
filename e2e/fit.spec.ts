import { adaptSchema } from '../core/adapt/adapter.ts';
import { scoreOf } from '../core/adapt/fit/fit.ts';
import { largeReport } from '../core/draft/testing.ts';
import { load, numbered } from './support/cases.ts';
import { expect, test } from './support/playground.ts';
import { answerWith, eventText, failWith, messageEvents } from './support/replies.ts';

const { schema, answer } = largeReport(14, 60);
const sentIn = ({ body }) => JSON.parse(String(body)).output_config.format.schema;

/** Refuses above a ceiling that the page does not know, and otherwise answers in the form that was asked for. */
const withCeiling =
  (ceiling, value = answer, refusal = 'Schema is too complex for compilation.') =>
  (call, response) => {
    const sent = sentIn(call);
    if (scoreOf([sent]) > ceiling) return failWith(400, refusal)(call, response);
    for (let fit = 5; fit <= 300; fit++) {
      if (fit < scoreOf([sent])) continue;
      const adapter = adaptSchema(schema, { fit });
      if (JSON.stringify(adapter.schema) === JSON.stringify(sent))
        return answerWith(JSON.stringify(adapter.encode(value)))(call, response);
    }
    return failWith(500, 'The stand-in does not know this schema.')(call, response);
  };

async function refuse(page) {
  await page.setSchema(schema);
  await page.field('Adapt').check();
  await page.tab('Result');
  await page.run('too-complex');
  await page.button('Fit and run again').click();
}
async function fit(page) {
  await page.setSchema(schema);
  await page.field('Adapt').check();
  await page.field('Fit').and(page.page.getByRole('checkbox')).click();
}
const levels = (page) => page.dialog.getByRole('list', { name: 'Levels' }).getByRole('listitem');
const confirm = (page) => page.button(/^Try (up to \d levels|this level)$/).click();

test.beforeEach(({ watch }) => watch.allowFailedLoads());

test('a refusal is stepped down to the loosest level that is accepted, which can be undone', async ({
  vertex,
  google,
}) => {
  google.onCall = withCeiling(80, answer, 'Grammar compilation timed out.');
  await refuse(vertex);
  await expect(vertex.dialog).toContainText(/Only the accepted call is billed.*\$0\.\d+ at most/);
  expect(google.calls).toHaveLength(1);
  await confirm(vertex);
  await expect(levels(vertex)).toHaveText([/Rejected/, /Rejected/, /Under 72.*Accepted/, /Not tried/]);
  expect(google.calls).toHaveLength(4);
  await vertex.button('Show the result').click();
  await expect(vertex.verdict).toHaveAttribute('data-kind', 'ok');
  await expect(vertex.value).toContainText(/company.*metric_0.*metric_1/);
  await expect(vertex.result).not.toContainText('Earlier draft');
  expect(JSON.parse(await vertex.preview()).output_config.format.schema).toEqual(sentIn(google.calls[3]));

  await vertex.button('Undo').click();
  await expect
    .poll(async () => JSON.parse(await vertex.preview()).output_config.format.schema)
    .toEqual(sentIn(google.calls[0]));
  await vertex.tab('Result');
  await expect(vertex.result).toContainText('Earlier draft');
});

test('when every level is refused, the draft stays and Find the culprit is next', async ({ vertex, google }) => {
  google.onCall = withCeiling(0);
  await refuse(vertex);
  await confirm(vertex);
  await expect(vertex.dialog).toContainText('Every level was rejected');
  expect(new Set(google.calls.map(({ body }) => String(body))).size).toBe(5);
  await vertex.dialog.getByRole('button', { name: 'Find the culprit' }).click();
  await expect(vertex.dialog).toContainText('Find what makes it too complex');
  await vertex.page.keyboard.press('Escape');
  expect(JSON.parse(await vertex.preview()).output_config.format.schema).toEqual(sentIn(google.calls[0]));
});

test('another failure, or Stop, ends it with the draft as it was, and it goes on from there', async ({
  vertex,
  google,
}) => {
  google.onCall = (call, response) =>
    (google.calls.length === 3 ? failWith(529, 'Overloaded') : withCeiling(0))(call, response);
  await refuse(vertex);
  await confirm(vertex);
  await expect(levels(vertex)).toHaveText([/Rejected/, /Failed/, /Not tried/, /Not tried/]);
  google.onCall = () => {};
  await vertex.button('Try up to 3 levels').click();
  await expect.poll(() => google.calls.length).toBe(4);
  await vertex.dialog.getByRole('button', { name: 'Stop' }).click();
  await expect(levels(vertex)).toHaveText([/Rejected/, /Stopped/, /Not tried/, /Not tried/]);
  expect(sentIn(google.calls[3])).toEqual(sentIn(google.calls[2]));
  await vertex.page.keyboard.press('Escape');
  expect(JSON.parse(await vertex.preview()).output_config.format.schema).toEqual(sentIn(google.calls[0]));
});

test('the warning turns Fit on, a field is kept enforced, and Fit goes off again', async ({ vertex }) => {
  await vertex.setSchema(JSON.stringify(schema).replaceAll('"minimum":0,', ''));
  await vertex.problems.getByRole('button', { name: /^Fit under a score of 72/ }).click();
  await expect(vertex.problems).toContainText('No problems');
  await expect(vertex.region('Fit')).toContainText(/Complexity score [\d.]+ under 72/);
  const fields = vertex.region('What is enforced');
  await expect(fields).toContainText(/\d+ fields enforced, \d+ in lists, \d+ as text/);
  await expect(fields).toContainText('not been tested with a real model');
  await vertex.field('Find a field').fill('metric_59');
  await expect(fields.getByRole('listitem')).toContainText('in a list');
  await vertex.field('Keep metric_59 enforced').check();
  await expect(fields.getByRole('listitem')).toHaveText(/^metric_59\s*enforced$/);
  await vertex.field('Score to fit under').fill('2');
  await expect(vertex.region('Fit')).toContainText('The fields that must stay enforced keep it there');
  await vertex.field('Keep metric_59 enforced').uncheck();
  await expect(fields.getByRole('listitem')).toContainText('as text');
  await vertex.field('Fit under').click();
  await expect(vertex.problems).toContainText('too complex');
});

test('a correction speaks of the form that the model wrote', async ({ vertex, google }) => {
  google.onCall = withCeiling(80, { ...answer, metric_3: -1 });
  await fit(vertex);
  await vertex.run('mismatch');
  google.onCall = withCeiling(80);
  await vertex.run('ok', 'Ask for a correction');
  const [, written, told] = JSON.parse(String(google.calls[1].body)).messages;
  const [, list, index] = /At `metric_3`.*You wrote it at `(\w+)\[(\d+)\]\.value`/.exec(JSON.stringify(told));
  expect(JSON.parse(written.content[0].text)[list][index]).toEqual({ key: 'metric_3', value: -1 });
});

test('it can be tried on the simulator', async ({ simulated }) => {
  await fit(simulated);
  await simulated.tab('Result');
  await simulated.simulate('too-complex');
  await simulated.run('too-complex');
  await simulated.button('Fit and run again').click();
  await expect(simulated.dialog).toContainText('made-up complexity limit');
  await confirm(simulated);
  await expect(levels(simulated).first()).toContainText('Rejected');
  await simulated.button('Show the result').click();
  await expect(simulated.verdict).toHaveAttribute('data-kind', 'ok');
});

test('a batch that stops as too complex leads to the same remedy', async ({ vertex, google }) => {
  google.onCall = withCeiling(80);
  await vertex.setSchema(schema);
  await vertex.field('Adapt').check();
  await load(vertex, numbered(3));
  await vertex.button('Run 3 cases').click();
  await vertex.button('Fit and run again').click();
  await vertex.dialog.getByRole('button', { name: /^Try up to/ }).click();
  await vertex.button('Back to the cases').click();
  await vertex.button('Run 3 cases').click();
  await expect(vertex.page.getByText('All 3 done')).toBeVisible();
});

test('an answer is in the user’s own shape while it arrives, and in Present', async ({ vertex, google }) => {
  const text = JSON.stringify(adaptSchema(schema, { fit: 72 }).encode(answer));
  const events = messageEvents([{ type: 'text', text: text.slice(0, text.indexOf('metric_5')) }], 'end_turn');
  google.onCall = (_, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(events.slice(0, 4).map(eventText).join(''));
  };
  await fit(vertex);
  await vertex.button('Run').click();
  await expect(vertex.result).toContainText('Writing');
  await expect(vertex.value).toContainText(/metric_4: ?4/);
  await expect(vertex.value).not.toContainText('_fields');
  await vertex.button('Stop').click();

  google.onCall = withCeiling(80);
  await expect(vertex.verdict).toBeVisible();
  await vertex.run();
  await vertex.button('Present').click();
  await expect(vertex.page.getByRole('term').nth(1)).toHaveText('Metric 0');
});
