import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assistantTurn } from '../draft/conversation.ts';
import { newDraft, newMessage } from '../draft/draft.ts';
import { withSelectedRow } from '../draft/placeholders.ts';
import { prepareRequest } from '../draft/prepare.ts';
import { readReply } from '../run/read.ts';
import { buildSnapshot, INCLUDED_BY_DEFAULT } from './build.ts';
import { fromFragment, toFragment } from './fragment.ts';
import { outdatedParts } from './outdated.ts';
import { snapshotPage } from './page.ts';
import { standInsAdded, withoutProject } from './redact.ts';
import { parseSnapshot, readSnapshot, readSnapshotFile, writeSnapshot } from './snapshot.ts';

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
  expect(writeSnapshot(await build(INCLUDED_BY_DEFAULT))).not.toMatch(/FILEMARK|CASEMARK|case\.png/);
});

const stored = (text, project) => withoutProject(text, parseSnapshot(text), project);

test('a project whose id is a plain word leaves the schema alone', async () => {
  const text = writeSnapshot(await build(ALL));
  expect(stored(text, 'string')).toBe(text);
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
  const { snapshot } = readSnapshot(stored(writeSnapshot(await build(ALL)), 'org-policy'));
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
  expect(stored(JSON.stringify({ ...(await build(ALL)), note: PROJECT }), PROJECT)).not.toContain(PROJECT);
});

const KEY = 'sk-ant-api03-SECRETMARK0123456789';
const shared = (parts, included = ALL) =>
  buildSnapshot({ draft: newDraft(), runs: [], project: PROJECT, readFile: async () => '', ...parts }, included);

test.each([KEY, 'ya29.SECRETMARK0123', `AIza${'SECRETMARK'.padEnd(35, '0')}`, 'Bearer SECRETMARK0123456789abc'])(
  '%s is taken out of a request after any separator',
  async (secret) => {
    for (const before of ['', ' ', '\n', '\t', '\r\n', '\u0001', '"', '是']) {
      const { request } = prepareRequest(
        newDraft({ messages: [newMessage('user', `key${before || '='}${secret}`)] }),
        'vertex',
      );
      expect(writeSnapshot(await shared({ runs: [{ ...runs[0], request }] }))).not.toContain('SECRETMARK');
    }
  },
);

test('a key or a project that is split across deltas is taken out, and every event stays', async () => {
  const text = `{"key": "${KEY}", "in": "${PROJECT}", "mood": "😀"}`;
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(fc.nat(text.length), { maxLength: 30 }),
      fc.constantFrom(['text_delta', 'text'], ['thinking_delta', 'thinking'], ['input_json_delta', 'partial_json']),
      fc.constantFrom('\n', '\r\n'),
      async (cuts, [type, field], end) => {
        const pieces = [0, ...cuts.sort((a, b) => a - b)].map((start, at, all) => text.slice(start, all[at + 1]));
        const body = pieces
          .map((piece) => JSON.stringify({ type: 'content_block_delta', index: 0, delta: { type, [field]: piece } }))
          .map((data) => `event: content_block_delta${end}data: ${data}${end}${end}`)
          .join('');
        const snapshot = await shared({ runs: [{ ...runs[0], reply: { ...runs[0].reply, body } }] });
        const after = snapshot.runs[0].reply.body
          .match(/(?<=^data: ).*/gm)
          .map((data) => JSON.parse(data).delta[field]);
        expect(after).toHaveLength(pieces.length);
        expect(after.join('')).toBe('{"key": "REDACTED", "in": "PROJECT_ID", "mood": "😀"}');
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});

test('an id that is a plain word is taken out where it is called a project', async () => {
  const system = 'In project acmeprod, --project=acmeprod, projects/acmeprod/x, GOOGLE_CLOUD_PROJECT="acmeprod"';
  const written = newDraft({ system });
  const snapshot = await shared({ draft: written, project: 'acmeprod' });
  expect(snapshot.draft.system).toBe(system.replaceAll('acmeprod', 'PROJECT_ID'));
  expect(standInsAdded(written, snapshot.draft)).toEqual(['PROJECT_ID']);
});

test('typed examples and unfinished extra parameters are no replies or attachments', async () => {
  const messages = [newMessage('user', 'Example'), newMessage('assistant', 'Typed'), newMessage('user', 'Question')];
  const written = newDraft({ messages, extra: '{"top_k": 1,}' });
  const snapshot = await shared({ draft: written }, { ...INCLUDED_BY_DEFAULT, replies: false });
  expect([snapshot.draft, snapshot.omitted]).toEqual([written, []]);
});

const many = (item) => Array(200_000).fill(item);

test.each([
  [({ runs }) => Object.assign(runs[0].reply, { eventTimes: many('x') }), '`runs.0.reply.eventTimes.0` is missing'],
  [({ runs }) => Object.assign(runs[0].reply, { headers: many(1) }), '5000 entries in `runs.0.reply.headers`'],
  [({ batch }) => Object.assign(batch, { results: many({}) }), '`batch.results.0.kind`'],
  [(snapshot) => Object.assign(snapshot, { files: { ...many('!') } }), '`files`'],
  [({ draft }) => Object.assign(draft, { variants: Array(4).fill({ id: 'v' }) }), 'more than 4 variants'],
  [({ draft }) => Object.assign(draft, { repeats: 11 }), 'more than 10 repeats'],
  [({ draft }) => Object.assign(draft.cases, { rows: Array(5001).fill([]) }), 'more than 5000 cases'],
])('the first fault or limit is named: %#', async (spoil, words) => {
  const snapshot = await build(ALL);
  spoil(snapshot);
  expect(readSnapshot(JSON.stringify(snapshot)).error).toContain(words);
});

test('betas, unread parts, finer usage and suspects are carried, and redacted like the rest', async () => {
  const unread = [`import of ${PROJECT}`];
  const written = newDraft({ betas: ['a-beta'], output: { enabled: true, schema: '{}', unread } });
  const usage = {
    input: 1,
    output: 1,
    cacheRead: 0,
    cacheWrite: 2,
    cacheWriteHour: 2,
    webSearches: 1,
    unbilled: true,
    estimated: true,
  };
  const suspects = [{ pointer: '/REPLYMARK', message: `REPLYMARK ${KEY}` }];
  const output = { json: '{}', violations: [], notes: [], suspects };
  const parts = {
    draft: written,
    runs: [{ ...runs[0], diagnosis: { kind: 'ok', title: '', usage, output } }],
    batch: { ...batch, results: [{ ...batch.results[0], suspects }] },
  };
  const { snapshot } = readSnapshot(writeSnapshot(await shared(parts)));
  expect(snapshot.draft).toMatchObject({ betas: ['a-beta'], output: { unread: ['import of PROJECT_ID'] } });
  expect(snapshot.runs[0].diagnosis).toMatchObject({
    usage,
    output: { suspects: [{ message: 'REPLYMARK REDACTED' }] },
  });
  expect(writeSnapshot(await shared(parts, { ...ALL, replies: false }))).not.toContain('REPLYMARK');
});

test.each([
  [{ title: 'Renamed', model: 'other' }, []],
  [{ messages: draft.messages }, []],
  [{ system: '' }, ['prompt']],
  [{ messages: [{ ...opening.messages[0], files: [] }] }, ['prompt']],
  [{ messages: [newMessage('user', 'New')], output: { enabled: true, schema: '{}' } }, ['prompt', 'schema']],
  [{ cases: undefined }, ['case table']],
])('what a run holds that the edited draft does not: %#', (edit, parts) =>
  expect(outdatedParts(withSelectedRow(opening), { ...opening, ...edit })).toEqual(parts),
);

test('without its reply, a run still says that a value looked damaged', async () => {
  const run = runOf(200, {
    content: [{ type: 'text', text: '{"name": "REPLYMARK \uFFFD"}' }],
    stop_reason: 'end_turn',
  });
  const source = { draft, runs: [run], readFile: async () => undefined };
  const snapshot = await buildSnapshot(source, { ...INCLUDED_BY_DEFAULT, replies: false });
  expect(snapshot.runs[0].diagnosis).toMatchObject({ cause: 'suspect', title: expect.stringContaining('damaged') });
  expect(JSON.stringify(snapshot)).not.toContain('REPLYMARK');
});
