import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exported as conformance } from '../../e2e/conformance/export.ts';
import { startGoogle } from '../../e2e/support/google.ts';
import { sampleValue } from '../../server/upstreams/simulator/values/sample.ts';
import { newMessage } from '../draft/draft.ts';
import { prepareRequest } from '../draft/prepare.ts';
import { draftOf, EXAMPLES } from '../examples/gallery.ts';
import { readPydantic } from '../import/code/pydantic.ts';
import { readZod } from '../import/code/zod.ts';
import { readImport } from '../import/read.ts';
import { exportDraft } from './export.ts';
import {
  AWKWARD,
  closed,
  declaredIn,
  draftWith,
  essence,
  FAMILY,
  MODULES,
  ORDER,
  runFiles,
  TREE,
  WITH_INPUTS,
} from './testing.ts';
import { literal, print } from './typescript/syntax.ts';

const exported = (schema, variant, parts = {}) => exportDraft(draftWith(schema, parts), { variant, api: 'vertex' });
const one = (schema, optional = []) => closed({ a: schema }, optional);

const many = (count, schema) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}`, schema]));
const [TEXT, MAP] = [{ type: 'string' }, { type: 'object', additionalProperties: { type: 'integer' } }];
const HEAVY = closed({ ...many(40, TREE.properties.point), order: closed(many(50, TEXT)), scores: MAP });
const tagged = (kind) => closed({ kind: { const: kind }, data: kind ? MAP : TEXT });

/** Between them, their plans use every operation. */
const RESHAPED = [
  TREE,
  FAMILY,
  closed(many(30, TEXT), Object.keys(many(30, TEXT))),
  closed(many(20, { type: ['string', 'null'] })),
  closed(many(20, { anyOf: [TEXT, MAP, { type: 'boolean' }] })),
  { ...MAP, properties: { a: TEXT } },
  { type: 'object', properties: { reason: TEXT, decision: { enum: ['a', 'b'] } }, required: ['decision'] },
  { anyOf: [tagged(0), tagged(1), tagged(true)], $defs: {}, type: 'object' },
  { type: 'array', prefixItems: [TEXT, MAP], items: { type: 'integer' } },
  HEAVY,
  closed({ id: TEXT, months: closed(many(40, closed({ sold: MAP, note: TEXT }))) }),
].map((schema, id) => ({ id, schema, answers: [1, 2, 3].map((seed) => sampleValue(schema, seed)), wrong: [7] }));

test('emitted `restore` functions and types agree with the library', { timeout: 120_000 }, async () => {
  const sources = RESHAPED.map(({ schema }) => exported(schema, 'python', { adapt: true }).files[0].text).join();
  for (const helper of 'from_json_text each_item with_fields from_nullable_list by_branch from_slots from_entries from_positions with_further_keys boxed=True null_if_absent=True'.split(
    ' ',
  ))
    expect(sources).toContain(helper);
  const results = await conformance({ rows: () => RESHAPED });
  expect(results.flatMap(({ misses }) => misses)).toEqual([]);
  expect(results.find(({ claim }) => claim.includes('fitted')).total).toBeGreaterThan(6);
});

test.each([
  ['zod', readZod],
  ['pydantic', readPydantic],
])('%s code imports as the schema that it came from', async (variant, read) => {
  for (const schema of [ORDER, TREE, FAMILY]) {
    const reading = await read(exported(schema, variant, { adapt: schema !== ORDER }).files[0].text);
    expect(reading.problems).toEqual([]);
    expect(essence(declaredIn(reading).schema)).toEqual(essence(schema));
  }
});

test.each([
  ['curl', 'vertex', 'request.json'],
  ['curl-inline', 'vertex', 'send.sh'],
  ['curl-inline', 'claude', 'send.sh'],
])('%s for %s: %s imports as the request that it came from', async (variant, api, name) => {
  // The importer gives prompts LF line ends, and `request.json` for Vertex does not name the model.
  const system = AWKWARD.replaceAll('\r', '');
  const model = name === 'send.sh' ? { model: 'claude-opus-5-5', betas: ['compact-2026-01-12', 'b-1'] } : {};
  const draft = draftWith(ORDER, { system, messages: [newMessage('user', system)], ...model });
  const imported = await readImport(exportDraft(draft, { variant, api }).files.find((file) => file.name === name).text);
  expect(imported).toMatchObject({ kind: 'request', draft: { model: draft.model } });
  const [before, after] = [draft, imported.draft].map((each) => JSON.parse(prepareRequest(each, api).request));
  expect(after).toEqual(before);
  expect(imported.draft.betas).toEqual(draft.betas);
});

test('any JSON value, written as TypeScript, evaluates to itself', () => {
  const long = fc.string({ unit: fc.constantFrom(...'a \n"\\$`😀\u2028'), minLength: 60, maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue({ stringUnit: 'binary' }), long), (value) => {
      expect(JSON.stringify(new Function(`return ${print(literal(value))}`)())).toBe(JSON.stringify(value));
    }),
    { seed: 7, numRuns: 300 },
  );
});

test.each([
  ['zod', one({ type: 'string', format: 'uuid' }), true],
  ['zod', one({ const: 'x' }), true],
  ['zod', one({ type: 'string' }, ['a']), true],
  ['zod', one({ type: 'string', pattern: '^a$' }), false],
  ['zod', one({ type: 'object' }), false],
  ['zod', '{"type":"object","properties":{"b":{"const":1},"1":{"const":1}},"additionalProperties":false}', false],
  ['zod', { type: 'array', items: { type: 'string' } }, false],
  ['pydantic', one({ enum: ['x', 'y'] }), true],
  ['pydantic', one({ const: 'x' }), false],
  ['pydantic', one({ enum: ['x', null] }), false],
  ['python', one({ type: 'string' }), false],
])('%s offers `messages.parse` for %j: %s', (variant, schema, isOffered) => {
  expect(exported(schema, variant).methods.includes('parse')).toBe(isOffered);
});

test.each([
  ['typescript', '{"const": 12345678901234567890}', 'rounds long numbers'],
  ['zod', { not: { type: 'string' } }, 'do not check `not`'],
  ['pydantic', { type: 'array', uniqueItems: true }, 'do not check `uniqueItems`'],
  ['curl', TREE, 'adapted form'],
])('%s says what it cannot keep of %j', (variant, schema, note) => {
  expect(exported(schema, variant, { adapt: schema === TREE }).notes.join()).toContain(note);
});

test.each([
  ['0 schema', 'A0Schema'],
  ['住所', 'A'],
  ['base model', 'BaseModelModel'],
  ['output', 'Output2'],
])('an object with the title %s is the class %s', (title, name) => {
  expect(exported(one({ title, ...closed({}) }), 'pydantic').files[0].text).toContain(`class ${name}(BaseModel)`);
});

test('a schema that cannot be read gives the reason and no code', () => {
  expect(exported('{', 'python')).toEqual({ blocked: expect.objectContaining({ schemaId: 'output' }) });
});

test('a model in the extra request parameters never enters a shell script', () => {
  expect(exported(ORDER, 'curl', { extra: '{"model": "$(date)"}' }).files[0].text).not.toContain('$(date)');
});

test.each([
  [
    ['image.png', 'image.png', 'IMAGE.PNG', 'image-2.png'],
    ['image.png', 'image-2.png', 'IMAGE-3.PNG', 'image-2-2.png'],
  ],
  [
    ['../a "b".png', 'json.py', ''],
    ['_._a _b_.png', 'json.py.png', 'attachment.png'],
  ],
])('attachments called %j are saved as %j', (names, saved) => {
  const files = names.map((name, n) => ({ name, hash: String(n).repeat(64), mediaType: 'image/png', size: 1 }));
  const { attachments } = exported(ORDER, 'python', { messages: [{ ...newMessage('user', 'Read'), files }] });
  expect(attachments).toEqual(saved.map((name, n) => ({ name, hash: files[n].hash, mediaType: 'image/png' })));
});

test.each(['a\nx-other: b', "a' $(date) '", 'a’b'])('the beta %j never enters a script', (beta) => {
  expect(exported(ORDER, 'curl', { betas: [beta] })).toEqual({
    blocked: expect.objectContaining({ pointer: '/anthropic-beta' }),
  });
});

test('references that fan out are written once each', () => {
  const next = (level) => ({ $ref: `#/$defs/L${level + 1}` });
  const $defs = Object.fromEntries(
    Array.from({ length: 41 }, (_, n) => [`L${n}`, n < 40 ? closed({ a: next(n), b: next(n) }) : { type: 'object' }]),
  );
  for (const variant of ['zod', 'pydantic'])
    expect(exported({ ...one(next(-1)), $defs }, variant, { adapt: true }).files[0].text.length).toBeLessThan(60_000);
});

test('the TypeScript passes a strict type check against the real SDKs', { timeout: 120_000 }, async () => {
  const drafts = [
    ...EXAMPLES.map(draftOf),
    draftWith('{"type": "object", "properties": {"b": {}, "1": {}}}'),
    draftWith(ORDER, WITH_INPUTS),
    draftWith(ORDER, { messages: [{ ...newMessage('user', '{{note}}'), files: WITH_INPUTS.messages[0].files }] }),
    draftWith(ORDER, { betas: ['task-budgets-2026-03-13'] }, { top_k: 1 }),
    ...[TREE, FAMILY, ...RESHAPED.map(({ schema }) => schema)].map((schema) => draftWith(schema, { adapt: true })),
  ];
  const choices = [
    { variant: 'typescript', api: 'claude' },
    { variant: 'zod', api: 'vertex', method: 'parse' },
  ];
  const files = drafts
    .flatMap((draft) => choices.map((choice) => exportDraft(draft, choice).files[0].text))
    .map((text, index) => ({ name: `main${index}.mts`, text }));
  const options = '--noEmit --strict --noUnusedLocals --skipLibCheck --module nodenext --target es2022 --types node';
  const google = await startGoogle();
  const command = [join(MODULES, '.bin/tsc'), ...options.split(' '), ...files.map(({ name }) => name)];
  const ran = await runFiles(files, google, command);
  await google.close();
  expect(ran).toEqual({ failed: false, stdout: '', stderr: '' });
});

test.each(['zod', 'pydantic'])('a chain of definitions too long for %s types is refused with a reason', (variant) => {
  const link = (n) => (n < 1000 ? one({ $ref: `#/$defs/L${n}` }) : TEXT);
  const $defs = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`L${n}`, link(n + 1)]));
  expect(() => exported({ ...link(0), $defs }, variant)).toThrow('Choose the plain variant');
});

const withTable = (text, columns, more = {}) => ({
  messages: [newMessage('user', text)],
  cases: { columns, rows: [columns.map(() => 'x')], files: [], selected: 0 },
  ...more,
});

test.each([
  [WITH_INPUTS, 'def extract(pdf: bytes, customer_name: str, class_text: str, note: str) -> Order:'],
  [{ messages: [newMessage('user', 'Read {{email}}')] }, 'def extract(email: str) -> Order:'],
  [withTable('{{Order ID}} {{order_id}}', ['orderId', 'unused']), 'def extract(order_id: str) -> Order:'],
  [withTable('{{2}} {{client}} {{名前}}', ['2', 'client', '名前']), '(value2: str, client_text: str, 名前: str)'],
  [{ output: { enabled: false, schema: '' } }, 'def ask() -> str:'],
])('the function’s parameters are the placeholders and files: %#', (parts, signature) => {
  expect(exported(ORDER, 'pydantic', parts).files[0].text).toContain(signature);
});

test('a placeholder in a key keeps its value, and a note says so', () => {
  const parts = withTable('{{a}} {{b}}', ['a', 'b'], { extra: '{"metadata": {"{{a}}": "{{b}}"}}' });
  const { files, notes } = exported(ORDER, 'python', parts);
  expect(files[0].text).toContain('def extract(b: str)');
  expect(files[0].text).toContain('metadata={"x": b}');
  expect(notes.join()).toContain('cannot be parameters');
});

test.each(['curl', 'curl-inline', 'powershell', 'python', 'pydantic', 'typescript', 'zod'])(
  'the %s export says, in its code too, that it holds simulated turns',
  (variant) => {
    const conversation = (simulated) => ({
      messages: [newMessage('user', 'Hi'), { ...newMessage('assistant', 'Yes?'), simulated }, newMessage('user', 'Go')],
    });
    const { files, notes } = exported(ORDER, variant, conversation(true));
    const real = exported(ORDER, variant, conversation(undefined));
    expect(notes[0]).toContain('1 simulated turn');
    expect(notes.slice(1)).toEqual(real.notes);
    const comment = `${/typescript|zod/.test(variant) ? '//' : '#'} ${notes[0]}\n`;
    expect(files[0].text).toContain(comment);
    expect(files[0].text.replace(comment, '')).toBe(real.files[0].text);
    expect(files[0].text.startsWith('#!')).toBe(real.files[0].text.startsWith('#!'));
  },
);
