import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { newDraft } from '../../core/draft/draft.ts';
import { runFormwork } from '../../e2e/support/formwork.ts';
import { fileForTest } from '../testing.ts';

const OPEN = '{"type": "object", "properties": {"n": {"type": "integer", "minimum": 1}}}';
const TOOLS = `[\n  {"name": "a", "inputSchema": ${OPEN}},\n  {"name": "b", "inputSchema": ${OPEN}}\n]`;
const REQUEST = `{"max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}], "model": "claude-opus-4-7", "output_config": {"format": {"type": "json_schema", "schema": ${OPEN}}}}`;
const API = `{"components": {"schemas": {\n"A": {"$ref": "#/components/schemas/B"},\n"B": ${OPEN}}}}`;
const FENCED = `Ours:\n\`\`\`json\n${OPEN}\n\`\`\`\n`;
const draft = newDraft({ output: { enabled: true, schema: OPEN } });
const SNAPSHOT = JSON.stringify({ formwork: 'snapshot', version: 1, draft, runs: [], files: {}, omitted: [] }, null, 2);
const YAML = 'type: object\nproperties:\n  n: {type: integer, minimum: 1}\n';

test.concurrent.each([
  [FENCED, 1],
  [TOOLS, 2],
  [REQUEST, 1],
  [API, 1],
  [SNAPSHOT, 1],
  [`{"name": "a", "schema": ${OPEN}}`, 1],
])('check places the findings of text %# in that text', async (stdin, count) => {
  const findings = JSON.parse((await runFormwork(['check', '-', '--json'], { stdin })).stdout);
  const bounds = findings.filter(({ rule }) => rule === 'unsupported-constraint');
  const marked = bounds.map(({ line, column }) => stdin.split('\n')[line - 1].slice(column - 1));
  expect(marked).toEqual(Array(count).fill(expect.stringMatching(/^\\?"minimum/)));
});

test.concurrent.each([
  [YAML, [], ['type']],
  [`curl x -d '${REQUEST}'`, [], ['type']],
  [SNAPSHOT, [], ['type']],
  [TOOLS, [], ['a', 'b']],
  [API, ['--name', 'B'], ['type']],
  ['const A = z.object({ n: z.number().int().min(1) });', [], ['type']],
  ['class A(BaseModel):\n    n: int = Field(ge=1)\n', [], ['type']],
])('adapt reads text %#', async (stdin, flags, keys) => {
  const { stdout } = await runFormwork(['adapt', '-', ...flags], { stdin });
  expect(Object.keys(JSON.parse(stdout))).toEqual(expect.arrayContaining(keys));
  expect([stdout.includes('"n"'), stdout.includes('"minimum"')]).toEqual([true, false]);
});

test.concurrent.each([
  ['check', 'Dear Sir', 'none of the forms'],
  ['check', '{"title": "Dune"}', '--as schema or --as sample'],
  ['check', 'a: 1\na: 2', '-:2: '],
  ['adapt', API, '--name: `A`, `B`'],
])('%s of text %# exits 2', async (command, stdin, words) => {
  expect(await runFormwork([command, '-'], { stdin })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(words),
  });
});

test.each([
  [FENCED, 1, FENCED.replace('1}}}', '1}}, "additionalProperties": false}')],
  [TOOLS, 1, TOOLS.replaceAll('1}}}', '1}}, "additionalProperties": false}')],
  [YAML, 2, YAML],
])('--fix keeps the form of text %#, or leaves it alone', async (before, code, after) => {
  const file = await fileForTest(before);
  expect([(await runFormwork(['check', '--fix', file])).code, await readFile(file, 'utf8')]).toEqual([code, after]);
});

test.each([
  ['input_schema', 'output_schema'],
  ['inputSchema', 'outputSchema'],
])('beside a tool’s %s, its %s is named in a note', async (input, output) => {
  const stdin = `{"name": "a", "${input}": ${OPEN}, "${output}": ${OPEN}}`;
  expect((await runFormwork(['check', '-'], { stdin })).stderr).toMatch(new RegExp(`note: .*\`${output}\``));
});
