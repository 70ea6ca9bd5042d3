import { expect, test } from 'vitest';
import { pretty } from '../json/stringify.ts';
import { field, object, string } from '../rules/testing.ts';
import { analyse } from './analyse.ts';
import { assistantTurn, firstStaleThinking, resultsTurn } from './conversation.ts';
import { Draft, newDraft, newMessage } from './draft.ts';
import { fixInDraft, fixSchemas } from './fix.ts';
import { placeInDraft } from './place.ts';

const tool = (schema, more) => ({
  id: 't',
  name: 'find',
  description: '',
  strict: true,
  schema: pretty(schema),
  ...more,
});
const draftOf = ({ settings, ...parts } = {}) =>
  newDraft({ messages: [newMessage('user', 'Hi')], settings: { ...newDraft().settings, ...settings }, ...parts });
const errorsOf = (draft) => analyse(draft, 'vertex').findings.filter(({ severity }) => severity === 'error');
const bounded = field({ type: 'integer', minimum: 1 });
const off = { output: { enabled: false, schema: '' } };
const cited = JSON.stringify([{ type: 'document', citations: { enabled: true } }]);

test('a schema that cannot be read does not hide the findings of another', () => {
  const draft = draftOf({ output: { enabled: true, schema: '{' }, tools: [tool(bounded)] });
  const [syntax, bound] = errorsOf(draft);
  expect([syntax.schemaId, bound.schemaId]).toEqual(['output', 't']);
  expect(draft.tools[0].schema.slice(bound.range.start, bound.range.end)).toContain('"minimum"');
  expect(placeInDraft(draft, draft, '/tools/0/input_schema/properties/a/minimum').range.start).toBe(bound.range.start);
});

test('the meters sum the output and the strict tools', () => {
  const loose = object({ a: { type: ['string', 'null'] }, b: string }, { required: [] });
  const tools = [tool(loose), tool(loose, { id: 'u', name: 'other', strict: false })];
  const { optional, unions, strictTools } = analyse(
    draftOf({ output: { enabled: true, schema: pretty(loose) }, tools }),
    'vertex',
  ).meters;
  expect([optional.used, unions.used, strictTools.used]).toEqual([4, 2, 1]);
  expect(unions.items.map(({ label }) => label)).toEqual(['a', 'find: a']);
});

test.each([
  ['unsupported-constraint', { tools: [tool(bounded)] }],
  ['model-location', { location: 'us-east5' }],
  ['sampling', { settings: { temperature: 0.2 } }],
  ['sampling', { extra: '{"top_k": 3}' }],
  ['thinking', { settings: { thinking: { type: 'disabled' } } }],
  ['thinking', { model: 'claude-sonnet-4-6', extra: '{"thinking": {"type": "enabled"}}' }],
  ['effort', { model: 'claude-haiku-4-5', settings: { output_config: { effort: 'low' } } }],
  ['tool-name', { tools: [tool(field(string), { name: 'a b' })] }],
  ['tool-choice', { tools: [tool(field(string))], settings: { tool_choice: { type: 'any' } } }],
  ['prefill', { messages: [newMessage('user', 'Hi'), newMessage('assistant', '{')] }],
  ['citations', { messages: [{ ...newMessage('user', 'Hi'), blocks: cited }] }],
  ['output-format', { ...off, extra: pretty({ output_format: { type: 'json_schema', schema: string } }) }],
  [
    'foreign-field',
    { tools: [tool(field(string))], extra: '{"tools": [{"type": "function", "function": {"name": "f"}}]}' },
  ],
])('the fix for %s fixes the draft %#, which can still be stored', (rule, parts) => {
  const draft = draftOf(parts);
  const errors = errorsOf(draft);
  expect(errors.map((finding) => finding.rule)).toEqual([rule]);
  expect(errorsOf(Draft.parse(fixInDraft(draft, errors[0])))).toEqual([]);
});

test('Fix all fixes the schemas and leaves the choices about the request', () => {
  const { applied, remaining } = fixSchemas(
    draftOf({ tools: [tool(bounded)], settings: { top_k: 3 } }),
    'vertex',
    true,
  );
  expect([applied.map(({ schemaId }) => schemaId), remaining.map(({ rule }) => rule)]).toEqual([['t'], ['sampling']]);
});

test.each([
  [{}, false],
  [{ title: 'Renamed' }, false],
  [{ system: 'Be brief.' }, true],
  [{ tools: [] }, true],
  [{ system: 'Be brief.', model: 'claude-sonnet-4-6' }, false],
])('after the edit %j, thinking is dropped: %s', (edit, isStale) => {
  const sent = draftOf({ tools: [tool(field(string))] });
  const blocks = [
    { type: 'thinking', thinking: '', signature: 's' },
    { type: 'tool_use', id: 'c', name: 'find', input: {} },
  ];
  const turns = [assistantTurn(sent, JSON.stringify(blocks)), resultsTurn([{ id: 'c', text: 'No.', isError: true }])];
  const draft = { ...sent, messages: [...sent.messages, ...turns], ...edit };
  const { messages } = JSON.parse(analyse(draft, 'vertex').prepared.request);
  expect(firstStaleThinking(draft)).toBe(isStale ? 1 : undefined);
  expect(messages[1].content).toEqual(blocks.slice(Number(isStale)));
  expect(messages[2].content).toEqual([{ type: 'tool_result', tool_use_id: 'c', content: 'No.', is_error: true }]);
});

test.each([
  [{ extra: '{bad' }, 'extra request parameters cannot be read'],
  [
    { messages: [newMessage('user', '{{b}}')], cases: { columns: ['a'], rows: [['1']], files: [], selected: 0 } },
    'has no column',
  ],
])('a draft that cannot be sent has an error: %#', (parts, words) => {
  const { findings } = analyse(newDraft({ messages: [newMessage('user', 'Hello')], ...parts }), 'vertex');
  expect(findings).toMatchObject([{ severity: 'error', message: expect.stringContaining(words) }]);
});

test('under Adapt a misspelling is a warning that Fix all fixes, and the constraints stay', () => {
  const email = { ...string, maxLength: 80 };
  const schema = { type: 'object', properties: { email: { ...email, descripton: 'x' } }, requried: ['emial'] };
  const draft = newDraft({
    adapt: true,
    output: { enabled: true, schema: pretty(schema) },
    messages: [newMessage('user', 'Hello')],
  });
  const warnings = analyse(draft, 'vertex').findings.filter(({ severity }) => severity !== 'hint');
  expect(warnings.map(({ severity, pointer }) => [severity, pointer])).toEqual([
    ['warning', '/properties/email/descripton'],
    ['warning', '/requried'],
  ]);
  expect(fixInDraft(draft, warnings[1]).output.schema).toContain('"required"');
  expect(JSON.parse(fixSchemas(draft, 'vertex', true).draft.output.schema)).toEqual({
    type: 'object',
    properties: { email: { ...email, description: 'x' } },
    required: ['email'],
  });
});

test.each([
  [field({ type: 'array', properties: { b: string } }), '/properties/a/properties'],
  [field(string, { b: string }), '/b'],
  [field({ type: 'integer', enum: ['1'] }, { required: [] }), '/properties/a/enum'],
])('under Adapt what is misplaced in %j is a warning, which no Fix all deletes', (schema, pointer) => {
  const draft = newDraft({ adapt: true, output: { enabled: true, schema: pretty(schema) } });
  expect(analyse(draft, 'vertex').findings).toContainEqual(expect.objectContaining({ severity: 'warning', pointer }));
  expect(fixSchemas(draft, 'vertex', true).applied).toEqual([]);
});
