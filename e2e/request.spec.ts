import { expect, test } from './support/playground.ts';
import { answerWith, CONTACT } from './support/replies.ts';

test('attachments outlast a reload and are sent whole, and a bad one is refused', async ({ vertex, google, page }) => {
  const png = await vertex.button('Import').screenshot();
  const pdf = Buffer.from('%PDF-1.4\n%%EOF');
  await page.locator('input[type=file][multiple]').setInputFiles([
    { name: 'scan.png', mimeType: 'image/png', buffer: png },
    { name: 'broken.png', mimeType: 'image/png', buffer: Buffer.from('text') },
    { name: 'terms.pdf', mimeType: 'application/pdf', buffer: pdf },
  ]);
  await expect(page.getByText('is not a readable image')).toContainText('broken.png');
  await expect.poll(() => vertex.preview()).toContain('‹base64 of terms.pdf›');
  await page.reload();
  google.onCall = answerWith(CONTACT);
  await vertex.run();
  expect(JSON.parse(String(google.calls[0].body)).messages[0].content).toMatchObject([
    { type: 'image', source: { media_type: 'image/png', data: png.toString('base64') } },
    { type: 'document', source: { media_type: 'application/pdf', data: pdf.toString('base64') } },
    { type: 'text' },
  ]);

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['a,b'], 'table.csv', { type: 'text/csv' }));
    return transfer;
  });
  await vertex.field('Message 1').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByText('is not a JPEG')).toContainText('table.csv');
});

test('tokens are counted on demand, and every setting reaches the body', async ({ vertex, google }) => {
  await vertex.button('Count tokens').click();
  await expect(vertex.button('120 tokens')).toBeVisible();
  expect(google.calls.map(({ url }) => url)).toEqual([expect.stringContaining('count-tokens')]);

  await vertex.choose('Model', 'claude-sonnet-4-6');
  await expect(vertex.button('Count tokens')).toBeVisible();
  await vertex.field('Thinking').selectOption('enabled');
  await vertex.field('Effort').selectOption('low');
  await vertex.setting('Extra request parameters', '{"metadata": ');
  for (const place of [vertex.problems, vertex.region('Prompt')]) {
    await place.getByRole('button', { name: /^Error The [a-z ]+ cannot be read/ }).click();
    await expect(vertex.field('Extra request parameters')).toBeFocused();
  }
  await vertex.setting('Extra request parameters', '{"metadata": {"user_id": "demo"}}');
  google.onCall = answerWith(CONTACT);
  await vertex.run();
  expect(JSON.parse(String(google.calls[1].body))).toMatchObject({
    thinking: { type: 'enabled', budget_tokens: 2048 },
    output_config: { effort: 'low', format: { type: 'json_schema' } },
    metadata: { user_id: 'demo' },
  });
});

test('betas are checked, shown, kept and sent', async ({ vertex, google, page }) => {
  const header = 'some-feature-2027-01-01,task-budgets-2026-03-13';
  await vertex.setting('Betas', '"quoted"');
  await vertex.problems.getByRole('button', { name: /^Error Beta 1 is not a name/ }).click();
  await expect(vertex.field('Betas')).toBeFocused();

  await vertex.setting('Betas', 'some-feature-2027-01-01, ');
  await vertex.setting('Extra request parameters', '{"output_config": {"task_budget": {"total": 50000}}}');
  await vertex.problems.getByRole('button', { name: /Add the beta/ }).click();
  await expect(vertex.field('Betas')).toHaveValue(header.replace(',', '\n'));
  await vertex.tab('Request');
  await expect(vertex.field('Headers')).toContainText(`anthropic-beta: ${header}`);

  await page.reload();
  await vertex.button('Count tokens').click();
  await expect(vertex.button('120 tokens')).toBeVisible();
  google.onCall = answerWith(CONTACT);
  await vertex.run();
  expect(google.calls.map(({ headers }) => headers['anthropic-beta'])).toEqual([header, header]);
});
