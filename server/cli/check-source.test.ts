import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runFormwork } from '../../e2e/support/formwork.ts';

const folder = mkdtempSync(join(tmpdir(), 'formwork-source-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const ZOD = 'import { z } from "zod";\n';
const LOOSE = '{"type": "object", "properties": {"n": {"type": "integer", "minimum": 1}}, "required": ["n"]}';
const call = (fields) =>
  `await client.messages.create({ model, max_tokens: 9, messages: [{ role: "user", content }], ${fields} });`;
const format = (schema) => call(`output_config: { format: { type: "json_schema", schema: ${schema} } }`);
const body = (schema) =>
  `{"model": "claude-sonnet-4-6", "max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}], "output_config": {"format": {"type": "json_schema", "schema": ${schema}}}}`;
const FINE =
  '{"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"], "additionalProperties": false}';
saved('step.js', `${ZOD}export const Step = z.object({ n: z.number().positive() });`);
saved('loose.json', LOOSE);
saved('list.ts', `export const TOOLS = [{ name: "t", strict: true, input_schema: ${LOOSE} as const }];`);

test.each([
  [
    'bare-int.ts',
    `${ZOD}const Booking = z.object({ seats: z.number().int() });\nexport const format = { type: "json_schema", schema: z.toJSONSchema(Booking) };`,
    1,
    /sent directly.*\/properties\/seats\/m/s,
  ],
  [
    'raw-shape.ts',
    `${ZOD}const flag = z.boolean();\nserver.registerTool("step", { description: "One step", inputSchema: { index: z.number().min(1), last: flag } }, async () => ({}));`,
    1,
    /index\/minimum/,
  ],
  [
    'mcp-tool.ts',
    `${ZOD}server.tool("step", "One step", { index: z.number().min(1) }, run);\nserver.tool("ping", run);`,
    1,
    /index\/minimum/,
  ],
  [
    'plan.js',
    `${ZOD}import { Step } from "./step.js";\nexport const Plan = z.object({ steps: z.array(Step) });`,
    1,
    /exclusiveMinimum/,
  ],
  ['inline.ts', format(LOOSE), 1, /n\/minimum/],
  [
    'variable.ts',
    `const schema = ${FINE} as const;\n${call('output_config: { format: { type: "json_schema", schema } }')}`,
    0,
    /No problems/,
  ],
  ['json.ts', `import loose from "./loose.json" with { type: "json" };\n${format('loose')}`, 1, /n\/minimum/],
  ['tools.ts', `import { TOOLS } from "./list";\n${call('tools: [...TOOLS]')}`, 1, /n\/minimum/],
  ['not-strict.ts', call(`tools: [{ name: "t", input_schema: ${LOOSE} }]`), 0, /Not strict/],
  [
    'made-strict.ts',
    `const all = [{ name: "t", input_schema: ${LOOSE} }];\n${call('tools: all.map((t) => ({ ...t, strict: true }))')}`,
    1,
    /n\/minimum/,
  ],
  [
    'helper.ts',
    call(`output_config: { format: jsonSchemaOutputFormat(${LOOSE}) }`),
    0,
    /through `jsonSchemaOutputFormat`/,
  ],
  [
    'helper-off.ts',
    call(`output_config: { format: jsonSchemaOutputFormat(${LOOSE}, { transform: false }) }`),
    1,
    /n\/minimum/,
  ],
  [
    'zod-helper.ts',
    `${ZOD}const Line = z.object({ n: z.int().min(1) });\nconst Bill = z.object({ lines: z.array(Line) });\n${call('output_config: { format: zodOutputFormat(Bill) }')}`,
    0,
    /--name: `Line`/,
  ],
  [
    'fenced.ts',
    `const content = \`Like so:\n\\\`\\\`\\\`\n\`;\n/*\n\`\`\`json\n${FINE}\n\`\`\`\n*/\n${format(LOOSE)}`,
    1,
    /n\/minimum/,
  ],
  ['loaded.ts', `const schema = JSON.parse(readFileSync("s.json"));\n${format('schema')}`, 2, /readFileSync/],
  [
    'unknown-tools.ts',
    `const a = { name: "a", input_schema: ${FINE} };\n${call('tools: [a, ...(await mcp.list())]')}`,
    2,
    /mcp\.list/,
  ],
  ['changed.ts', `const s = ${FINE};\ndelete s.additionalProperties;\n${format('s')}`, 2, /This changes s/],
  [
    'pushed.ts',
    `const tools = [{ name: "a", input_schema: ${FINE} }];\ntools.push(await load());\n${call('tools')}`,
    2,
    /load\(\)/,
  ],
  [
    'parameter.ts',
    `${ZOD}const A = z.object({});\nasync function ask(schema) { ${format('schema')} }`,
    2,
    /only when the program runs/,
  ],
  ['unconverted.ts', `${ZOD}const A = z.object({});\n${format('A')}`, 2, /takes JSON Schema/],
  ['types.ts', 'export type Agenda = {\n  entries: string[];\n};\n', 2, /TypeScript types/],
  [
    'm.baml',
    'class Card {\n  holder string\n}\n\nfunction ReadCard(text: string) -> Card {\n  client "anthropic/claude-sonnet-4-6"\n  prompt #"\n    {{ text }}\n  "#\n}\n',
    2,
    /BAML/,
  ],
  ['wrapped.json', `{"version": 2,\n"config": {"extraction": ${LOOSE}}}`, 1, /wrapped\.json:2:/],
  ['only-key.json', `{"invoice": ${LOOSE}}`, 1, /minimum/],
  ['vertex.jsonl', `{"custom_id": "1", "request": ${body(LOOSE)}}`, 1, /minimum/],
  [
    'claude.jsonl',
    `{"custom_id": "1", "params": ${body(FINE)}}\n{"custom_id": "2", "params": ${body(LOOSE)}}`,
    1,
    /claude\.jsonl:2:/,
  ],
])('check %s', async (name, text, code, words) => {
  const result = await runFormwork(['check', saved(name, text)]);
  expect([result.code, result.stderr + result.stdout]).toEqual([code, expect.stringMatching(words)]);
});

test('each tool is chosen by its name', async () => {
  const tool = (name, key) => `betaZodTool({ name: "${name}", inputSchema: z.object({ ${key}: z.string() }), run })`;
  const file = saved('named.ts', `${ZOD}const tools = [\n${tool('a', 'x')},\n${tool('b', 'y')},\n];`);
  for (const [name, key] of Object.entries({ a: 'x', b: 'y' }))
    expect(JSON.parse((await runFormwork(['adapt', file, '--name', name])).stdout).required).toEqual([key]);
});

test.each([
  ['schema.json', LOOSE, 0],
  ['request.json', body(LOOSE), 0],
  ['tool.json', `{"name": "t", "input_schema": ${LOOSE}}`, 0],
  ['model.ts', `${ZOD}export const S = z.object({ n: z.int().min(1) });`, 0],
  ['dangling.json', '{"type": "object", "properties": {"a": {"$ref": "#/$defs/gone"}}}', 1],
  ['bad-name.json', `{"name": "a b", "input_schema": ${LOOSE}}`, 1],
])('check --adapt %s', async (name, text, code) => {
  const file = saved(name, text);
  const results = await Promise.all([runFormwork(['check', file]), runFormwork(['check', file, '--adapt'])]);
  expect(results.map((each) => each.code)).toEqual([1, code]);
});
