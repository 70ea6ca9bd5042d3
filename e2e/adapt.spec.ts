import { expect, test } from './support/playground.ts';
import { answerWith } from './support/replies.ts';

const recipe = (servings: number, second = 'onion') =>
  JSON.stringify({
    title: 'Soup',
    servings,
    grams: ['lentils', second].map((key) => ({ key, value: 250 })),
    minutes: { item_1: 10, item_2: 25 },
  });

test('the derived schema is sent, and the answer is restored, checked and corrected', async ({ vertex, google }) => {
  const sent = () => JSON.parse(String(google.calls.at(-1)?.body));
  await vertex.example('Recipe, with Adapt');
  google.onCall = answerWith(recipe(0));
  await vertex.run('mismatch');
  expect(sent().output_config.format.schema.properties.grams.type).toBe('array');
  expect(await vertex.schema()).toContain('"prefixItems"');

  google.onCall = answerWith(recipe(4));
  await vertex.run('ok', 'Ask for a correction');
  expect(JSON.stringify(sent().messages.at(-1))).toContain('servings');
  await expect(vertex.value).toContainText('lentils: 250');
  await vertex.tab('Raw');
  await expect(vertex.result).toContainText('item_1');
  await vertex.tab('Result');

  google.onCall = answerWith(recipe(4, 'lentils'));
  await vertex.run('mismatch');
  await expect(vertex.result).toContainText('given twice');
});

test('the changes are listed, an answer can be tried, and another document is asked for', async ({
  simulated,
  page,
}) => {
  await simulated.setSchema({ type: 'object', additionalProperties: { type: 'integer', minimum: 1 } });
  await page.getByRole('checkbox', { name: 'Adapt' }).check();
  await expect(simulated.button(/minimum moves into the description.*Validated locally/)).toBeVisible();
  await expect(simulated.button(/list of .* entries.*API enforces/)).toBeVisible();
  await expect(simulated.problems).toContainText('No problems');

  await simulated.tab('Try an answer');
  await simulated.field('An answer in your schema’s format').fill('{"a": 0}');
  await expect(simulated.result).toContainText('It doesn’t match your schema');
  await simulated.field('An answer in your schema’s format').fill('{"a": 1}');
  await expect(simulated.result).toContainText('Valid against your schema');
  await expect(simulated.field('As the model writes it')).toContainText('"key": "a"');

  await simulated.setSchema({ properties: { a: { $ref: 'address.json' } } });
  await expect(simulated.problems).toContainText('Paste that schema into');
});

test('a malformed constraint stops Adapt, and its fix is at hand', async ({ simulated, page }) => {
  await simulated.setSchema({ type: 'object', properties: { age: { type: 'integer', minimum: '18' } } });
  await page.getByRole('checkbox', { name: 'Adapt' }).check();
  await expect(simulated.problems).toContainText('minimum must be a number');
  await simulated.button(/Change it to.*18/).click();
  await expect(simulated.problems).toContainText('No problems');
  expect(JSON.parse(await simulated.schema()).properties.age.minimum).toBe(18);
  await simulated.run();
});
