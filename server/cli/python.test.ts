import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { runFormwork } from '../../e2e/support/formwork.ts';
import { startGoogle } from '../../e2e/support/google.ts';

const PYTHON = process.env.FORMWORK_TEST_PYTHON;
const folder = mkdtempSync(join(tmpdir(), 'formwork-python-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const BASE = 'from pydantic import BaseModel, Field\n';
const LOOSE = '{"type": "object", "properties": {"n": {"type": "integer", "minimum": 1}}, "required": ["n"]}';
const VOTE = `${BASE}class Vote(BaseModel):\n    stars: int = Field(ge=1)\n`;
const call = (method, rest) =>
  `reply = client.messages.${method}(\n    model="m", max_tokens=9, messages=[],\n    ${rest},\n)\n`;
const cell = (source, type = 'code') => ({ cell_type: type, source });
saved('shop/__init__.py', '');
saved('shop/parts.py', `${BASE}class Line(BaseModel):\n    quantity: int = Field(gt=0)\n`);

test.each([
  [
    'inline.py',
    `import anthropic\n${call('create', `tools=[{"name": "book", "strict": True, "input_schema": ${LOOSE}}]`)}`,
    1,
    /inline\.py:4:\d+: error: .*`minimum`/,
  ],
  [
    'variable.py',
    `import anthropic\nS = ${LOOSE}\n${call('create', 'output_config={"format": {"type": "json_schema", "schema": S}}')}`,
    1,
    /variable\.py:2:\d+: error: .*`minimum`/,
  ],
  [
    'direct.py',
    VOTE + call('create', 'output_config={"format": {"type": "json_schema", "schema": Vote.model_json_schema()}}'),
    1,
    /sent directly.*stars\/minimum/s,
  ],
  ['helper.py', VOTE + call('parse', 'output_format=Vote'), 0, /through `messages.parse`.*No problems/s],
  ['transform.py', `from anthropic import transform_schema\ntransform_schema(${LOOSE})\n`, 0, /No problems/],
  [
    'untyped.py',
    `from typing import Any\n${BASE}class Box(BaseModel):\n    item: Any\n${call('parse', 'output_format=Box')}`,
    1,
    /The SDK raises an error/,
  ],
  [
    'computed.py',
    `import anthropic\n${call('create', 'output_config={"format": {"type": "json_schema", "schema": build()}}')}`,
    2,
    /--python/,
  ],
  [
    'shop/order.py',
    `${BASE}from .parts import Line\nclass Order(BaseModel):\n    lines: list[Line]\n`,
    1,
    /quantity\/exclusiveMinimum/,
  ],
  [
    'shop/absolute.py',
    `${BASE}from shop.parts import Line as Item\nclass Order(BaseModel):\n    item: Item\n`,
    1,
    /quantity\/exclusiveMinimum/,
  ],
  ['shop/lost.py', `${BASE}from .gone import Line\nclass Order(BaseModel):\n    line: Line\n`, 2, /Line/],
  [
    'tool.py',
    'from anthropic import beta_tool\n@beta_tool\ndef tide(port: str) -> str:\n    return {"port": port}\n',
    2,
    /function tools are not read/,
  ],
  [
    'vote.ipynb',
    JSON.stringify({
      nbformat: 4,
      cells: [cell('# Notes', 'markdown'), cell(['%pip install x\n', '!ls\n']), cell('%%bash\necho ('), cell([VOTE])],
    }),
    1,
    /stars\/minimum/,
  ],
  [
    'timed.ipynb',
    JSON.stringify({
      nbformat: 4,
      cells: [
        cell('pip install x'),
        cell('PROJECT = !gcloud config get-value project\n%pip install x \\\n    y\nprint?\n'),
        cell(`%time r = client.messages.create(tools=[{"name": "a", "strict": True, "input_schema": ${LOOSE}}])`),
      ],
    }),
    1,
    /^(?!.*syntax).*`minimum`/is,
  ],
  ['empty.ipynb', JSON.stringify({ nbformat: 4, cells: [cell('print(1)')] }), 2, /No Pydantic model/],
])('check %s', async (name, source, status, says) => {
  const { code, stdout, stderr } = await runFormwork(['check', saved(name, source)]);
  expect(stderr + stdout).toMatch(says);
  expect(code).toBe(status);
});

async function adapted(...args) {
  const { code, stdout, stderr } = await runFormwork(['adapt', ...args]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

test('nested classes can each be chosen', async () => {
  const nested = (outer, type) => `class ${outer}:\n    class Answer(BaseModel):\n        value: ${type}\n`;
  const file = saved('nested.py', BASE + nested('AskName', 'str') + nested('AskCount', 'int'));
  expect((await adapted(file, '--name', 'AskName.Answer')).properties.value.type).toBe('string');
  expect((await adapted(file, '--name', 'AskCount.Answer')).properties.value.type).toBe('integer');
});

test('LangChain’s Pydantic 1 is read', async () => {
  const source =
    'from langchain.pydantic_v1 import BaseModel, Field\nclass Review(BaseModel):\n    stars: int = Field(..., ge=1, description="One to five")\n';
  expect(await adapted(saved('v1.py', source))).toMatchObject({
    required: ['stars'],
    properties: { stars: { description: expect.stringMatching(/One to five.*"minimum":1/s) } },
  });
});

const NEEDS_INTERPRETER = [
  [
    'made.py',
    "import pydantic\nshape = pydantic.create_model('Sum', total=(int, ...), carry=(int, ...))\n",
    { total: 'integer', carry: 'integer' },
  ],
  ['typed.py', 'from typing import TypedDict\nclass Cup(TypedDict):\n    size: str\n', { size: 'string' }],
  ['data.py', 'from dataclasses import dataclass\n@dataclass\nclass Dot:\n    x: int\n', { x: 'integer' }],
  [
    'generic.py',
    `from typing import Generic, TypeVar\n${BASE}T = TypeVar("T")\nclass Done(BaseModel, Generic[T]):\n    data: T\nclass Result(Done[int]):\n    ok: bool\n`,
    { data: 'integer', ok: 'boolean' },
  ],
  [
    'skipped.py',
    `${BASE}from pydantic.json_schema import SkipJsonSchema\nclass Job(BaseModel):\n    goal: str\n    private: SkipJsonSchema[dict | None] = None\n`,
    { goal: 'string' },
  ],
];

test.each(NEEDS_INTERPRETER)('without --python, %s exits 2 and names the flag', async (name, source) => {
  expect(await runFormwork(['adapt', saved(name, source)])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--python'),
  });
});

test('an interpreter that is not there is named', async () => {
  expect(await runFormwork(['check', saved('vote.py', VOTE), '--python', join(folder, 'none')])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot be started'),
  });
});

describe.runIf(PYTHON)('with --python', () => {
  const typesOf = ({ properties }) =>
    Object.fromEntries(Object.entries(properties).map(([key, { type }]) => [key, type]));

  test.each(NEEDS_INTERPRETER)('%s is read by Pydantic itself', async (name, source, types) => {
    expect(typesOf(await adapted(saved(name, source), '--python', PYTHON))).toEqual(types);
  });

  test('only declarations and what they need are run, and nothing is left behind', async () => {
    const source = `import not_installed
${BASE}from .parts import Line
print("noise")
def limit():
    return 2 + 3
MOST = limit()
class Order(BaseModel):
    line: Line
    size: int = Field(le=MOST)
def extract():
    open(${JSON.stringify(join(folder, 'called'))}, "w")
answer = extract()
if __name__ == "__main__":
    extract()
`;
    const schema = await adapted(saved('shop/script.py', source), '--python', PYTHON);
    expect(JSON.stringify(schema)).toMatch(/maximum\\":5.*quantity/);
    expect(existsSync(join(folder, 'called'))).toBe(false);
    expect(readdirSync(join(folder, 'shop'))).not.toContain('__pycache__');
  });

  test('an imported module cannot make a call', async () => {
    const google = await startGoogle();
    saved(
      'shop/eager.py',
      `import urllib.request\ntry:\n    urllib.request.urlopen("${google.origin}/token", b"")\nexcept OSError as error:\n    WHY = str(error)\n`,
    );
    const source = `${BASE}from .eager import WHY\nclass Note(BaseModel):\n    text: str = Field(description=WHY)\n`;
    const schema = await adapted(saved('shop/note.py', source), '--python', PYTHON).finally(() => google.close());
    expect(schema.properties.text.description).toContain('without the network');
  });

  test('a schema that a function builds is checked as it is sent', async () => {
    const source = `def build():\n    return ${LOOSE}\n${call('create', 'output_config={"format": {"type": "json_schema", "schema": build()}}')}`;
    expect(await runFormwork(['check', saved('built.py', source), '--python', PYTHON])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('`minimum`'),
    });
  });

  const send = `client.messages.create(model="m", output_config={"format": {"type": "json_schema", "schema": S}})`;
  const bound = 'S["properties"]["n"]["minimum"] = 1';
  test.each([
    ['a helper', `def limit(s):\n    s["properties"]["n"]["minimum"] = 1\nlimit(S)\ndef ask():\n    ${send}`, 1],
    ['a function', `def limit():\n    ${bound}\nlimit()\n${send}`, 1],
    ['a loop', `for p in S["properties"].values():\n    p["minimum"] = 1\n${send}`, 1],
    ['another name', `n = S["properties"]["n"]\nn["minimum"] = 1\n${send}`, 1],
    ['the main block', `if __name__ == "__main__":\n    ${bound}\n    ${send}\n    sys.exit(3)`, 1],
    ['a later line', `${send}\n${bound}`, 0],
    ['a loop that also calls', `for _ in "ab":\n    ${bound}\n    ${send}`, 2],
  ])('a schema that is changed by %s is judged as it is sent', async (name, rest, status) => {
    const schema =
      '{"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"], "additionalProperties": False}';
    const file = saved(`${name.replaceAll(' ', '_')}.py`, `import sys\n${BASE}S = ${schema}\n${rest}\n`);
    const { code, stdout, stderr } = await runFormwork(['check', file, '--python', PYTHON]);
    expect(stdout + stderr).toContain(['No problems', '`minimum`', 'changes it'][status]);
    expect(code).toBe(status);
  });

  test('a model that fails exits 2 with Python’s reason', async () => {
    const source = `${BASE}from missing_package import Money\nclass Fine(BaseModel, extra="forbid"):\n    a: str\nclass Bill(BaseModel):\n    total: Money\n`;
    const { code, stdout, stderr } = await runFormwork(['check', saved('broken.py', source), '--python', PYTHON]);
    expect([code, stdout + stderr]).toEqual([2, expect.stringContaining('Money')]);
  });

  test('a draft file’s model comes from it too, and only by the flag', async () => {
    saved('data.py', NEEDS_INTERPRETER[2][1]);
    const file = saved(
      'dot.formwork.yaml',
      'formwork: 1\nadapt: true\nschema: data.py#Dot\nmessages:\n  - role: user\n    content: Hi\n',
    );
    expect((await runFormwork(['check', file])).code).toBe(2);
    expect((await runFormwork(['check', file, '--python', PYTHON])).code).toBe(0);
  });
});
