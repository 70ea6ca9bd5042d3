import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { object, string } from '../../../core/rules/testing.ts';
import { cleanEnvironment } from '../../../e2e/support/environment.ts';
import { runFormwork } from '../../../e2e/support/formwork.ts';
import { startGoogle } from '../../../e2e/support/google.ts';
import { answerWith, failWith } from '../../../e2e/support/replies.ts';
import { RunProgress } from './progress.ts';

const root = mkdtempSync(join(tmpdir(), 'formwork-gate-'));
const google = await startGoogle();
afterAll(async () => {
  rmSync(root, { recursive: true });
  await google.close();
});

function write(name, content) {
  writeFileSync(join(root, name), content);
  return join(root, name);
}
const request = write(
  'request.json',
  JSON.stringify({
    max_tokens: 100,
    messages: [{ role: 'user', content: '{{id}}' }],
    output_config: { format: { type: 'json_schema', schema: object({ code: string }) } },
  }),
);
const TABLE = 'id,expected.code\nant,ant\nbee,bee\ncat,cat\ndog,dog';
const junit = join(root, 'reports/junit.xml');

async function run(flags, { wrong = [], lost = [], table = TABLE } = {}) {
  google.calls.length = 0;
  google.onCall = (call, response) => {
    const id = JSON.parse(call.body).messages[0].content;
    const reply = answerWith(JSON.stringify({ code: wrong.includes(id) ? 'other' : id }));
    (lost.includes(id) ? failWith(400, 'No') : reply)(call, response);
  };
  const args = ['run', request, '--cases', write('table.csv', table), '--junit', junit, ...flags];
  const exit = await runFormwork(args, { vertex: google });
  return { ...exit, isReportRed: /<(failure|error) /.test(readFileSync(junit, 'utf8')) };
}

const earlier = (await run([], { wrong: ['dog'] })).stdout;
const baseline = write('baseline.jsonl', `\ufeff${earlier.replaceAll('\n', '\r\n')}\r\n`);

test.each([
  [[], { wrong: ['dog'] }, 1, '3 of 4 cases correct'],
  [['--baseline', baseline], { wrong: ['dog'] }, 0, '0 fixed, 0 broken, 1 still wrong'],
  [['--baseline', baseline], { wrong: ['bee'] }, 1, 'Broken: bee (case 2): code is "other", expected bee.\n'],
  [['--baseline', baseline], { lost: ['dog'] }, 1, 'The run fails: it is incomplete.'],
  [['--baseline', baseline], { table: TABLE.replace('cat,cat', 'cat,cow') }, 1, 'expected values have changed'],
  [['--baseline', baseline], { wrong: ['dog'], table: TABLE.replace('dog,dog', 'dog,') }, 0, '0 fixed, 0 broken'],
  [['--min-correct', '75%'], { wrong: ['bee'] }, 0, 'The run passes: at least 75% are correct.'],
  [['--min-correct', '0.76', '--baseline', baseline], { wrong: ['dog'] }, 1, 'the minimum of 76% is not met'],
  [['--min-correct', '0', '--max-cost', '0.0001'], {}, 1, 'it is incomplete'],
])('the exit code, the summary and the report agree: %#', async (flags, options, code, words) => {
  const exit = await run(flags, options);
  expect(exit).toMatchObject({ code, isReportRed: code !== 0, stderr: expect.stringContaining(words) });
  expect(exit.stderr).not.toContain('\r');
});

test.each([
  [['--baseline', write('empty.jsonl', '\n')], 'is empty'],
  [['--baseline', join(root, 'gone.jsonl')], 'no such file'],
  [['--baseline', write('cut.jsonl', earlier.slice(0, -20))], 'cut.jsonl:4: This is not a result line'],
  [['--baseline', write('wide.jsonl', Buffer.from(`\ufeff${earlier}`, 'utf16le'))], 'UTF-8'],
  [['--baseline', write('made-up.jsonl', earlier.replaceAll('"simulated":false', '"simulated":true'))], 'simulated'],
  [['--baseline', baseline, '--target', 'simulator'], 'would be simulated'],
  [['--baseline', baseline], 'no answer to any of these cases', 'id\nelk'],
  [['--baseline', baseline], 'no expected values or checks', 'id\nant\ndog'],
  [['--min-correct', '90'], 'such as 0.9 or 90%'],
  [['--min-correct', '0.5'], 'needs expected values or checks', 'id,expected.code\nant,'],
])('an unusable gate is refused before any call: %#', async (flags, words, table = TABLE) => {
  const exit = await run(flags, { table });
  expect(exit).toMatchObject({ code: 2, stdout: '', isReportRed: true, stderr: expect.stringContaining(words) });
  expect(google.calls).toEqual([]);
});

test('--junit replaces no file of another kind', async () => {
  expect((await run(['--junit', request])).code).toBe(2);
  expect(JSON.parse(readFileSync(request, 'utf8')).max_tokens).toBe(100);
});

test.each(['w', 'a'])('results that go to the baseline itself are refused, in mode %s', async (mode) => {
  const own = write('own.jsonl', earlier);
  const { variables, dispose } = await cleanEnvironment({ vertex: google });
  const args = ['dist/node/cli.js', 'run', request, '--cases', write('table.csv', TABLE), '--baseline', own];
  const child = spawn(process.execPath, args, { env: variables, stdio: ['ignore', openSync(own, mode), 'pipe'] });
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  await dispose();
  expect([code, stderr]).toEqual([2, expect.stringContaining('written over the baseline')]);
});

test('progress on a terminal makes way for other lines, and leaves nothing behind', ({ onTestFinished }) => {
  const { TERM = '' } = process.env;
  onTestFinished(() => void Object.assign(process.env, { TERM }));
  process.env.TERM = 'xterm';
  let written = '';
  const screen = () => written.split('\n').map((line) => line.split('\r\x1b[K').at(-1));
  const terminal = { isTTY: true, write: (more) => (written += more) };
  const progress = new RunProgress({ jobs: 2, isSimulated: true }, terminal);
  progress.add({ verdict: 'wrong', result: { cost: 0 } });
  progress.above(() => terminal.write('result\n'));
  expect(screen()).toEqual(['result', '1 of 2 done, 1 wrong, simulated']);
  progress.close();
  expect(screen()).toEqual(['result', '']);
});
