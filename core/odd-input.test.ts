import { expect, test } from 'vitest';
import { message, messageEvents } from '../e2e/support/replies.ts';
import { readJson } from './json/parse.ts';
import { diagnoseReply } from './reply/diagnose.ts';
import { KINDS } from './reply/diagnosis.ts';
import { ANSWER, anthropicError, call, plain, REQUEST, text } from './reply/testing.ts';
import { checkRequest } from './rules/check-request.ts';
import { checkSchema } from './rules/check-text.ts';
import { exampleBody } from './rules/example.ts';
import { fixAll, fixAllFilter } from './rules/fix.ts';
import { REQUEST_RULES, SCHEMA_RULES } from './rules/registry.ts';
import { KEYWORDS } from './schema/subset.ts';

const ODD = [null, true, -1.5, '', 'constructor', [], [null], {}, { toString: 1 }, [{ toString: 1 }]];

/** The value with each of its parts in turn replaced by each odd one. */
function* spoilt(value) {
  yield* ODD;
  if (typeof value !== 'object' || value === null) return;
  for (const [key, child] of Object.entries(value))
    for (const odd of spoilt(child)) yield Array.isArray(value) ? value.with(key, odd) : { ...value, [key]: odd };
}

function survives(schema, use) {
  const written = JSON.stringify(schema);
  for (const { range } of checkSchema(written, { use })) expect(range.end, written).toBeLessThanOrEqual(written.length);
  expect(readJson(fixAll(written, { kind: 'schema', use }, fixAllFilter(true)).text), written).toBeDefined();
}

test.each(SCHEMA_RULES)('the example of $name, spoilt, is checked and fixed', ({ example }) => {
  for (const schema of spoilt(example.schema)) survives(schema, example.use);
});

test.each([undefined, 'object', 'array', 'string'])('any keyword may hold anything beside the type %s', (type) => {
  for (const keyword of KEYWORDS.keys()) for (const odd of ODD) survives({ type, [keyword]: odd });
});

const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: '' } };
const full = {
  ...REQUEST,
  model: 'claude-sonnet-4-6',
  tool_choice: { type: 'tool', name: 'find' },
  messages: [{ role: 'user', content: [image] }],
};
const requests = [{ name: 'all', example: { body: full } }, ...REQUEST_RULES];

test.each(requests)('the request of $name, spoilt, is checked and explained', ({ example }) => {
  for (const request of spoilt(exampleBody(example))) {
    for (const { message: words } of checkRequest(request, example)) expect(words).not.toContain('[object Object]');
    expect(diagnoseReply({ request, status: 400, body: anthropicError('Invalid schema') }).kind).toBe(
      'schema-rejected',
    );
    expect(KINDS).toContain(diagnoseReply({ request, status: 200, body: plain([text(ANSWER)], 'end_turn') }).kind);
  }
});

test('a spoilt reply is explained', () => {
  const content = [text(ANSWER), call({ id: 1 })];
  const asStream = (events) =>
    [events]
      .flat()
      .map((event) => `data: ${JSON.stringify(event)}\n\n`)
      .join('');
  const bodies = [
    ...[...spoilt(message(content, 'tool_use')), ...spoilt(JSON.parse(anthropicError('No.')))].map((body) =>
      JSON.stringify(body),
    ),
    ...Array.from(spoilt(messageEvents(content, 'tool_use')), asStream),
  ];
  for (const body of bodies)
    for (const status of [200, 400]) expect(KINDS).toContain(diagnoseReply({ request: REQUEST, status, body }).kind);
});

test('nesting without end names the limit', () => {
  const deep = `${'{"items":'.repeat(50_000)}{}${'}'.repeat(50_000)}`;
  const request = exampleBody({ schema: JSON.parse(deep) });
  expect([...checkSchema(deep), ...checkRequest(request)].map(({ rule }) => rule)).toEqual(['limit', 'limit']);
  expect(diagnoseReply({ request, status: 200, body: plain([], 'refusal') }).kind).toBe('refusal');
  expect(diagnoseReply({ request: REQUEST, status: 200, body: plain([text(deep)], 'end_turn') }).kind).toBe(
    'invalid-json',
  );
});

test('groups nested past what a walk can take are a finding', () => {
  const pattern = `^${'('.repeat(1500)}a${')'.repeat(1500)}$`;
  expect(checkSchema(JSON.stringify({ type: 'string', pattern }))).toMatchObject([{ pointer: '/pattern' }]);
});
