import { expect, test } from 'vitest';
import { newDraft } from '../../core/draft/draft.ts';
import { runFormwork } from '../../e2e/support/formwork.ts';

const CLOSED =
  '{"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"], "additionalProperties": false}';
const CALL = `import anthropic

reply = anthropic.Anthropic().messages.create(
    model="claude-sonnet-4-6",
    messages=[
        {"role": "user", "content": "Book a table."}
    ],
    tools=[
        {"name": "book", "input_schema": {"type": "object", "properties": {"seats": {"type": "integer", "minimum": 1}}}}
    ],
)
`;
const OTHER_CALL = `send(1, ${CLOSED})\n`;
const ERROR = '{"type":"error","error":{"type":"invalid_request_error","message":"JSON schema is invalid."}}';
const run = (stdin, command, ...flags) => runFormwork([command, '-', ...flags], { stdin });
const refusal = (words) => ({ code: 2, stdout: '', stderr: expect.stringContaining(words) });

test.each([
  [CALL.replace(/ {4}tools=.*\],\n/s, ''), 'source code'],
  [
    'const reply = await client.messages.create({\n  messages: [\n    { role: "user", content: "Hi" }\n  ],\n});',
    'source code',
  ],
  ['import os\nPROMPT = """Answer like this:\n```json\n{"total": 1}\n```\n"""', 'source code'],
  [JSON.stringify({ cells: [{ cell_type: 'code', source: ['x = 1'] }], nbformat: 4 }), 'No Pydantic model'],
])('code %# is never a sample', async (text, words) => {
  const results = await Promise.all([run(text, 'check'), run(text, 'check', '--as', 'sample'), run(text, 'adapt')]);
  expect(results).toEqual(Array(3).fill(refusal(words)));
});

test.each([
  [ERROR, 'The API said: JSON schema is invalid.'],
  ['[{"error": {"code": 404, "message": "No model.", "status": "NOT_FOUND"}}]', 'error from the API'],
])('data %# is named for what it is', async (text, words) => {
  expect(await Promise.all([run(text, 'check'), run(text, 'adapt')])).toEqual([refusal(words), refusal(words)]);
  expect((await run(text, 'adapt', '--as', 'sample')).code).toBe(0);
});

test.each(['{"total": 1}', 'The answer was:\n{"total": 1}', 'row = {"total": 1}'])(
  '%j is checked only when called a sample',
  async (text) => {
    expect(await run(text, 'check')).toEqual(refusal('--as sample'));
    expect(await run(text, 'check', '--as', 'sample')).toMatchObject({ code: 0, stdout: 'No problems.\n' });
  },
);

const STRICT = 'class Whole(BaseModel, extra="forbid"):\n    n: int\n';
const PYDANTIC = `from .geo import Place\n${STRICT}class Part(BaseModel):\n    at: Place\n`;
const ZOD =
  'import { z } from "zod";\nimport { Place } from "./geo";\nconst Whole = z.strictObject({ n: z.string() });\nconst Part = z.object({ at: Place });';
const draft = newDraft({ adapt: true, output: { enabled: true, schema: CLOSED, unread: ['Place is missing.'] } });

test.each([
  [PYDANTIC, 'Place'],
  [ZOD, 'Place'],
  [`from app import OTHER\nOWN = ${CLOSED}\nsend({"schema": OWN}, {"input_schema": OTHER})`, 'not read: `OTHER`.'],
  [`{"tools": [{"name": "a", "input_schema": ${CLOSED}}], "answer": ${CLOSED}}`, '`answer`'],
  [`[{"name": "a", "input_schema": ${CLOSED}}, {"name": "b", "takes": ${CLOSED}}]`, '`b`'],
  [`{"name": "a", "schema": ${CLOSED}, "fallback": ${CLOSED}}`, '`fallback`'],
  [`schema = ${CLOSED}\n${CALL}`, 'Line 1:'],
  [`${STRICT}${OTHER_CALL}`, 'Line 3'],
  [`\`\`\`json\n${CLOSED}\n\`\`\`\n\`\`\`python\n${OTHER_CALL}\`\`\`\n`, 'Line 5'],
  [JSON.stringify({ formwork: 'snapshot', version: 1, draft, runs: [], files: {}, omitted: [] }), 'Place'],
])('partly read text %# exits 2', async (text, words) => {
  const [checked, adapted] = await Promise.all([run(text, 'check', '--json'), run(text, 'adapt')]);
  const unread = JSON.parse(checked.stdout).filter(({ rule }) => rule === 'unread');
  expect([checked.code, adapted.code]).toEqual([2, 2]);
  expect(unread).toMatchObject([{ message: expect.stringContaining(words) }]);
  expect(adapted.stderr).toContain(unread[0].message);
});

test.each([PYDANTIC, ZOD, `${STRICT}    @field_validator("n")\n    def even(cls, v): ...\n`])(
  'a whole schema in text %# passes',
  async (text) => {
    expect(await run(text, 'check', '--name', 'Whole')).toMatchObject({ code: 0, stdout: 'No problems.\n' });
  },
);

test('components that reach many others have each finding once, in its place', async () => {
  const component = (n) => ({
    type: 'object',
    properties: {
      next: { $ref: `#/components/schemas/C${(n + 1) % 300}` },
      ...(n === 7 && { n: { type: 'integer', minimum: 1 } }),
    },
    additionalProperties: false,
  });
  const lines = Array.from({ length: 300 }, (_, n) => `"C${n}": ${JSON.stringify(component(n))}`);
  const { stdout } = await run(`{"components": {"schemas": {${lines.join(',\n')}}}}`, 'check', '--json');
  const found = JSON.parse(stdout).filter(({ severity }) => severity !== 'hint');
  expect(found.map(({ rule, line, schema }) => [rule, line, schema]).sort()).toEqual([
    ['recursion', 300, 'C299'],
    ['too-complex', 1, 'C0'],
    ['unsupported-constraint', 8, 'C7'],
  ]);
});
