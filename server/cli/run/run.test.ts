import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { newDraft } from '../../../core/draft/draft.ts';
import { object, string } from '../../../core/rules/testing.ts';
import { runFormwork } from '../../../e2e/support/formwork.ts';
import { grantToken, startGoogle } from '../../../e2e/support/google.ts';
import { answerWith, failWith } from '../../../e2e/support/replies.ts';

const root = mkdtempSync(join(tmpdir(), 'formwork-run-'));
const google = await startGoogle();
mkdirSync(join(root, 'cases'));
function write(name, content) {
  writeFileSync(join(root, name), content);
  return join(root, name);
}
const request = write(
  'request.json',
  JSON.stringify({
    anthropic_version: 'vertex-2023-10-16',
    max_tokens: 100,
    messages: [{ role: 'user', content: '{{id}}' }],
    output_config: { format: { type: 'json_schema', schema: object({ code: string }) } },
  }),
);
const run = (table, ...flags) =>
  runFormwork(['run', request, '--cases', write('cases/table.csv', table), ...flags], { vertex: google });
const linesOf = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const contentOf = ({ body }) => JSON.parse(body).messages[0].content;

beforeEach(() => {
  google.calls.length = 0;
  google.onCall = (call, response) =>
    setTimeout(
      () => answerWith(JSON.stringify({ code: String(contentOf(call)) }))(call, response),
      contentOf(call) === 'slow' ? 200 : 0,
    );
});
afterAll(async () => {
  rmSync(root, { recursive: true });
  await google.close();
});

test('prints a line a case, in case order, and exits 1 on a miss', async () => {
  const exit = await run('id;expected.code\n007;007\nslow;\nfast;other');
  expect(linesOf(exit)).toMatchObject([
    { input: { id: '007', 'expected.code': '007' }, kind: 'ok', value: { code: '007' }, simulated: false, misses: [] },
    { value: { code: 'slow' } },
    { misses: [{ column: 'expected.code', expected: 'other', actual: 'fast' }] },
  ]);
  expect(exit.code).toBe(1);
  expect((await run('id\n1')).code).toBe(0);
});

test('a setup error stops it after one call', async () => {
  google.onCall = failWith(403, 'Permission denied');
  expect(await run('id\n1\n2\n3')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('0 failed, 1 got no answer, 2 not run'),
  });
  expect(google.calls).toHaveLength(1);
});

test('it stops at --max-cost', async () => {
  expect(await run('id\n1\n2\n3', '--max-cost', '0.0001')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('spending limit'),
  });
  expect(google.calls).toHaveLength(1);
});

test('attaches a file from beside the table', async () => {
  write('cases/a.pdf', '%PDF-1');
  await run('id,file\n1,a.pdf');
  expect(contentOf(google.calls[0])[0].source).toEqual({
    type: 'base64',
    media_type: 'application/pdf',
    data: btoa('%PDF-1'),
  });
});

symlinkSync(write('secret.pdf', '%PDF-2'), join(root, 'cases/link.pdf'));

test.each([
  ['other\n1', 'has no column'],
  ['id,Expected Town\n1,Oslo', '`Expected Town` names nothing'],
  ['id,file\n1,../secret.pdf', 'outside'],
  ['id,file\n1,link.pdf', 'outside'],
  ['id,file\n1,gone.pdf', 'is not in'],
])('%j is refused before any call', async (table, words) => {
  expect(await run(table)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(words) });
  expect(google.calls).toEqual([]);
});

test('the simulator answers only when asked, and says so', async () => {
  expect(await runFormwork(['run', request])).toMatchObject({ code: 2, stdout: '' });
  expect(linesOf(await runFormwork(['run', request, '--target', 'simulator']))).toMatchObject([
    { input: {}, kind: 'ok', simulated: true },
  ]);
});

test('a tool call in place of the output meets no expectation', async () => {
  google.onCall = answerWith([{ type: 'tool_use', id: 'toolu_1', name: 'look_up', input: { code: 'a' } }]);
  const body = JSON.parse(readFileSync(request, 'utf8'));
  const file = write(
    'tools.json',
    JSON.stringify({ ...body, tools: [{ name: 'look_up', input_schema: object({ code: string }) }] }),
  );
  const exit = await runFormwork(['run', file, '--cases', write('cases/table.csv', 'id,expected.code\na,a')], {
    vertex: google,
  });
  expect([exit.code, linesOf(exit)[0].kind, linesOf(exit)[0].misses.length]).toEqual([1, 'tool-call', 1]);
});

test('says what it added to a body, and prints an answer that is not JSON', async () => {
  google.onCall = answerWith('Plain words');
  const file = write('bare.json', JSON.stringify({ messages: [{ role: 'user', content: 'Hi' }] }));
  const exit = await runFormwork(['run', file], { vertex: google });
  expect(exit.stderr).toMatch(/`max_tokens` was missing.*`anthropic_version` was missing/s);
  expect(linesOf(exit)).toMatchObject([{ kind: 'ok', value: null, text: 'Plain words' }]);
});

test.each([
  ['attachments', 'its attachments were left out'],
  ['cases', 'its case table was left out'],
])('a snapshot without its %s is not run', async (part, words) => {
  const snapshot = {
    formwork: 'snapshot',
    version: 1,
    draft: newDraft(),
    runs: [],
    files: {},
    omitted: [part],
  };
  const exit = await runFormwork(['run', write('snapshot.json', JSON.stringify(snapshot))], { vertex: google });
  expect([exit.code, google.calls.length]).toEqual([2, 0]);
  expect(exit.stderr).toContain(words);
});

test('the simulator has no spending limit unless one is given', async () => {
  const table = `id\n${Array.from({ length: 40 }, () => 'word '.repeat(100_000)).join('\n')}`;
  expect((await run(table, '--target', 'simulator')).stderr).toContain('40 passed, 0 failed');
  expect((await run(table, '--target', 'simulator', '--max-cost', '5')).stderr).toContain('not run');
});

test('no more calls are made once nobody reads the results', async () => {
  const table = write('cases/table.csv', `id\n${'slow\n'.repeat(100)}`);
  const exit = await runFormwork(['run', request, '--cases', table], { vertex: google, closesOutput: true });
  expect(exit.stderr).toContain('not run');
  expect(google.calls.length).toBeLessThan(20);
});

test.each([
  [Buffer.from('id\nJosé', 'latin1'), 'not UTF-8'],
  [Buffer.alloc(33 * 2 ** 20, 'x'), 'over the limit of 32 MB'],
])('standard input is held to the rules for files: %#', async (stdin, words) => {
  const exit = await runFormwork(['run', request, '--cases', '-'], { vertex: google, stdin });
  expect([exit.code, exit.stderr]).toEqual([2, expect.stringContaining(words)]);
});

test('the simulator minds neither the machine’s proxy nor its PORT', async () => {
  const args = ['run', request, '--cases', '-', '--target', 'simulator'];
  const exit = await runFormwork(args, { stdin: 'id\na', env: { PORT: 'web', https_proxy: 'socks5://127.0.0.1:1' } });
  expect([exit.code, linesOf(exit).length]).toEqual([0, 1]);
});

test('on SIGTERM the results behind a call that hangs are still printed', async () => {
  const answer = google.onCall;
  google.onCall = (call, response) => contentOf(call) !== 'hangs' && answer(call, response);
  const terminated = vi.waitUntil(() => google.calls.length === 4, 10_000);
  const exit = await runFormwork(['run', request, '--cases', '-'], {
    vertex: google,
    stdin: 'id\na\nhangs\nb\nc',
    terminated,
  });
  expect(linesOf(exit).map(({ input }) => input.id)).toEqual(['a', 'b', 'c']);
  expect([exit.code, exit.stderr]).toEqual([1, expect.stringContaining('3 passed, 0 failed, 1 not run')]);
}, 20_000);

test('it exits although a token request still hangs', async ({ onTestFinished }) => {
  const vertex = await startGoogle();
  onTestFinished(() => vertex.close());
  vertex.onCall = answerWith('{"code":"a"}');
  vertex.onToken = (call, response) => vertex.credentialCalls.length > 1 && grantToken(call, response);
  const exit = await runFormwork(['run', request], { vertex });
  expect([exit.code, linesOf(exit)]).toMatchObject([0, [{ kind: 'ok' }]]);
  expect(vertex.credentialCalls).toHaveLength(2);
}, 60_000);

test('on SIGTERM it exits although every token request hangs', async ({ onTestFinished }) => {
  const vertex = await startGoogle();
  onTestFinished(() => vertex.close());
  vertex.onToken = () => {};
  const terminated = vi.waitUntil(() => vertex.credentialCalls.length > 0, 10_000);
  const exit = await runFormwork(['run', request], { vertex, terminated });
  expect([exit.code, exit.stderr]).toEqual([1, expect.stringContaining('1 not run')]);
});

test('names a row that it skips', async () => {
  expect((await run('id,size,note\na,1,\nb,2,\nTotal,4711')).stderr).toContain('looks like totals: “Total, 4711”');
});

test('simulated turns reach a real model only when the command line says so', async () => {
  const turn = { role: 'assistant', content: 'Made up', simulated: true };
  const messages = [{ role: 'user', content: 'One' }, turn, { role: 'user', content: 'Two' }];
  const draftFile = write('turns.formwork.yaml', JSON.stringify({ formwork: 1, messages }));
  const stored = messages.map(({ content, ...rest }, at) => ({ id: `m${at}`, text: content, files: [], ...rest }));
  const snapshot = JSON.parse(readFileSync('e2e/fixtures/snapshot-v1.json', 'utf8'));
  const snapshotFile = write('turns.json', JSON.stringify({ ...snapshot, draft: newDraft({ messages: stored }) }));
  const runFile = (...args) => runFormwork(['run', ...args], { vertex: google });
  for (const args of [
    [draftFile],
    [snapshotFile],
    [draftFile, '--batch', 'gs://bucket/jobs', '--location', 'us-east5'],
  ])
    expect(await runFile(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining('1 simulated turn') });
  expect((await runFile(draftFile, '--target', 'simulator')).code).toBe(0);
  expect(google.calls).toEqual([]);
  await runFile(draftFile, '--simulated-turns', 'remove');
  await runFile(draftFile, '--simulated-turns', 'send');
  expect(google.calls.map(({ body }) => JSON.parse(body).messages.map(({ content }) => content))).toEqual([
    ['One', 'Two'],
    ['One', 'Made up', 'Two'],
  ]);
}, 30_000);
