import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './support/playground.ts';

const SCHEMA = {
  type: 'object',
  properties: { n: { type: 'integer', minimum: 1 } },
  required: ['n'],
  additionalProperties: false,
};
const ERROR = `anthropic.BadRequestError: Error code: 400 - {'type': 'error', 'error': {'type': 'invalid_request_error', 'message': "output_config.format.schema: For 'integer' type, property 'minimum' is not supported <b>here</b>"}}`;

test('a pasted error is explained as text, and leads to its place in the open draft', async ({ simulated, page }) => {
  await simulated.setSchema(JSON.stringify(SCHEMA, null, 2));
  await simulated.button('Import').click();
  await simulated.field('Text to import').fill(ERROR);
  await expect(simulated.region('Preview')).toContainText(/The API rejected the output schema.*<b>here<\/b>/);
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await simulated.button('Show in the editor').click();
  await expect(simulated.dialog).toBeHidden();
  await expect(page.locator('.monaco-editor .selected-text').first()).toBeVisible();
});

test('a pasted reply is checked against the open draft only on request', async ({ simulated, page }) => {
  const reply = { role: 'assistant', content: [{ type: 'text', text: '{"n": 1}' }], stop_reason: 'end_turn' };
  await simulated.button('Import').click();
  await simulated.field('Text to import').fill(JSON.stringify(reply));
  await expect(simulated.region('Preview')).toContainText('not checked against a schema');
  await page.getByLabel('Compare with the open draft').check();
  await expect(simulated.region('Preview')).toContainText('The answer doesn’t match the schema');
});
