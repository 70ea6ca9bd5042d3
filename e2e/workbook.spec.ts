import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { file } from './support/cases.ts';
import { runFormwork } from './support/formwork.ts';
import { expect, test } from './support/playground.ts';
import { answerWith } from './support/replies.ts';

const WORKBOOK = fileURLToPath(new URL('fixtures/cases.xlsx', import.meta.url));

test('the page loads a workbook, and points to it when a table is not UTF-8', async ({ simulated, page }) => {
  await simulated.field('Message 1').fill('{{text}}');
  await simulated.button('Cases').click();
  const input = simulated.field('Table or attachments');
  await input.setInputFiles(file('cases.csv', 'text/csv', 'text\nMüller', 'latin1'));
  await expect(page.getByText(/is not UTF-8 text.*\.xlsx workbook itself/)).toBeVisible();
  await input.setInputFiles({ name: 'Cases.XLSX', mimeType: '', buffer: readFileSync(WORKBOOK) });
  await expect(page.getByText('Loaded 4 cases')).toBeVisible();
  await expect(page.getByText('Read the sheet “Cases”')).toBeVisible();
});

test('`formwork run` scores against a workbook’s numbers and dates', async ({ google }) => {
  const folder = mkdtempSync(join(tmpdir(), 'formwork-workbook-'));
  const text = (format?: string) => ({ type: 'string', format });
  const properties = {
    total: { type: 'number' },
    issued: text('date'),
    seen: text('date-time'),
    paid: { type: 'boolean' },
    code: text(),
  };
  const schema = { type: 'object', properties, additionalProperties: false };
  const request = {
    max_tokens: 100,
    messages: [{ role: 'user', content: '{{text}}' }],
    output_config: { format: { type: 'json_schema', schema } },
  };
  writeFileSync(join(folder, 'request.json'), JSON.stringify(request));
  const second = { total: 1.234, issued: '2027-04-03', seen: '2027-03-13T00:00:00Z', paid: false, code: '4711' };
  google.onCall = answerWith(JSON.stringify(second));
  const { stdout } = await runFormwork(['run', join(folder, 'request.json'), '--cases', WORKBOOK], { vertex: google });
  rmSync(folder, { recursive: true });
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).misses.length),
  ).toEqual([5, 0, 2, 1]);
});
