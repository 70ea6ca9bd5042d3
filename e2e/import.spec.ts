import AxeBuilder from '@axe-core/playwright';
import { expect, type Playground, test } from './support/playground.ts';
import { answerWith, failWith } from './support/replies.ts';

const CITY = {
  type: 'object',
  properties: { city: { type: 'string' } },
  required: ['city'],
  additionalProperties: false,
};

async function paste(playground: Playground, text: string): Promise<void> {
  await playground.button('Import').click();
  await playground.field('Text to import').fill(text);
}

test('a schema is previewed, replaces only the schema, brings Adapt, and is undone', async ({ simulated, page }) => {
  const [schema, prompt] = [await simulated.schema(), await simulated.field('Message 1').inputValue()];
  await paste(simulated, 'type: object\nproperties:\n  stars: {type: integer, maximum: 5}');
  await expect(simulated.region('Preview')).toContainText(/JSON Schema in YAML.*"maximum": 5/);
  await expect(page.getByLabel('Turn Adapt on, which removes 2 errors')).toBeChecked();
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await simulated.button('Replace the output schema').click();
  expect(await simulated.schema()).toContain('"maximum": 5');
  await expect(page.getByRole('checkbox', { name: 'Adapt' })).toBeChecked();
  await expect(simulated.field('Message 1')).toHaveValue(prompt);
  await simulated.button('Undo').click();
  await expect.poll(() => simulated.schema()).toBe(schema);
});

test('a doubt is asked about, and an error names its line', async ({ simulated }) => {
  await paste(simulated, '{\n"title": }');
  await expect(simulated.dialog.getByRole('alert')).toContainText('Line 2');
  await simulated.field('Text to import').fill('{"title": "Dune"}');
  await simulated.button('A sample').click();
  await simulated.button('Replace the output schema').click();
  expect(JSON.parse(await simulated.schema()).properties).toEqual({ title: { type: 'string' } });
});

test('data that looks like a tool can be read as a sample', async ({ simulated }) => {
  await paste(simulated, '{"name": "resize", "parameters": {"type": "object"}}');
  await simulated.button('Read as a sample').click();
  await expect(simulated.button('Read as tools')).toBeVisible();
  await simulated.button('Replace the output schema').click();
  expect(JSON.parse(await simulated.schema()).required).toEqual(['name', 'parameters']);
});

test('the same schema in another layout shows no changes', async ({ simulated }) => {
  await paste(simulated, JSON.stringify(JSON.parse(await simulated.schema())));
  await expect(simulated.region('Preview')).toContainText('the same schema as now');
});

test('tools are added, and replace those of the same name', async ({ simulated }) => {
  for (const [description, names] of [
    ['Old', ['a', 'b']],
    ['New', ['b', 'c']],
  ] as const) {
    await paste(simulated, JSON.stringify(names.map((name) => ({ name, description, inputSchema: CITY }))));
    await simulated.button('Import 2 tools').click();
  }
  await expect
    .poll(async () => JSON.parse(await simulated.preview()).tools)
    .toMatchObject([{ name: 'a', description: 'Old' }, { name: 'b', description: 'New' }, { name: 'c' }]);
});

test('a dropped curl command opens as a draft that sends its body, attachment included', async ({
  vertex,
  google,
  page,
}) => {
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAEC' } };
  const messages = [{ role: 'user', content: [image, { type: 'text', text: 'Where?' }] }];
  const output_config = { format: { type: 'json_schema', schema: CITY } };
  const body = {
    anthropic_version: 'vertex-2023-10-16',
    max_tokens: 99,
    messages,
    output_config,
    metadata: { user_id: 'u' },
  };
  const path = 'locations/global/publishers/anthropic/models/claude-opus-4-7:rawPredict';
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'where.sh'));
      return transfer;
    },
    `curl https://example.test/v1/projects/p/${path} -d '${JSON.stringify(body)}'`,
  );
  await vertex.problems.dispatchEvent('drop', { dataTransfer });
  await vertex.button('Open as a new draft').click();
  await expect(vertex.button('Drafts: where')).toBeVisible();
  google.onCall = answerWith('{"city":"Oslo"}');
  await vertex.run();
  expect([google.calls[0].url, JSON.parse(String(google.calls[0].body))]).toEqual([
    expect.stringContaining(path),
    body,
  ]);
});

test('Zod runs in the import worker, which loads on demand and alone may compile WebAssembly', async ({
  simulated,
  page,
}) => {
  await simulated.schema();
  expect(page.workers().filter((worker) => worker.url().includes('import'))).toEqual([]);
  await paste(simulated, 'const Trip = z.object({ city: z.string() });');
  await expect(simulated.region('Preview')).toContainText(/Zod source.*"city"/, { timeout: 20_000 });
  expect((await page.request.get(page.url())).headers()['content-security-policy']).not.toContain('wasm');
});

test('a description needs a real model', async ({ simulated }) => {
  await simulated.button('Import').click();
  await simulated.tab('Describe it in words');
  await simulated.field('Description').fill('A city');
  await expect(simulated.dialog).toContainText('needs a real model');
  await expect(simulated.button('Generate the schema')).toBeDisabled();
});

test('a description is drafted by the upstream, whose failure is explained', async ({ vertex, google, watch }) => {
  watch.allowFailedLoads();
  await vertex.button('Import').click();
  await vertex.tab('Describe it in words');
  await vertex.field('Description').fill('A city');
  google.onCall = failWith(403, 'Vertex AI API has not been used in project test-project before or it is disabled.');
  await vertex.button('Generate the schema').click();
  await expect(vertex.dialog.getByRole('alert')).toContainText('API');
  google.onCall = answerWith(`\`\`\`json\n${JSON.stringify(CITY)}\n\`\`\``);
  await vertex.button('Generate the schema').click();
  await vertex.button('Replace the output schema').click();
  expect(JSON.parse(await vertex.schema())).toEqual(CITY);
  expect(JSON.parse(String(google.calls[1].body)).messages).toEqual([{ role: 'user', content: 'A city' }]);
});

test('text that is not imported yet outlasts the dialog', async ({ simulated, page }) => {
  await simulated.button('Import').click();
  await simulated.field('Text to import').fill('type: object');
  await page.keyboard.press('Escape');
  await simulated.button('Import').click();
  await expect(simulated.field('Text to import')).toHaveValue('type: object');
});

test('a partly read schema stays a warning until it is dismissed or replaced', async ({ simulated, page }) => {
  const importSchema = async (text: string, form: string): Promise<void> => {
    await paste(simulated, text);
    await expect(simulated.dialog.getByRole('status')).toHaveText(form);
    await simulated.button('Replace the output schema').click();
  };
  const source = 'from .geo import Place, Zone\nclass Trip(BaseModel):\n    to: Place\n    zone: Zone\n';
  await importSchema(source, 'Pydantic models, partly read');
  await expect(page.getByRole('checkbox', { name: 'Adapt' })).toBeChecked();
  await expect(simulated.problems).toContainText(/2 warnings.*Place is imported.*Zone is imported/);
  await simulated.problems.getByRole('button', { name: 'Dismiss' }).first().click();
  await expect(simulated.problems).not.toContainText('Place');
  await page.reload();
  await expect(simulated.problems).toContainText(/1 warning.*Zone is imported/);
  await importSchema(JSON.stringify(CITY), 'JSON Schema');
  await expect(simulated.problems).toContainText('No problems');
});

test('source code is not offered as a sample', async ({ simulated }) => {
  await paste(
    simulated,
    'reply = client.messages.create(\n  messages=[\n    {"role": "user", "content": "Hi"}\n  ],\n)',
  );
  await expect(simulated.dialog.getByRole('alert')).toContainText('This is source code');
  await expect(simulated.button('Read as a sample')).toBeHidden();
});

test('250 components that refer to each other are imported and adapted', async ({ simulated, page }) => {
  const to = (n: number) => ({ $ref: `#/components/schemas/C${n % 250}` });
  const entries = Array.from({ length: 250 }, (_, n) => [
    `C${n}`,
    { type: 'object', properties: { next: to(n + 1), other: to(n * 7 + 3) } },
  ]);
  await paste(simulated, JSON.stringify({ components: { schemas: Object.fromEntries(entries) } }));
  await simulated.button('Replace the output schema').click();
  await expect(page.getByRole('checkbox', { name: 'Adapt' })).toBeChecked();
  await expect(simulated.problems).toContainText('too complex');
});

test('files picked together are one program, which names the draft', async ({ simulated, page }) => {
  const file = (name: string, text: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  await simulated.button('Import').click();
  await page
    .getByLabel('File to import')
    .setInputFiles([
      file('line.ts', 'export const Line = z.object({ sku: z.string() });'),
      file(
        'invoice.ts',
        'import { Line } from "./line.js";\nexport const Invoice = z.object({ lines: z.array(Line) });',
      ),
    ]);
  await expect(simulated.region('Preview')).toContainText('"sku"', { timeout: 20_000 });
  await expect(page.getByLabel('Start from (2 files)')).toHaveValue('invoice.ts');
  await simulated.button('Replace the output schema').click();
  await expect(simulated.button('Drafts: Invoice')).toBeVisible();
});

test('a Python package is read with its empty files', async ({ simulated }) => {
  const file = (name, text = '') => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  await simulated.button('Import').click();
  await simulated
    .field('File to import')
    .setInputFiles([
      file('__init__.py'),
      file('__init__.py'),
      file('py.typed'),
      file('line.py', 'from pydantic import BaseModel\nclass Line(BaseModel):\n    sku: str\n'),
      file(
        'invoice.py',
        'from pydantic import BaseModel\nfrom .line import Line\nclass Invoice(BaseModel):\n    lines: list[Line]\n',
      ),
    ]);
  await expect(simulated.region('Preview')).toContainText('"sku"', { timeout: 20_000 });
});
