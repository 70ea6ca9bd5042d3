import { expect, test } from 'vitest';
import { newDraft } from '../draft/draft.ts';
import { readJson } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { claudeTool } from '../schema/claude-tool.ts';
import { snapshotPage } from '../snapshot/page.ts';
import { readImport } from './read.ts';

const SCHEMA =
  '{"type":"object","properties":{"2":{"const":12345678901234567891},"1":{"type":"null"}},"additionalProperties":false}';
const PYTHON = SCHEMA.replaceAll('"', "'").replace('false', 'False');
const YAML =
  'type: object\nproperties:\n  2: {const: 12345678901234567891}\n  1: {type: "null"}\nadditionalProperties: false\n';
const fenced = (text, language = 'json') => `Here's the schema:\n\n\`\`\`${language}\n${text}\n\`\`\`\nEnjoy.`;
const minified = (text) => stringify(readJson(text));

test.each([
  [SCHEMA, 'JSON Schema', ''],
  [
    `\ufeff// ours\r\n${SCHEMA.replace('false', 'false, /* closed */\r\n')}\r\n`,
    'JSON Schema',
    'comments and trailing commas',
  ],
  [fenced(SCHEMA), 'JSON Schema, from Markdown', ''],
  [`${fenced('{"a": 1}')}\n${fenced(SCHEMA)}`, 'JSON Schema, from Markdown', 'block at line 3'],
  [`1. Save this:\n   ~~~\n   ${SCHEMA}\n   ~~~`, 'JSON Schema, from Markdown', ''],
  [`Use this.\n${SCHEMA}\nThanks`, 'JSON Schema', 'from line 3'],
  [PYTHON, 'JSON Schema as a Python dict', ''],
  [
    `import json\n\nSCHEMA: dict[str, Any] = ${PYTHON}  # ours\nprint(SCHEMA)`,
    'JSON Schema as a Python dict',
    'before line 3',
  ],
  [`export const schema = ${SCHEMA.replace('"type"', 'type')} as const;`, 'JSON Schema as a JavaScript object', ''],
  [`\ufeff# ours\r\n${YAML.replaceAll('\n', '\r\n')}`, 'JSON Schema in YAML', 'comments'],
  [YAML.replaceAll('\n', '\r'), 'JSON Schema in YAML', ''],
  [fenced(YAML, 'yaml'), 'JSON Schema in YAML, from Markdown', ''],
  [
    `{"type":"json_schema","json_schema":{"name":"a","strict":true,"schema":${SCHEMA}}}`,
    'A response format',
    '`name`, `strict`',
  ],
  [
    `{"output_config":{"effort":"low","format":{"type":"json_schema","schema":${SCHEMA}}}}`,
    'A response format',
    '`effort`',
  ],
])('%j gives the schema exactly', async (text, form, note) => {
  const read = await readImport(text);
  expect(read).toMatchObject({ kind: 'schemas', form });
  expect([minified(read.schema), /[\r\ufeff]/.test(read.schema)]).toEqual([SCHEMA, false]);
  expect(read.notes.join()).toContain(note);
});

test.each([
  ['{\n"type": "object"\n"required": []}', 3, 'Expected `,`'],
  [fenced('{\n"type": }'), 5, 'Expected a value'],
  ["{\n'type': 'object',\n'enum': COLOURS}", 3, '`COLOURS`'],
  ["{'a':\n f'{b}'}", 2, 'running the code'],
  ["{'additionalProperties': False,\n'properties': {NAME: {}}}", 2, '`NAME`'],
  ["{'a': 'b}", 1, 'not closed'],
  ['type: object\ntype: string', 2, 'unique'],
  ['type: number\nmaximum: .inf', 2, '`.inf`'],
  ['type: object\nproperties: !include a.yaml', 2, '!include'],
  ['type: object\nproperties: &a\n  b: *a', undefined, 'holds itself'],
  ['{"a":1}\n{"a":}', 2, 'Expected a value'],
  ['curl https://example.test \\\n -d @request.json', 2, '`request.json`'],
  ['curl https://example.test', 1, 'no body'],
  ['curl x -d \'{\n"max_tokens": MAX}\'', 2, '`MAX`'],
  ['curl x -d @- <<EOF\n{}', 2, 'closing `EOF`'],
  ['{"formwork": "snapshot", "version": 1', undefined, 'damaged'],
  ['{"required": ["a" "b"], "title": "None"}', 1, 'Expected `,`'],
  ['Body:\n{\n"max_tokens": MAX}\ncurl x -d @request.json', 3, '`MAX`'],
  ['Dear Sir', undefined, 'none of the forms'],
  ['[]', undefined, 'empty'],
  ['['.repeat(100_000), 1, '128 levels'],
])('text %# is an error with its line', async (text, line, words) => {
  const { kind, ...error } = await readImport(text);
  expect([kind, error.line, error.message]).toEqual(['error', line, expect.stringContaining(words)]);
});

test.each([
  '{"title": "Dune", "description": "Sand"}',
  '{"type": "object", "name": "chair"}',
  '{"age": {"type": "integer"}}',
  'Note: call me',
])('%s is asked about', async (text) => {
  const [open, schema, sample] = await Promise.all(
    [undefined, 'schema', 'sample'].map((as) => readImport(text, { as })),
  );
  expect([open.kind, schema.choices, sample.choices]).toEqual(['ambiguous', 'peers', 'readings']);
});

test.each([
  ["{'enum': (+1, -.5, 0x1F, 1_000, (2), (), None)}", '[1,-0.5,31,1000,2,[],null]'],
  [`{'enum':\u00a0[r'\\d', 'a' \\\n 'b', """c\n"d" """]}`, '["\\\\d","ab","c\\n\\"d\\" "]'],
  ["{'enum': [True, // ours\n]}", '[true]'],
  ['{enum: [`a\\`b`, {default: 1, 2: null},]}', '["a`b",{"default":1,"2":null}]'],
])('the literal %s keeps its values', async (text, values) => {
  expect(minified((await readImport(text)).schema)).toBe(`{"enum":${values}}`);
});

test.each([
  "{'enum': [1 + 2]}",
  "{'enum': [x for x in y]}",
  "{'enum': [1], **more}",
  '{enum: [1], ...more}',
  '{enum: [/a/]}',
])('the expression in %s is refused', async (text) =>
  expect(await readImport(text)).toMatchObject({ kind: 'error', line: 1 }),
);

test('samples give types, formats and optional fields', async () => {
  const read = await readImport(
    '{"price": 10.0, "on": "2026-01-31", "tags": [], "to": null}\n{"price": 3, "on": "2026-02-01", "tags": [1], "to": "a@b.org", "n": null}',
  );
  expect(JSON.parse(read.schema)).toEqual({
    type: 'object',
    properties: {
      price: { type: 'number' },
      on: { type: 'string', format: 'date' },
      tags: { type: 'array', items: { type: 'integer' } },
      to: { anyOf: [{ type: 'string', format: 'email' }, { type: 'null' }] },
      n: { type: ['string', 'null'] },
    },
    required: ['price', 'on', 'tags', 'to'],
    additionalProperties: false,
  });
  expect(read.notes.join()).toContain('taken as strings: `n`');
});

test('the body parameter of a Swagger 2 operation is a schema to choose', async () => {
  const body = { type: 'object', properties: { a: { type: 'string' } } };
  const post = {
    parameters: [{ in: 'query' }, { in: 'body', schema: body }],
    responses: { 200: { schema: { type: 'string' } } },
  };
  const { names, schema } = await readImport(JSON.stringify({ swagger: '2.0', paths: { '/pets': { post } } }));
  expect(names).toEqual(['POST /pets request', 'POST /pets response 200']);
  expect(JSON.parse(schema)).toEqual(body);
});

test('Swagger 2’s `x-nullable` comes in as `nullable`', async () => {
  const { schema } = await readImport('{"swagger":"2.0","definitions":{"A":{"type":"string","x-nullable":true}}}');
  expect(JSON.parse(schema)).toEqual({ type: 'string', nullable: true });
});

test.each([
  `{"contents":[],"generationConfig":{"temperature":0,"responseSchema":${SCHEMA}}}`,
  `{"temperature":0,"response_json_schema":${SCHEMA}}`,
])('the schema is taken out of Gemini’s settings: %#', async (text) => {
  const { schema, notes } = await readImport(text);
  expect([minified(schema), notes.join()]).toEqual([SCHEMA, expect.stringContaining('`temperature`')]);
});

test('an OpenAPI component comes with those that it refers to, and no others', async () => {
  const api = `openapi: 3.1.0
info:
  description: |
    \`\`\`
    curl -d '{}' https://example.test
    \`\`\`
components:
  schemas:
    Other: {type: string}
    Pet: {properties: {owner: {$ref: '#/components/schemas/Owner'}, toy: {$ref: 'toys.yaml'}}}
    Owner: {properties: {id: {$ref: '#/components/schemas/Id/items'}}}
    Id: {items: {type: integer}}`;
  const { names, schema, notes } = await readImport(api, { choice: 1 });
  expect(names).toEqual(['Other', 'Pet', 'Owner', 'Id']);
  expect(JSON.parse(schema)).toEqual({
    properties: { owner: { $ref: '#/$defs/Owner' }, toy: { $ref: 'toys.yaml' } },
    $defs: { Owner: { properties: { id: { $ref: '#/$defs/Id/items' } } }, Id: { items: { type: 'integer' } } },
  });
  expect(notes.join()).toContain('`toys.yaml`');
});

test.each([
  [
    `[{"name":"f","strict":false,"input_schema":${SCHEMA}},{"type":"web_search_20250305","name":"web"}]`,
    'Anthropic',
    false,
    '`web`',
  ],
  [`{"tools":[{"type":"function","function":{"name":"f","strict":true,"parameters":${SCHEMA}}}]}`, 'OpenAI', true, ''],
  [`{"id":1,"result":{"tools":[{"name":"f","title":"F","inputSchema":${SCHEMA}}]}}`, 'MCP', true, '`title`'],
])('%s gives a tool', async (text, maker, strict, note) => {
  const { form, tools, notes } = await readImport(text);
  expect([form, tools.map((tool) => [tool.name, tool.strict, minified(tool.schema)])]).toEqual([
    `${maker} tool`,
    [['f', strict, SCHEMA]],
  ]);
  expect(notes.join()).toContain(note);
});

const URL =
  'https://aiplatform.googleapis.com/v1/projects/p/locations/europe-west1/publishers/anthropic/models/claude-opus-4-7:rawPredict';
const BODY = '{"max_tokens": 9, "messages": [{"role": "user", "content": "Costs $5"}]}';

test.each([
  `$ curl -X POST \\ \r\n -H "Authorization: Bearer s3cret" \\\r\n\r\n -d '${BODY}' \\\r\n "${URL}"`,
  `Here's how:\ncurl -H 'x-api-key: s3cret' --data-binary @- ${URL} <<'EOF' | jq .\n${BODY}\nEOF`,
  `export KEY=s3cret\nWHERE=europe-west1\ncat > r.json <<EOF\n${BODY}\nEOF\ncurl -H "x-api-key: $KEY" -d @r.json "${URL.replace('europe-west1', '$WHERE')}"`,
  `curl -H "Authorization: Bearer $(gcloud auth print-access-token)" ${URL} -d "$(cat <<'EOF'\n${BODY}\nEOF\n)"`,
  `echo '${BODY}' | curl -u me:s3cret --json @- ${URL}`,
  `curl ${URL} ^\n --data="${BODY.replaceAll('"', '\\"')}"`,
  `POST ${URL}\n\n${BODY}\n\ncurl -d @request.json ${URL}`,
  `${fenced(BODY)}\n${fenced(`curl -d @request.json ${URL}`, 'bash')}`,
])('%j gives the request, its model and location, and no credential', async (text) => {
  const read = await readImport(text);
  expect(read).toMatchObject({
    draft: {
      model: 'claude-opus-4-7',
      location: 'europe-west1',
      settings: { max_tokens: 9 },
      messages: [{ text: 'Costs $5' }],
    },
  });
  expect(JSON.stringify(read)).not.toContain('s3cret');
});

test('a request for OpenAI becomes one for Claude, and keeps what has no counterpart', async () => {
  const messages = [
    { role: 'system', content: 'Be\r\nbrief' },
    { role: 'user', content: 'Hi' },
  ];
  const response_format = { type: 'json_schema', json_schema: { name: 'a', schema: { type: 'string' } } };
  const text = JSON.stringify({ model: 'gpt-5', messages, response_format, max_completion_tokens: 7, seed: 1 });
  expect((await readImport(text, { fallback: { model: 'claude-opus-4-7' } })).draft).toMatchObject({
    model: 'claude-opus-4-7',
    system: 'Be\nbrief',
    messages: [{ text: 'Hi' }],
    output: { enabled: true, schema: '{\n  "type": "string"\n}\n' },
    settings: { max_tokens: 7 },
    extra: '{\n  "seed": 1\n}',
  });
});

test('a snapshot is read as JSON and as a page', async () => {
  const snapshot = { formwork: 'snapshot', version: 1, draft: newDraft(), runs: [], files: {}, omitted: [] };
  for (const text of [JSON.stringify(snapshot), snapshotPage(snapshot, { script: '', style: '' })])
    expect(await readImport(text)).toMatchObject({ kind: 'snapshot', snapshot });
});

test.each([
  ['{"name": "resize", "parameters": {"type": "object"}}', 'tools'],
  ['{"model": "claude-sonnet-4-5", "max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}]}', 'a request'],
  [`{"type": "json_schema", "json_schema": {"name": "a", "schema": ${SCHEMA}}}`, 'a schema'],
  ['{"openapi": "3.1.0", "info": {}}', 'a schema'],
  [SCHEMA, 'a schema'],
])('%s can be read as a sample, and as %s again', async (text, name) => {
  const first = await readImport(text);
  expect(first).toMatchObject({ other: { as: 'sample' } });
  expect(await readImport(text, { as: 'sample' })).toMatchObject({
    choices: 'readings',
    other: { as: 'schema', name },
  });
  expect(await readImport(text, { as: 'schema' })).toMatchObject({ kind: first.kind, other: { as: 'sample' } });
});

test('a tool that mixes OpenAI’s type with Claude’s schema keeps the schema and loses the type', () => {
  const tool = { name: 'a', input_schema: { type: 'object' } };
  expect(claudeTool({ type: 'function', ...tool })).toEqual({ tool, dropped: [] });
});

test('settings that name a dialect are asked about, and a schema that does is not', async () => {
  const $schema = 'http://json-schema.org/draft-07/schema#';
  expect((await readImport(JSON.stringify({ $schema, lineWidth: 120, useTabs: false }))).kind).toBe('ambiguous');
  expect((await readImport(JSON.stringify({ $schema, title: 'Any', version: 2 }))).form).toBe('JSON Schema');
});

test.each([
  ['billing.common', '.common'],
  ['.common', 'billing.common'],
])('a dropped module is found as %s and as %s', async (first, second) => {
  const model = (name, imports, fields) =>
    `from pydantic import BaseModel\n${imports}\nclass ${name}(BaseModel):\n    ${fields}\n`;
  const files = {
    'common.py': model('Money', '', 'cents: int'),
    'lines.py': model('Line', `from ${second} import Money`, 'amount: Money'),
    'invoice.py': model(
      'Invoice',
      `from ${first} import Money\nfrom .lines import Line`,
      'total: Money\n    line: Line',
    ),
  };
  const found = await readImport(files['invoice.py'], { fileName: 'invoice.py', files });
  expect(found.unread).toEqual([]);
  expect(JSON.stringify(found)).toContain('cents');
});
