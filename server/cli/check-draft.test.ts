import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runFormwork } from '../../e2e/support/formwork.ts';
import { startGoogle } from '../../e2e/support/google.ts';
import { answerWith } from '../../e2e/support/replies.ts';

const root = mkdtempSync(join(tmpdir(), 'formwork-draft-'));
afterAll(() => rmSync(root, { recursive: true }));

function folder(files) {
  const path = mkdtempSync(join(root, 'case-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), String(text));
  }
  return join(path, 'a.formwork.yaml');
}

const HEAD = 'formwork: 1\nmessages:\n  - role: user\n    content: "{{note}}"\ncases: t.csv\n';
const SCHEMA = `schema:
  type: object # ours
  properties:
    n: { type: integer, description: A count }
  required: [n]
  additionalProperties: false
`;
const BOUNDED = SCHEMA.replace('description: A count', 'maximum: 5');
const FILES = {
  't.csv': 'note,expected.n\nx,1\n',
  'open.json': '{\n  "type": "object",\n  "properties": { "n": { "type": "integer" } }\n}\n',
  'broken.json': '{\n  "type": \n',
  'typo.csv': 'note,expected.m\nx,1\n',
  'pdf.csv': 'note,file\nx,gone.pdf\n',
};

test.each([
  [HEAD + SCHEMA, 0, 'No problems'],
  [HEAD + BOUNDED, 1, /a\.formwork\.yaml:9:25: error/],
  [`${HEAD}${BOUNDED}adapt: true`, 0, /^(?!.*error)/s],
  [`${HEAD}schema: open.json`, 1, /open\.json:2:3: error/],
  [`${HEAD}schema: broken.json`, 1, /broken\.json:\d+:\d+: error/],
  [`${HEAD}${SCHEMA}variants:\n  - schema: open.json`, 1, /open\.json:2:3: error: Variant B/],
  [`${HEAD}${SCHEMA}match:\n  m: loose`, 1, /yaml:13:3: error.*\[match-rule\]/],
  [`${HEAD}${SCHEMA}match:\n  n: { within: lots }`, 1, /yaml:13:3: error.*\[match-rule\]/],
  [`${HEAD}${SCHEMA}checks:\n  Big: n >`, 1, /yaml:13:3: error.*\[check\]/],
  [HEAD.replace('t.csv', 'typo.csv') + SCHEMA, 1, /yaml:5:1: error.*expected\.m/],
  [HEAD.replace('t.csv', 'pdf.csv') + SCHEMA, 2, /gone\.pdf` is missing/],
  [`${HEAD}shema: open.json`, 2, /yaml:6:1: error: Unknown key/],
])('check %#', async (text, code, output) => {
  const exit = await runFormwork(['check', folder({ ...FILES, 'a.formwork.yaml': text })]);
  expect(exit.stdout).toMatch(output);
  expect(exit.code).toBe(code);
});

test.each(['../outside.json', 'link.json'])('%s is not read', async (path) => {
  writeFileSync(join(root, 'outside.json'), '{}');
  const file = folder({ ...FILES, 'a.formwork.yaml': `${HEAD}schema: ${path}` });
  symlinkSync(join(root, 'outside.json'), join(dirname(file), 'link.json'));
  expect(await runFormwork(['check', file])).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('is outside the'),
  });
});

test('--fix changes only what it fixes', async () => {
  const file = folder({ ...FILES, 'a.formwork.yaml': HEAD + SCHEMA.replace('  additionalProperties: false\n', '') });
  expect((await runFormwork(['check', '--fix', '--unsafe', file])).code).toBe(0);
  expect(readFileSync(file, 'utf8')).toBe(HEAD + SCHEMA);
});

test('the manual’s example is checked, and run with its document and cache marker', async () => {
  const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync('docs/draft-files.md', 'utf8')) ?? [];
  const file = folder({
    'a.formwork.yaml': example,
    'billing/models.py': `from pydantic import BaseModel
class Supplier(BaseModel):
    name: str
class Line(BaseModel):
    amount: float
    note: str
class Invoice(BaseModel):
    supplier: Supplier
    lines: list[Line]
    tax: float
    total: float
`,
    'tools/find_order.json': FILES['open.json'],
    'invoices.csv': 'note,file,expected.supplier.name\nx,in/a.png,ACME\n',
    'in/a.png': 'picture',
  });
  expect((await runFormwork(['check', file])).code).toBe(0);
  const google = await startGoogle();
  google.onCall = answerWith('{"supplier":{"name":"Acme"},"lines":[{"amount":1,"note":""}],"tax":1,"total":2}');
  const exit = await runFormwork(['run', file], { vertex: google }).finally(() => google.close());
  expect(JSON.parse(exit.stdout).correct).toBe(true);
  const { system, messages } = JSON.parse(google.calls[0].body);
  expect(system[0].cache_control).toEqual({ type: 'ephemeral' });
  expect(messages[0].content[0].source.data).toBe(btoa('picture'));
});
