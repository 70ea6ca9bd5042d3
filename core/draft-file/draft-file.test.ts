import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newDraft } from '../draft/draft.ts';
import { hashOf } from '../import/bytes.ts';
import { readJson } from '../json/parse.ts';
import { pretty, stringify } from '../json/stringify.ts';
import { draftAsFiles, draftFromFiles } from './bundle.ts';
import { draftFileSchema } from './format.ts';
import { loadDraftFile } from './load.ts';
import { describeProblem } from './loaded.ts';
import { writeDraftFile } from './write.ts';
import { editYaml } from './yaml-edit.ts';
import { yamlOf } from './yaml-text.ts';
import { yamlTree } from './yaml-tree.ts';

const PATH = 'a.formwork.yaml';
const HEAD = 'formwork: 1\nmessages:\n  - role: user\n    content: "{{note}}"\n';
const encode = (text) => (typeof text === 'string' ? new TextEncoder().encode(text) : text);
const load = (text, files = {}) =>
  loadDraftFile(PATH, text, async (path) => (path in files ? encode(files[path]) : undefined));

async function write(text, change, files = {}, options = {}) {
  const loaded = await load(text, files);
  expect(loaded.problems).toEqual([]);
  const draft = structuredClone(loaded.draft);
  change(draft);
  const written = writeDraftFile(loaded, draft, options);
  return { ...written, files: Object.fromEntries(written.files) };
}

const inSchema = (from, to) => (draft) => {
  draft.output.schema = draft.output.schema.replace(from, to);
};

const YAML = `# Ours
formwork: 1
title:   'Invoices'   # short
location: global

schema:
    type: object
    properties:
        # who sent it
        name: {type: string, description: The name}   # flow
        total:
            type: number
            maximum: 12345678901234567890
            description: >
                The sum of all lines,
                with tax, in the
                currency shown.
    required: [ name,total ]
system: |  # prompt
    You read invoices.
    Be exact.
messages:
- role: user   # first
  content: "Extract {{note}}"
match:
  total: { within: 0.010 }
`;

describe.each([
  ['LF', (text) => text],
  ['CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('with %s', (_, saved) => {
  test('an unchanged draft changes no file', async () => {
    expect((await write(saved(YAML), () => {})).files).toEqual({});
  });

  test.each([
    ["'Invoices'", "'Bills'", (draft) => Object.assign(draft, { title: 'Bills' })],
    ['The name', '"Name, in full"', inSchema('The name', 'Name, in full')],
    ['with tax', 'without any tax', inSchema('with tax', 'without any tax')],
    ['Be exact.', 'Be brief.', (draft) => Object.assign(draft, { system: 'You read invoices.\nBe brief.\n' })],
    ['Extract', 'Read', (draft) => Object.assign(draft.messages[0], { text: 'Read {{note}}' })],
    ['global\n', 'global\nadapt: true\n', (draft) => Object.assign(draft, { adapt: true })],
    ['  total:\n', '  sum:\n', inSchema('"total": {', '"sum": {')],
    ['name,total ]\n', 'name,total ]\njsonOutput: false\n', (draft) => Object.assign(draft.output, { enabled: false })],
  ])('only %j changes', async (from, to, change) => {
    expect((await write(saved(YAML), change)).files).toEqual({ [PATH]: saved(YAML.replace(from, to)) });
  });

  test('an inline schema keeps its comments through text that does not parse', async () => {
    const { schema } = (await load(YAML)).draft.output;
    const broken = (await write(saved(YAML), inSchema(/\}\n$/, ''))).files[PATH];
    expect((await load(broken)).draft.output.schema).toBe(schema.slice(0, -2));
    expect((await write(broken, (draft) => Object.assign(draft.output, { schema }))).files[PATH]).toBe(saved(YAML));
  });

  test('a JSON schema file takes any text', async () => {
    const files = { 's.json': saved('{\n "type": "object"\n}\n') };
    const written = await write(`${HEAD}schema: s.json\n`, inSchema('"object"', '"obj'), files);
    expect(written.files).toEqual({ 's.json': saved('{\n "type": "obj\n}\n') });
  });

  test.each([
    ['t.csv', 'Our cases\n\nnote;Expected Name\n"a";x\n\n"b\nc";old\nd;z', 'old', '"n;w"', 'n;w'],
    ['t.csv', 'sep=,\n"note","expected.name"\n"a","x"\n"b","old"\n', 'old', 'n""w', 'n"w'],
    ['t.csv', 'note, expected.name\na, x\nb, old\n', 'old', 'new', 'new'],
    ['t.tsv', 'note\texpected.name\n"a" b\tx\nb\told\n', 'old', '5" nail', '5" nail'],
    ['t.jsonl', '# ours\n{"note":"a","expected":{"n":1}}\n{"note": "b", "expected": {"n": 20}}\n', '20', '3.5', '3.5'],
    [
      't.json',
      '[\n  {"note": "a", "expected.n": "x"},\n  {"note": "b", "expected.n": "old"}\n]\n',
      'old',
      'new',
      'new',
    ],
  ])('one cell changes in %s: %j', async (name, text, from, to, value) => {
    const change = (draft) => draft.cases.rows[1].splice(1, 1, value);
    const { files } = await write(`${HEAD}cases: ${name}\n`, change, { [name]: saved(text) });
    expect(files).toEqual({ [name]: saved(text.replace(from, to)) });
  });
});

test('rows and columns are added and removed in place', async () => {
  const change = ({ cases }) =>
    Object.assign(cases, {
      columns: ['note', 'n', 'expected.x'],
      rows: [
        ['b', '2', 'y'],
        ['c', '3', ''],
        ['', '', ''],
      ],
    });
  const { files } = await write(`${HEAD}cases: t.csv\n`, change, { 't.csv': 'note|n\na|1\n"b"|2\n' });
  expect(files).toEqual({ 't.csv': 'note|n|expected.x\n"b"|2|y\nc|3|\n' });
});

test.each([
  ['t.csv', 'note,n\na,\n"b, c",\n'],
  ['t.tsv', 'note\tn\na\t\nb, c\t\n'],
])('%s with one column gains the separator of its extension', async (name, expected) => {
  const { files } = await write(`${HEAD}cases: ${name}\n`, ({ cases }) => cases.columns.push('n'), {
    [name]: 'note\na\nb, c\n',
  });
  expect(files).toEqual({ [name]: expected });
});

test('a formula is kept, and never in a CSV file', async () => {
  const table = { 't.csv': 'note\na\n' };
  const { files } = await write(`${HEAD}cases: t.csv\n`, ({ cases }) => cases.rows.push(['=SUM(A1)']), table);
  expect(Object.keys(files)).toEqual([PATH]);
  expect((await load(files[PATH], table)).draft.cases.rows).toEqual([['a'], ['=SUM(A1)']]);
});

test('source code is never written', async () => {
  const source = { 'm.py': 'from pydantic import BaseModel\nclass A(BaseModel):\n    a: str\n' };
  const written = await write(`${HEAD}schema: m.py#A\n`, inSchema('string', 'number'), source);
  expect(written).toMatchObject({ refused: [{ code: 'read-only-schema', path: 'm.py' }] });
  expect(written.files).toEqual({});
});

test('removing a tool leaves the other’s file and comment', async () => {
  const tools = '  - name: a\n    schema: a.json\n  # second\n  - name: b\n    schema: b.json\n';
  const files = { 'a.json': '{"type":"object"}', 'b.json': '{"type": "object"}' };
  const written = await write(`${HEAD}tools:\n${tools}`, (draft) => draft.tools.shift(), files);
  expect(written.files).toEqual({ [PATH]: `${HEAD}tools:\n  # second\n  - name: b\n    schema: b.json\n` });
});

test('changing an anchored value leaves its aliases as they were', () => {
  const edited = editYaml('# c\na: &x { n: 1 }\nb: *x\n', { a: { n: 2 }, b: { n: 1 } });
  expect(edited).toBe('# c\na: &x { n: 2 }\nb: { "n": 1 }\n');
});

test.each([
  ['sytem: x', '5:1: Unknown key `sytem`. The nearest known key is `system`.'],
  ['max_tokens: 5', '5:1: Unknown key `max_tokens`. It belongs under `settings`.'],
  ['tools:\n  - name: a\n    input_schema: {}', '7:5: Unknown key `input_schema`. The nearest known key is `schema`.'],
  ['match:\n  a: { within: 1, witin: 1 }', '6:19: Unknown key `witin`. The nearest known key is `within`.'],
  ['match:\n  a: lose', '6:3: `a` must be one of `exact`, `loose`'],
  ['tools:\n  - strict: true', '6:5: The key `name` is missing.'],
  ['title: 2024', '5:1: `title` must be text. Put it in quotation marks.'],
  ['system: {{note}}', 'Put it in quotation marks.'],
  ['system: {{note}} and more', 'Put it in quotation marks.'],
  ['formwork: 1', '5:1: The key `formwork` is there twice.'],
  ['schema: gone.json', '5:1: The file `gone.json` is missing.'],
  ['extra: &a { b: *a }', 'No finished value above'],
])('%j is refused', async (more, message) => {
  const { draft, problems } = await load(`${HEAD}${more}\n`);
  expect(draft).toBeUndefined();
  expect(problems.map(describeProblem).join()).toContain(message);
});

test('files that are dropped together are found without their folders, and missing ones are named', async () => {
  const files = new Map([[PATH, encode(`${HEAD}schema: s/a.json\ncases: t.csv\n`)]]);
  await expect(draftFromFiles(files)).rejects.toThrow('not here: `s/a.json`, `t.csv`');
  files.set('a.json', encode('{}')).set('t.csv', encode('note\nx\n'));
  expect((await draftFromFiles(files)).draft).toMatchObject({ output: { schema: '{}' }, cases: { rows: [['x']] } });
});

test('the shipped JSON Schema is the format’s (npm run docs:schema)', () => {
  expect(JSON.parse(readFileSync('docs/draft-file.schema.json', 'utf8'))).toEqual(draftFileSchema());
});

const ODD = [
  ...[
    '',
    ' ',
    '\n',
    '\n\n',
    '\r\n',
    '\t',
    '  x',
    'no',
    'null',
    '~',
    '1e3',
    '0x1',
    '2026-01-02',
    '- ',
    ': ',
    ' #',
    '"',
    "'",
  ],
  ...[
    '{{a}}',
    '---',
    '|',
    '>',
    '*a',
    '&a',
    '<<',
    '\\',
    '\0',
    '\u0085',
    '\u00a0',
    '\u2028',
    '\ufeff',
    '\ud800',
    '😀',
    'word',
    '2',
    ',',
    '=A1',
    '../',
  ],
];
const text = fc.array(fc.constantFrom(...ODD), { maxLength: 4 }).map((parts) => parts.join(''));
const some = (item, maxLength = 3) => fc.array(item, { maxLength });
const maybe = (item) => fc.option(item, { nil: undefined });
const { object: objectText } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text.map((each) => JSON.stringify(each)),
    fc.constantFrom('12345678901234567890', '1e400', '0.1', 'true', 'null'),
    some(tie('value')).map((items) => `[${items}]`),
    tie('object'),
  ),
  object: some(fc.tuple(text, tie('value'))).map(
    (all) => `{${all.map(([key, value]) => `${JSON.stringify(key)}:${value}`)}}`,
  ),
}));
const json = objectText.map(readJson);
const schema = fc.oneof(
  text,
  objectText,
  json.map((each) => `${pretty(each)}\n`),
  fc.constant('{"name":"a","input_schema":{"type":"object"}}'),
);
const extra = fc.oneof(text, json.map(pretty));
const contents = new Map();
for (const content of ['%PDF-1', '%PDF-2']) contents.set(await hashOf(encode(content)), encode(content));
const fileName = fc.oneof(text, fc.constantFrom('a.pdf', 'A.pdf', 'in/b.pdf', '../c.pdf'));
const file = fc.record({
  hash: fc.constantFrom(...contents.keys()),
  name: fileName,
  mediaType: fc.constant('application/pdf'),
  size: fc.constant(6),
});
const id = fc.constant('');
const cases = fc
  .record({
    columns: fc.tuple(fc.constant('file'), fc.oneof(text, fc.constant('note'))),
    rows: some(fc.tuple(fc.constantFrom('', 'a.pdf', 'in/b.pdf', '../c.pdf'), text)),
    files: fc.uniqueArray(file, { selector: ({ name }) => name, maxLength: 3 }),
  })
  .map((each) => ({ ...each, selected: Math.max(each.rows.length - 1, 0) }));
const drafts = fc
  .record({
    ...{
      title: text,
      model: text,
      location: text,
      system: text,
      extra,
      adapt: fc.boolean(),
      cache: maybe(fc.boolean()),
      monthlyVolume: maybe(fc.constant(200_000)),
      report: maybe(fc.record({ note: text, noun: text, variant: fc.constant('B') })),
    },
    output: fc.record({ enabled: fc.boolean(), schema, unread: maybe(some(text)) }),
    tools: some(
      fc.record({
        id,
        name: text,
        description: text,
        strict: fc.boolean(),
        schema,
        result: maybe(text),
        extra: maybe(extra),
      }),
    ),
    messages: some(
      fc.record({
        id,
        role: fc.constantFrom('user', 'assistant'),
        text,
        files: some(file, 2),
        blocks: maybe(extra),
        literal: maybe(fc.boolean()),
        simulated: maybe(fc.boolean()),
        sample: maybe(fc.boolean()),
      }),
    ),
    settings: fc.record({
      anthropic_version: text,
      max_tokens: fc.nat(),
      stream: fc.boolean(),
      stop_sequences: maybe(some(text)),
    }),
    ...{ betas: maybe(some(text)), sourcesOff: maybe(some(text)), cases: maybe(cases), repeats: maybe(fc.constant(2)) },
    match: maybe(fc.dictionary(text, fc.constantFrom('loose', { within: '1%' }, { within: 1e-7 }), { maxKeys: 2 })),
    checks: maybe(some(fc.record({ name: text, expression: text }))),
    variants: maybe(some(fc.record({ id, effort: maybe(text), schema: maybe(schema) }))),
  })
  .map((parts) => newDraft(parts));

/** Ids are made anew, and a table's files are a set. */
const comparable = ({ cases, ...draft }) =>
  JSON.parse(
    JSON.stringify(
      { ...draft, cases: cases && { ...cases, files: cases.files.toSorted((a, b) => (a.name < b.name ? -1 : 1)) } },
      (key, value) => (key === 'id' ? undefined : value),
    ),
  );

test('any draft is saved and loaded without loss, and then has nothing to write', async () => {
  await fc.assert(
    fc.asyncProperty(drafts, async (draft) => {
      const files = await draftAsFiles('a', draft, contents);
      const loaded = await load(new TextDecoder().decode(files.get(PATH)), Object.fromEntries(files));
      expect(loaded.draft ? comparable(loaded.draft) : loaded.problems).toEqual(comparable(draft));
      expect([...writeDraftFile(loaded, loaded.draft).files]).toEqual([]);
    }),
    { seed: 17, numRuns: 300 },
  );
}, 60_000);

test('any value can be edited into any other, and the comment above stays', () => {
  fc.assert(
    fc.property(json, json, (before, after) => {
      const edited = editYaml(`# kept\n${yamlOf({ a: before, z: 1 })}`, { a: after, z: 1 });
      expect(stringify(yamlTree(edited).value)).toBe(stringify({ a: after, z: 1 }));
      expect(edited).toMatch(/^# kept\n/);
    }),
    { seed: 17, numRuns: 1000 },
  );
});

test('`fit` turns Adapt on unless the file says otherwise, and is written back', async () => {
  const fitted = `${HEAD}fit: 60\nenforced: ["lines[].amount"]\n`;
  expect((await load(fitted)).draft).toMatchObject({ adapt: true, fit: 60, enforced: ['lines[].amount'] });
  for (const [text, change] of [
    [HEAD, { adapt: true, fit: 72, enforced: ['a'] }],
    [fitted, { adapt: false }],
    [fitted, { adapt: true, fit: undefined }],
  ]) {
    const { files } = await write(text, (draft) => Object.assign(draft, change));
    expect((await load(files[PATH])).draft).toMatchObject(change);
  }
});
