import { expect, test } from './support/playground.ts';
import { answerWith, failWith } from './support/replies.ts';

const object = (properties: object, required: string[] = []) => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const text = { type: 'string' };

test('"too complex" is narrowed down against a ceiling that only the upstream knows', async ({
  vertex,
  google,
  watch,
}) => {
  watch.allowFailedLoads();
  // The dear part looks like any other, so no estimate can find it.
  google.onCall = (call, response) =>
    (String(call.body).includes('"postcode"')
      ? failWith(400, 'Schema is too complex for compilation.')
      : answerWith('{}'))(call, response);
  await vertex.setSchema(
    object({ name: text, address: object({ city: text, postcode: text, street: text }), note: text }),
  );
  await vertex.run('too-complex');
  await vertex.button('Find the culprit').click();
  const confirm = vertex.button(/^Make up to \d+ calls$/);
  const most = Number((await confirm.textContent())?.match(/\d+/));
  expect(google.calls).toHaveLength(1);
  await confirm.click();
  await expect(vertex.dialog).toContainText('This part makes it too complex');
  const probes = google.calls.slice(1).map(({ body }) => JSON.parse(String(body)).max_tokens);
  expect(probes.length).toBeLessThanOrEqual(most);
  expect(new Set(probes)).toEqual(new Set([1]));

  await vertex.dialog.getByRole('button', { name: /postcode/ }).click();
  await expect(vertex.page.getByRole('textbox', { name: /^Output schema/ })).toBeFocused();
  await vertex.button('Find the culprit').click();
  await vertex.button('Apply this change').click();
  expect(google.calls).toHaveLength(probes.length + 1);
  await vertex.run();
  expect(JSON.parse(await vertex.schema())).toEqual(
    object({ name: text, address: object({ city: text, street: text }), note: text }),
  );
});

test('a tool in the extra request parameters is found, though the service is overloaded once', async ({
  vertex,
  google,
  watch,
}) => {
  watch.allowFailedLoads();
  const tool = { name: 'locate', strict: true, input_schema: object({ city: text, postcode: text }) };
  google.onCall = (call, response) => {
    const isTooComplex = /"strict": true.*"postcode"/s.test(String(call.body));
    const usual = isTooComplex ? failWith(400, 'Schema is too complex for compilation.') : answerWith('{}');
    (google.calls.length === 3 ? failWith(529, 'Overloaded') : usual)(call, response);
  };
  await vertex.setting('Extra request parameters', JSON.stringify({ tools: [tool] }));
  await vertex.run('too-complex');
  await vertex.button('Find the culprit').click();
  await vertex.button(/^Make up to \d+ calls$/).click();
  await expect(vertex.dialog).toContainText('locate: postcode');
  await vertex.button('Apply this change').click();
  expect(JSON.parse(await vertex.preview()).tools).toEqual([{ ...tool, input_schema: object({ city: text }) }]);
});
