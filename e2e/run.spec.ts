import { object } from '../core/rules/testing.ts';
import { ACCESS_TOKEN, PROJECT, SUBJECT_TOKEN } from './support/google.ts';
import { expect, test } from './support/playground.ts';
import { answerWith, CONTACT } from './support/replies.ts';

test('both examples reach Google as previewed, after a real token exchange', async ({
  vertex,
  vertexApp,
  google,
  page,
}) => {
  google.onCall = answerWith(CONTACT);
  const contact = await vertex.preview();
  const url = await page.getByTestId('request-url').textContent();
  await vertex.run();
  await expect(vertex.value).toContainText('priya@example.com');
  await expect(vertex.result).not.toContainText('Simulated');
  await expect(vertex.result).toContainText(/In120Out30Costabout \$.+First token.+Total/);
  expect(google.origin + google.calls[0].url).toBe(url);

  google.onCall = answerWith([{ type: 'tool_use', id: 'toolu_1', name: 'get_weather', input: { location: 'Oslo' } }]);
  await vertex.example('Weather tool');
  await vertex.choose('Location', 'eu');
  await vertex.field('Stream').uncheck();
  await vertex.tab('Request');
  await expect(page.getByTestId('request-url')).toContainText(':rawPredict');
  const weather = await vertex.preview();
  await vertex.run('tool-call');
  await expect(vertex.region('Call to get_weather')).toContainText('Oslo');

  expect(google.calls.map(({ body }) => String(body))).toEqual([contact, weather]);
  expect(google.calls[1].url).toBe(
    `/v1/projects/${PROJECT}/locations/eu/publishers/anthropic/models/claude-sonnet-5-5:rawPredict`,
  );
  expect(String(google.credentialCalls[0].body)).toContain(SUBJECT_TOKEN);
  expect(google.calls[0].headers.authorization).toBe(`Bearer ${ACCESS_TOKEN}`);
  await vertex.tab('Raw');
  await expect(vertex.result).toContainText('HTTP 200');
  expect((await page.content()) + JSON.stringify(vertexApp.output)).not.toContain(ACCESS_TOKEN);
});

test('key order, big integers and __proto__ stay as typed, there and back', async ({ vertex, google }) => {
  const schema =
    '{"type":"object","properties":{"2":{"const":9007199254740993},"1":{"const":1.0},"__proto__":{"type":"string"}},"required":["2","1","__proto__"],"additionalProperties":false}';
  google.onCall = answerWith('{"2":9007199254740993,"1":1.0,"__proto__":"<b>é</b>"}');
  await vertex.setSchema(schema);
  await expect.poll(() => vertex.preview()).toContain(schema);
  const preview = await vertex.preview();
  await vertex.run();
  expect(String(google.calls[0].body)).toBe(preview);
  await expect(vertex.value).toHaveText('2: 90071992547409931: 1.0__proto__: "<b>é</b>"Not in the document');
});

test('a schema that does not parse is never sent, and nor is an earlier one', async ({ vertex, google, page }) => {
  await vertex.setSchema('{"type": ');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(vertex.button('Dismiss')).toBeVisible();
  await expect(vertex.button(/The output schema cannot be read \(line 1\)/)).toBeVisible();
  await vertex.tab('Request');
  await expect(vertex.result).toContainText('There is no request to send');
  expect(google.calls).toEqual([]);

  google.onCall = answerWith('"fixed"');
  await vertex.setSchema('{"type": "string"}');
  await vertex.run();
  await expect(page.getByText('cannot be read')).toHaveCount(0);
  expect(google.calls).toHaveLength(1);
});

test('the shortcut runs, and stopping aborts the upstream call', async ({ vertex, google, page }) => {
  google.onCall = () => {};
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect.poll(() => google.calls.length).toBe(1);
  // Any sooner, and it would be a doubled press.
  await page.waitForTimeout(400);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(vertex.verdict).toContainText('You stopped the run');
  expect(await google.calls[0].aborted).toBe(true);
});

test('with no project the simulator answers, says so, and shows how to connect', async ({ simulated }) => {
  await simulated.run();
  await expect(simulated.result).toContainText('No model read the prompt');
  await expect(simulated.value).toContainText(/email: ".+@.+"/);
  await simulated.field('System').fill('Be brief.');
  await expect(simulated.result).toContainText('Earlier draft');
  await simulated.button('Connect Vertex AI').click();
  await expect(simulated.dialog).toContainText('gcloud auth application-default login');
});

test('the table of a value names a field that a row lacks', async ({ vertex, google }) => {
  const text = { type: 'string' };
  await vertex.setSchema(object({ rows: { type: 'array', items: object({ a: text, b: text }) } }));
  google.onCall = answerWith('{"rows":[{"a":"1","b":"2"},{"a":"3"}]}');
  await vertex.run('mismatch');
  await vertex.tab('Table');
  await expect(vertex.region('Table of rows')).toContainText('Must have the property "b"');
});
