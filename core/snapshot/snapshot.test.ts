import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { withSelectedRow } from '../cases/fill.ts';
import { assistantTurn } from '../draft/conversation.ts';
import { newDraft, newMessage } from '../draft/draft.ts';
import { prepareRequest } from '../request/prepare.ts';
import { readReply } from '../run/read.ts';
import { buildSnapshot, INCLUDED_AT_FIRST } from './build.ts';
import { fromFragment, toFragment } from './fragment.ts';
import { snapshotPage } from './page.ts';
import { withoutProject } from './redact.ts';
import { readSnapshot, readSnapshotFile, writeSnapshot } from './snapshot.ts';

const PROJECT = 'acme-secret-1';
const file = (name, digit) => ({ name, hash: digit.repeat(64), mediaType: 'image/png', size: 3 });
const opening = newDraft({
  system: `PROMPTMARK system, in ${PROJECT} with sk-ant-abcdefghijklmnop`,
  messages: [
    {
      ...newMessage('user', 'PROMPTMARK {{x}}'),
      files: [file('FILEMARK.png', 'a')],
      blocks: '[{"type":"document","source":{"type":"text","data":"FILEMARK"}}]',
    },
  ],
  extra: '{"metadata": {"user_id": "PROMPTMARK"}}',
  cases: {
    columns: ['x', 'file'],
    rows: [
      ['CASEMARK', 'case.png'],
      ['CASEMARK 2', ''],
    ],
    files: [file('case.png', 'b')],
    selected: 0,
  },
  variants: [{ id: 'v', prompt: 'PROMPTMARK {{x}}' }],
});
const draft = {
  ...opening,
  messages: [
    ...opening.messages,
    assistantTurn(opening, '[{"type":"text","text":"REPLYMARK"}]'),
    newMessage('user', 'Not REPLYMARK'),
  ],
};

function runOf(status, body) {
  const sent = withSelectedRow(draft);
  const { request } = prepareRequest(sent, 'vertex');
  const reply = { status, body: JSON.stringify(body), headers: [], eventTimes: [], totalMs: 1, simulated: false };
  const url = `https://gateway.internal/v1/projects/${PROJECT}/locations/global/x:rawPredict`;
  return {
    id: String(status),
    at: 0,
    draft: sent,
    target: 'vertex',
    url,
    request,
    reply,
    diagnosis: readReply({ draft: sent, request, project: PROJECT }, reply),
  };
}

const runs = [
  runOf(200, {
    content: [
      { type: 'thinking', thinking: 'REPLYMARK' },
      { type: 'text', text: '{"REPLYMARK": "</script>"}' },
    ],
    stop_reason: 'end_turn',
  }),
  runOf(400, {
    error: {
      status: 'FAILED_PRECONDITION',
      message: 'Organization Policy constraint violated for `projects/424242424242`',
      details: [{ consumer: '424242424242' }],
    },
  }),
  runOf(403, {
    error: {
      status: 'PERMISSION_DENIED',
      message: 'It has not been used in project 515151515151. Sent: Bearer ya29.abcdefghijklmnop',
    },
  }),
];
const batch = {
  id: 'b',
  at: 0,
  draft,
  target: 'vertex',
  results: [
    {
      row: 0,
      variant: 0,
      repeat: 0,
      kind: 'ok',
      title: 'REPLYMARK',
      json: '"REPLYMARK"',
      ms: 1,
      cost: 0,
      simulated: false,
    },
  ],
};
const ALL = { prompts: true, replies: true, attachments: true, cases: true };
const MARKS = { prompts: 'PROMPTMARK', replies: 'REPLYMARK', attachments: 'FILEMARK', cases: 'CASEMARK' };
const build = (included) =>
  buildSnapshot({ draft, runs, batch, project: PROJECT, readFile: async () => 'FILEMARK' }, included);

describe.each([
  ['the JSON, which is also what is stored', async (snapshot) => readSnapshotFile(`\ufeff${writeSnapshot(snapshot)}`)],
  ['the page', async (snapshot) => readSnapshotFile(snapshotPage(snapshot, { script: '', style: '' }))],
  ['the fragment', async (snapshot) => fromFragment(await toFragment(snapshot))],
])('%s', (_, handOver) => {
  test.each([undefined, ...Object.keys(MARKS)])('holds everything but %s', async (part) => {
    const { snapshot } = await handOver(await build({ ...ALL, [part]: false }));
    const text = JSON.stringify(snapshot);
    expect(Object.keys(MARKS).filter((other) => !text.includes(MARKS[other]))).toEqual(part ? [part] : []);
    expect(snapshot.omitted).toEqual(part ? [part] : []);
    expect(text).not.toMatch(/acme-secret|424242|515151|ya29|sk-ant|gateway\.internal/);
  });
});

test('attachments and case tables are out until ticked', async () => {
  expect(writeSnapshot(await build(INCLUDED_AT_FIRST))).not.toMatch(/FILEMARK|CASEMARK|case\.png/);
});

test('a project whose id is a plain word leaves the schema alone', async () => {
  const text = writeSnapshot(await build(ALL));
  expect(withoutProject(text, 'string')).toBe(text);
});

test.each([
  '{"mcp_servers": [{"authorization_token": "SECRETMARK"}]}',
  '{"system": "-----BEGIN PRIVATE KEY-----\\nSECRETMARK\\n-----END PRIVATE KEY-----"}',
])('the credential in %s is taken out', async (extra) => {
  const snapshot = await buildSnapshot({ draft: newDraft({ extra }), runs: [], readFile: async () => '' }, ALL);
  expect(snapshot.draft.extra).toContain('REDACTED');
  expect(snapshot.draft.extra).not.toContain('SECRETMARK');
});

test('a project named like a word of the format leaves the snapshot readable', async () => {
  const { snapshot } = readSnapshot(withoutProject(writeSnapshot(await build(ALL)), 'org-policy'));
  expect(snapshot.runs[1].diagnosis.kind).toBe('org-policy');
});

test('a list too long to draw is refused by name', async () => {
  const snapshot = await build(ALL);
  snapshot.draft.messages = Array(5001).fill(newMessage('user'));
  expect(readSnapshot(writeSnapshot(snapshot)).error).toContain('5000 entries in `draft.messages`');
});

test.each([
  ['{"formwork":"snapshot","version":2}', 'Update Formwork'],
  ['{"formwork":"snapshot","vers', 'cut short'],
  ['{"formwork":"snapshot","version":1,"draft":7}', '`draft`'],
  ['null', 'not a Formwork snapshot'],
  [' '.repeat(32 * 2 ** 20 + 1), '32 MB'],
])('%.40s gets a clear message', (text, words) => expect(readSnapshot(text).error).toContain(words));

test('a fragment that is cut short, or unpacks without end, is refused', async () => {
  expect((await fromFragment((await toFragment(await build(ALL))).slice(0, -40))).error).toContain('cut short');
  expect((await fromFragment(`#s=${deflateSync(Buffer.alloc(50e6, 32)).toString('base64url')}`)).error).toContain(
    '4 MB',
  );
});

test('the sample of version 1 opens whole, for ever', () => {
  const text = readFileSync(new URL('../../e2e/fixtures/snapshot-v1.json', import.meta.url), 'utf8');
  expect(readSnapshot(text).snapshot).toEqual(JSON.parse(text));
});

test('a field that the format lacks cannot carry the project', async () => {
  expect(withoutProject(JSON.stringify({ ...(await build(ALL)), note: PROJECT }), PROJECT)).not.toContain(PROJECT);
});
