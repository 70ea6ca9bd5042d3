import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { diagnoseReply } from './diagnose.ts';
import { readPasted } from './pasted.ts';

const rows = (name) =>
  readFileSync(new URL(`../../e2e/fixtures/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function repr(value) {
  if (value === null) return 'None';
  if (Array.isArray(value)) return `[${value.map(repr).join(', ')}]`;
  if (typeof value === 'object')
    return `{${Object.entries(value)
      .map(([key, each]) => `${repr(key)}: ${repr(each)}`)
      .join(', ')}}`;
  if (typeof value !== 'string') return String(value);
  const escaped = value.replaceAll('\\', '\\\\').replaceAll('\n', '\\n');
  return value.includes("'") && !value.includes('"') ? `"${escaped}"` : `'${escaped.replaceAll("'", "\\'")}'`;
}
const dict = (body) => repr(JSON.parse(body));
const messageOf = (body) => [JSON.parse(body)].flat()[0].error.message;

const ANY_BODY = {
  bare: (body) => body,
  'BOM and CRLF': (body) => `\ufeff${body.replaceAll('\n', '\r\n')}\r\n`,
  bytes: (body) => `httpx.HTTPStatusError: b${repr(body)}`,
  'JSON log': (body) => JSON.stringify({ level: 'error', msg: `call failed: ${body}` }),
  'prefixed lines': (body) => body.replace(/^(?=.)/gm, '2026-03-01 12:00:01,404 DEBUG '),
};
const JSON_BODY = {
  indented: (body) => JSON.stringify(JSON.parse(body), null, 2),
  Python: (body, status) => `Error code: ${status} - ${dict(body)}`,
  traceback: (body, status) =>
    `Traceback (most recent call last):\n  File "a.py", line 404, in <module>\n    ask({"a": b})\nanthropic.APIStatusError: Error code: ${status} - ${dict(body)}\n`,
  TypeScript: (body, status) => `\x1b[31mError: ${status} ${body}\x1b[0m\n    at run (/app/a.js:401:9)`,
  LiteLLM: (body) => `litellm.BadRequestError: Vertex_aiException BadRequestError - ${body}`,
  'LiteLLM proxy': (body) => JSON.stringify({ error: { message: `litellm.APIError: b${repr(body)}`, type: null } }),
  escaped: (body) => `time=12:00 level=error msg=${JSON.stringify(`failed: ${body}`)}`,
  'escaped twice': (body) => `err=${JSON.stringify(JSON.stringify({ text: body }))}`,
  message: messageOf,
  'prefixed message': (body) => `Anthropic API error: ${messageOf(body)}\n`,
};

describe.each(rows('errors'))('$id', ({ body, status, kind }) => {
  const { cause, apiMessage } = diagnoseReply({ request: {}, status, body });
  test.each(Object.entries(status === 200 ? ANY_BODY : { ...ANY_BODY, ...JSON_BODY }))('%s', (_, print) => {
    const text = print(body, status);
    expect(readPasted(text)?.status).toBe(status);
    for (const given of [{}, { request: {}, status }]) {
      const found = diagnoseReply({ ...given, body: text });
      expect([found.kind, found.cause, found.apiMessage]).toEqual([kind, cause, apiMessage]);
    }
  });
});

test('no request is taken for an error', () => {
  expect(rows('requests').filter(({ request }) => readPasted(JSON.stringify(request)))).toEqual([]);
});

test.each([
  '',
  'Room 404 is free.',
  'system: You read invoices.',
  '{"error": {"code": 404, "message": "No such order"}}',
  '{"error": {"type": "validation_error", "message": "No such postcode"}}',
  '{"type": "string", "description": "Schema is too complex."}',
  '{"a":'.repeat(50_000),
])('text %# is neither an error nor a reply', (text) => expect(readPasted(text)).toBeUndefined());

const reply = (block, stop_reason = 'end_turn') => ({
  type: 'message',
  role: 'assistant',
  content: [block],
  stop_reason,
  stop_sequence: null,
});

test.each([
  [reply({ type: 'text', text: '{"a": "it\'s"}' }), 'ok', 'unchecked'],
  [reply({ type: 'text', text: 'Schema is too complex.' }), 'ok', 'unchecked'],
  [reply({ type: 'tool_use', id: 't', name: 'f', input: {} }, 'tool_use'), 'tool-call', 'unchecked'],
  [reply({ type: 'text', text: '' }), 'empty', undefined],
  [reply({ type: 'text', text: '{"a": "b' }, 'max_tokens'), 'truncated', undefined],
])('reply %# is not called valid without its request', (message, kind, cause) => {
  for (const body of [JSON.stringify(message), `INFO got ${repr(message)}`]) {
    const found = diagnoseReply({ body });
    expect([found.kind, found.cause]).toEqual([kind, cause]);
    expect(found.title).not.toMatch(/valid/i);
  }
});

test('bytes are read as UTF-8', () => {
  const body = String.raw`b'{"error": {"type": "invalid_request_error", "message": "caf\xc3\xa9"}}'`;
  expect(diagnoseReply({ body }).apiMessage).toBe('café');
});

test.each([
  ['Error: 529 Overloaded', 'overloaded'],
  ['429 Too Many Requests', 'quota'],
  ['litellm.BadRequestError: AnthropicException - words that are new', 'bad-request'],
  ['{"error": "invalid_grant", "error_description": "Bad Request"}', 'credentials'],
  ['{"type": "message", "role": "assistant", "content": [{"type": "text", "text": "Hel', 'stream-broken'],
])('%s is diagnosed', (body, kind) => {
  expect(readPasted(body)).toBeDefined();
  expect(diagnoseReply({ body }).kind).toBe(kind);
});
