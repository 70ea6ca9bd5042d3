import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { runFormwork } from '../../e2e/support/formwork.ts';
import { fileForTest } from '../testing.ts';

const WORDS = "For 'integer' type, property 'minimum' is not supported";
const ERROR = `Anthropic API error: output_config.format.schema: ${WORDS}\n`;
const SCHEMA =
  '{"type": "object", "additionalProperties": false, "required": ["n"], "properties": {"n": {"type": "integer",\n"minimum": 1}}}';
const REQUEST = `{"max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}],\n"output_config": {"format": {"type": "json_schema", "schema": ${SCHEMA}}}}`;
const reply = (text) =>
  JSON.stringify({ type: 'message', role: 'assistant', content: [{ type: 'text', text }], stop_reason: 'end_turn' });

test.each([
  [ERROR, 1, /rejected the output schema/],
  [reply(''), 1, /\[empty\]/],
  [reply('{"n": 1}'), 0, /not checked against a schema/],
  ['Good morning', 2, /^$/],
  ['400 {"error": {"type": "invalid_request_error", "message": "a\\u001b[2J\\nb"}}', 1, /a\\u001b\[2J\\u000ab/],
])('explain reads text %# from standard input', async (stdin, code, stdout) => {
  expect(await runFormwork(['explain'], { stdin })).toMatchObject({ code, stdout: expect.stringMatching(stdout) });
});

test.each([
  [ERROR, SCHEMA, 2],
  [ERROR, REQUEST, 3],
  [`tools.3.custom: ${WORDS}`, SCHEMA, 2],
  [`tools.0.custom: ${WORDS}`, `[\n{"name": "a", "strict": true, "input_schema": ${SCHEMA}}]`, 3],
  [ERROR, '{"type": "object", "properties": {}, "additionalProperties": false}', undefined],
])('request %# leads to the line of the error, if it has it', async (stdin, request, line) => {
  const file = await fileForTest(request);
  const { stdout } = await runFormwork(['explain', '--json', '--request', file], { stdin });
  expect(JSON.parse(stdout).kind).toBe('schema-rejected');
  expect(JSON.parse(stdout).place?.line).toBe(line);
});

test.each([
  ['{"n": 1}', 0],
  ['{"n": "one"}', 1],
])('the answer %s is checked against the request', async (answer, code) => {
  const file = await fileForTest(SCHEMA);
  expect((await runFormwork(['explain', '--request', file], { stdin: reply(answer) })).code).toBe(code);
});

test.each([
  [ERROR, '[schema-rejected]'],
  [reply(''), '[empty]'],
  [reply('Hello'), '[ok]'],
])('check explains text %#, and does not pass it', async (stdin, kind) => {
  expect(await runFormwork(['check', '-'], { stdin })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(kind),
  });
});

test('a draft file leads to the file that holds its schema', async () => {
  const schema = await fileForTest(SCHEMA);
  const draft = join(dirname(schema), 'a.formwork.yaml');
  await writeFile(draft, 'formwork: 1\nschema: input.json\nmessages:\n  - role: user\n    content: Hi\n');
  expect((await runFormwork(['explain', '--request', draft], { stdin: ERROR })).stdout).toContain(`${schema}:2:1`);
});

test('an error is held against what `messages.parse` sends, and a reply against the model', async () => {
  const file = join(dirname(await fileForTest('')), 'vote.py');
  const model = 'from pydantic import BaseModel, Field\nclass Vote(BaseModel):\n    n: int = Field(ge=1)\n';
  await writeFile(file, `${model}client.messages.parse(model="m", output_format=Vote)\n`);
  const explain = (stdin) => runFormwork(['explain', '--json', '--request', file], { stdin });
  expect(JSON.parse((await explain(ERROR)).stdout).place?.pointer ?? '').not.toContain('minimum');
  expect([(await explain(reply('{"n": 1}'))).code, (await explain(reply('{"n": 0}'))).code]).toEqual([0, 1]);
});
