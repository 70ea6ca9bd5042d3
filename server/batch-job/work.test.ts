import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { newDraft, newMessage } from '../../core/draft/draft.ts';
import { messageBatches } from './message-batches.ts';
import { readClaudeLine, readVertexLine } from './result-lines.ts';
import { Work } from './work.ts';

const TOKEN = 'abcdef012345';
const rows = Array.from({ length: 25 }, (_, row) => [`${row} ${'é\n😀'.repeat(row)}`]);
const draft = newDraft({
  messages: [newMessage('user', '{{text}}')],
  cases: { columns: ['text'], rows, files: [], selected: 0 },
});
const { framing } = messageBatches({ apiKey: '' }, [], { httpProxy: '', httpsProxy: '', noProxy: '' });

test.each([{ maxRequests: 10 }, { maxBytes: 2000 }])('requests are divided at %j, each sent once', async (limit) => {
  const limited = { ...framing, ...limit };
  const work = new Work({ draft, readAttachment: () => {} }, 'claude', limited);
  const sent = [];
  for (const { content, bytes, count } of work.submissions(TOKEN)) {
    const body = await buffer(content());
    const { requests } = JSON.parse(body);
    expect([body.length, requests.length]).toEqual([bytes, count]);
    expect(bytes <= limited.maxBytes && count <= limited.maxRequests).toBe(true);
    sent.push(...requests.map(({ custom_id, params }) => [work.indexOf(custom_id, TOKEN), params.messages[0].content]));
  }
  expect(sent).toEqual(rows.map(([text], row) => [row, text]));
});

const error = { type: 'error', error: { type: 'invalid_request_error', message: 'No.' } };

test.each([
  [readVertexLine, { status: JSON.stringify({ code: 8, message: 'Quota.' }) }, { status: 429 }],
  [readVertexLine, { status: { code: 3, message: `Failed: ${JSON.stringify(error)}` } }, { status: 400 }],
  [readVertexLine, { status: '', response: error }, { status: 400 }],
  [readVertexLine, { status: 'Broken {' }, { notRun: 'Broken {' }],
  [readVertexLine, { status: '', response: {} }, { notRun: expect.any(String) }],
  [readVertexLine, { status: {}, response: '{"content":[]}' }, { status: 200, body: '{"content":[]}' }],
  [readClaudeLine, { result: { type: 'errored', error } }, { status: 400, body: JSON.stringify(error) }],
  [readClaudeLine, { result: { type: 'errored', error: error.error } }, { status: 400 }],
  [readClaudeLine, { result: { type: 'expired' } }, { notRun: 'The job expired.' }],
])('a result line is read as an outcome: %#', (read, fields, outcome) =>
  expect(read(JSON.stringify({ custom_id: 'a', ...fields }))).toMatchObject({ id: 'a', outcome }),
);

test('a tool’s input keeps its numbers and the order of its keys', () => {
  const message = '{"content":[{"type":"tool_use","input":{"2":9007199254740993,"1":0}}]}';
  expect(readVertexLine(`{"custom_id":"a","response":${message}}`).outcome.body).toBe(message);
});
