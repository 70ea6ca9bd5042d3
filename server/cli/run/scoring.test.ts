import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { newDraft, newMessage } from '../../../core/draft/draft.ts';
import { object, string } from '../../../core/rules/testing.ts';
import { runFormwork } from '../../../e2e/support/formwork.ts';
import { startGoogle } from '../../../e2e/support/google.ts';
import { answerWith } from '../../../e2e/support/replies.ts';

const root = mkdtempSync(join(tmpdir(), 'formwork-scoring-'));
const google = await startGoogle();
afterAll(async () => {
  rmSync(root, { recursive: true });
  await google.close();
});

const number = { type: 'number' };
const output = { enabled: true, schema: JSON.stringify(object({ name: string, net: number, total: number })) };
const ANSWERS = {
  right: { name: 'Acme Ltd', net: 10, total: 12 },
  capitals: { name: 'ACME LTD', net: 10, total: 12 },
  other: { name: 'Globex', net: 10, total: 12 },
  sum: { name: 'Acme Ltd', net: 10, total: 9 },
};

async function run(table, more) {
  const [columns, ...rows] = table.map((row) => row.split(','));
  const cases = { columns, rows, files: [], selected: 0 };
  const draft = newDraft({ output, messages: [newMessage('user', '{{id}}')], cases, ...more });
  const file = join(root, 'snapshot.json');
  writeFileSync(file, JSON.stringify({ formwork: 'snapshot', version: 1, draft, runs: [], files: {}, omitted: [] }));
  google.calls.length = 0;
  google.onCall = (call, response) => {
    const { messages, tools } = JSON.parse(call.body);
    const id = messages[0].content;
    const use = { type: 'tool_use', id: 'toolu_1', name: id === 'other' ? 'cancel' : 'find', input: { id } };
    answerWith(tools && messages.length === 1 ? [use] : JSON.stringify(ANSWERS[id]))(call, response);
  };
  const exit = await runFormwork(['run', file], { vertex: google });
  return { ...exit, lines: exit.stdout.match(/.+/g)?.map((line) => JSON.parse(line)) };
}

const labelled = (...ids) => ['id,expected.name', ...ids.map((id) => `${id},Acme Ltd`)];
const checks = [{ name: 'Total covers net', expression: 'total >= net' }];

test('`correct`, the summary and the exit code follow the labels and checks, and near misses are named', async () => {
  const { lines, code, stderr } = await run(labelled(...Object.keys(ANSWERS)), { checks });
  expect([lines.map(({ correct }) => correct), code]).toEqual([[true, false, false, false], 1]);
  expect(stderr).toContain('name nearly matches in 1 case. The match rule "loose" would accept it.');
  expect(stderr).toContain(
    '1 of 4 cases correct (95% interval 5% to 70%).\n  Most missed: name (2 of 4), the check "Total covers net" (1 of 4).\n1 passed, 3 failed',
  );
});

test.each([
  ['a match rule accepts a near miss', labelled('right', 'capitals'), { checks, match: { name: 'loose' } }, 0],
  ['a rule that cannot be read is refused', labelled('right'), { match: { net: { within: 'some' } } }, 2],
  ['a check needs no labels', ['id', 'right', 'sum'], { checks }, 1],
  ['a check that gives no verdict is no pass', ['id', 'right'], { checks: [{ name: 'n', expression: 'net' }] }, 1],
])('%s', async (_, table, more, code) => expect((await run(table, more)).code).toBe(code));

test('the summary calls no case correct that has no expected value', async () => {
  expect((await run([...labelled('right'), 'other,'])).stderr).toContain('1 passed, 0 failed, 1 unchecked');
  expect((await run(['id', 'right', 'sum'], { checks })).stderr).toContain('1 of 2 cases passed the checks');
});

test.each(['total >=', 'totl > 0'])('the check `%s` is refused before any call', async (expression) => {
  const { code, stderr } = await run(['id', 'right'], { checks: [{ name: 'Broken', expression }] });
  expect([code, google.calls.length, stderr]).toEqual([2, 0, expect.stringContaining('"Broken" cannot be run')]);
});

const tool = (name, result) => ({
  id: name,
  name,
  description: '',
  strict: true,
  schema: JSON.stringify(object({ id: string })),
  result,
});
const tools = [tool('find', 'Acme Ltd owes 10 net, 12 in all'), tool('cancel', 'Globex: 10 and 12 refunded')];

test('a case goes on with canned results, which are sources too, and a wrong tool fails it', async () => {
  const { lines, code, stderr } = await run(['id,expected.tool', 'right,find', 'other,find'], { tools });
  expect(lines).toMatchObject([
    {
      correct: true,
      value: ANSWERS.right,
      unsourced: [],
      tool_calls: [{ name: 'find' }],
      usage: { input_tokens: 240 },
    },
    { correct: false, tool_calls: [{ name: 'cancel' }] },
  ]);
  expect([code, stderr.includes('is not checked')]).toEqual([1, false]);
});

test('it says when the choice of tool is not checked', async () =>
  expect((await run(['id', 'other'], { tools })).stderr).toMatch(/^Tool choice is not checked.*validity alone/s));
