import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { object, string } from '../../core/rules/testing.ts';
import { runFormwork } from '../../e2e/support/formwork.ts';
import { startGoogle } from '../../e2e/support/google.ts';
import { answerWith, failWith } from '../../e2e/support/replies.ts';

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

test('a set-up error stops it after one call', async () => {
  google.onCall = failWith(403, 'Permission denied');
  expect(await run('id\n1\n2\n3')).toMatchObject({ code: 1, stderr: expect.stringContaining('2 not run') });
  expect(google.calls).toHaveLength(1);
});

test('it stops at --max-cost', async () => {
  expect(await run('id\n1\n2\n3', '--max-cost', '0.0001')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('cost ceiling'),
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
