import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { newDraft, newMessage } from '../../../core/draft/draft.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { object, string } from '../../../core/rules/testing.ts';
import { cleanEnvironment } from '../../../e2e/support/environment.ts';
import { startGoogle } from '../../../e2e/support/google.ts';
import { answerWith, failWith, message, sendJson } from '../../../e2e/support/replies.ts';

vi.setConfig({ testTimeout: 60_000 });
const root = mkdtempSync(join(tmpdir(), 'formwork-resume-'));
const google = await startGoogle();
const { variables, dispose } = await cleanEnvironment({ vertex: google });
const data = variables.FORMWORK_DATA_DIR;
afterAll(async () => {
  rmSync(root, { recursive: true });
  await dispose();
  await google.close();
});

const at = (name) => join(root, name);
const writeTable = (...rows) => writeFileSync(at('table.csv'), ['id,expected.code', ...rows].join('\n'));
function writeDraft(more) {
  const output = { enabled: true, schema: JSON.stringify(object({ code: string })) };
  const draft = newDraft({ output, messages: [newMessage('user', '{{id}}')], ...more });
  const snapshot = { formwork: 'snapshot', version: 1, draft, runs: [], files: {}, omitted: [] };
  writeFileSync(at('draft.json'), JSON.stringify(snapshot));
}
const tool = (result) => ({
  id: 't',
  name: 'find',
  description: '',
  strict: true,
  schema: JSON.stringify(object({ id: string })),
  result,
});

/** A call is named by its case, with a + for each turn before it. */
function nameOf({ body }) {
  const { messages } = JSON.parse(body);
  const [{ content }] = messages;
  return (content.at(-1).text ?? content) + '+'.repeat((messages.length - 1) / 2);
}
const answer = (call, response) => {
  const name = nameOf(call);
  const use = { type: 'tool_use', id: 'toolu_1', name: 'find', input: { id: name } };
  const callsTool = JSON.parse(call.body).tools && (!name.endsWith('++') || name.startsWith('loop'));
  answerWith(callsTool ? [use] : JSON.stringify({ code: name.replaceAll('+', '') }))(call, response);
};
const hang = () => {};
const refuse = failWith(400, 'No');

function start(flags = [], { replies = {}, env, stdout = 'pipe' } = {}) {
  google.calls.length = 0;
  google.onCall = (call, response) => (replies[nameOf(call)] ?? answer)(call, response);
  const args = ['dist/node/cli.js', 'run', at('draft.json'), '--cases', at('table.csv'), ...flags];
  const child = spawn(process.execPath, args, { env: { ...variables, ...env }, stdio: ['ignore', stdout, 'pipe'] });
  const exit = Promise.all([
    child.stdout ? text(child.stdout).catch(() => '') : '',
    text(child.stderr),
    once(child, 'close'),
  ]).then(([stdout, stderr, [code]]) => ({ stdout, stderr, code, sent: google.calls.map(nameOf).sort() }));
  return { child, exit };
}
const run = (flags, options) => start(flags, options).exit;
const until = (condition) => vi.waitUntil(condition, 30_000);
const files = () =>
  existsSync(data)
    ? readdirSync(data, { recursive: true })
        .map((name) => join(data, name))
        .filter((path) => statSync(path).isFile())
    : [];
const answers = () => files().filter((path) => path.endsWith('.json'));
const field = ({ stdout }, pick) => stdout.match(/.+/g).map((line) => pick(JSON.parse(line)));

async function killAfter(count, replies, flags) {
  const { child, exit } = start(flags, { replies });
  await until(() => answers().filter((path) => statSync(path).size > 0).length === count);
  child.kill('SIGKILL');
  await exit;
}
/** Leaves the answers of all cases but `dog`. */
const stopEarly = (flags) => run(flags, { replies: { dog: refuse } });

beforeEach(() => {
  rmSync(data, { recursive: true, force: true });
  writeDraft();
  writeTable('ant,ant', 'bee,wasp', 'cat,cat', 'dog,dog');
});

test('after a kill it pays only for the rest, and ends as an unbroken run does', async () => {
  const flags = ['--junit', at('junit.xml'), '--min-correct', '70%'];
  const unbroken = await run(flags);
  const report = readFileSync(at('junit.xml'), 'utf8');
  expect(files()).toEqual([]);

  await killAfter(3, { bee: hang }, flags);
  const resumed = await run(flags);
  expect(resumed).toMatchObject({ sent: ['bee'], stdout: unbroken.stdout, code: 0 });
  expect(resumed.stderr).toContain('Resuming where the last run stopped: 3 of 4 answers kept');
  expect(resumed.stderr.split('\n').slice(-5)).toEqual(unbroken.stderr.split('\n').slice(-5));
  expect(readFileSync(at('junit.xml'), 'utf8').replace(/time="[^"]*"/g, '')).toBe(report.replace(/time="[^"]*"/g, ''));
  expect(files()).toEqual([]);
});

test('an answer whose writing was cut short is asked for again, and kept', async () => {
  await stopEarly();
  truncateSync(
    answers().find((path) => path.endsWith('-1-0-0.json')),
    40,
  );
  expect((await stopEarly()).sent).toEqual(['bee', 'dog']);
  expect((await run()).sent).toEqual(['dog']);
});

test('a case goes on between two turns, and the limit on turns still holds', async () => {
  writeDraft({ tools: [tool('Found')] });
  writeTable('ant,ant', 'loop,loop', 'cat,cat');
  const unbroken = await run();
  await killAfter(3 + 10 + 2, { 'cat++': hang });
  expect(await run()).toMatchObject({ sent: ['cat++'], stdout: unbroken.stdout, code: unbroken.code });
});

test('a changed canned result keeps only the turns before it', async () => {
  writeTable('ant,ant', 'dog,dog');
  writeDraft({ tools: [tool('Found')] });
  await stopEarly();
  writeDraft({ tools: [tool('Not found')] });
  expect((await run()).sent).toEqual(['ant+', 'ant++', 'dog', 'dog+', 'dog++']);
});

test('each run has the whole spending limit, and says how to go on', async () => {
  writeTable('ant,ant', 'bee,bee', 'cat,cat');
  const flags = ['--max-cost', '0.0001'];
  const [first, second, third] = [await run(flags), await run(flags), await run(flags)];
  expect([first, second, third].map(({ sent, code }) => [sent, code])).toEqual([
    [['ant'], 1],
    [['bee'], 1],
    [['cat'], 0],
  ]);
  expect(first.stderr).toContain('Run the same command again to continue with the rest, for up to $0.0001 more.');
  expect(second.stderr).toContain('The spending limit of $0.0001 counts only the new calls.');
});

test('a setup failure leaves the rest for later, and leaves nothing if nothing was answered', async () => {
  const denied = failWith(403, 'Permission denied');
  await run([], { replies: { ant: denied } });
  expect(files()).toEqual([]);
  const { stderr } = await run(['--concurrency', '1'], { replies: { cat: denied } });
  expect(stderr).toContain('once that is fixed');
  expect((await run()).sent).toEqual(['cat', 'dog']);
});

test('rows that are always refused do not hold up the rest', async () => {
  const replies = { x: refuse, y: refuse, z: refuse };
  writeTable('ant,ant', 'x,x', 'y,y', 'z,z');
  await run([], { replies });
  writeTable('ant,ant', 'x,x', 'y,y', 'z,z', 'bee,bee');
  expect((await run([], { replies })).sent).toEqual(['bee', 'x', 'y', 'z']);
});

test('moved and relabelled rows keep their answers, and are scored afresh', async () => {
  await stopEarly();
  writeTable('cat,lion', 'eel,eel', 'bee,bee', 'ant,ant');
  writeDraft({ checks: [{ name: 'No ants', expression: 'code != "ant"' }] });
  const exit = await run();
  expect(exit.sent).toEqual(['eel']);
  expect(field(exit, ({ value, correct }) => `${value.code} ${correct}`)).toEqual([
    'cat false',
    'eel true',
    'bee true',
    'ant false',
  ]);
});

test('identical rows and repeats each have an answer of their own', async () => {
  let count = 0;
  const replies = { ant: (call, response) => answerWith(`{"code":"${count++}"}`)(call, response), dog: refuse };
  writeDraft({ repeats: 2 });
  writeTable('ant,a', 'ant,a', 'dog,d');
  const codes = (exit) => field(exit, ({ value }) => value?.code);
  const first = codes(await run([], { replies }));
  expect(codes(await run([], { replies }))).toEqual(first);
  writeTable('dog,d', 'ant,a', 'ant,a', 'ant,a');
  expect(
    codes(await run([], { replies }))
      .slice(2)
      .sort(),
  ).toEqual(['0', '1', '2', '3', '4', '5']);
});

test.each([
  ['prompt', { system: 'Be brief' }],
  ['model', { model: 'claude-opus-4-7' }],
  ['location', { location: 'eu' }],
  ['beta', { betas: ['some-beta-2026-01-01'] }],
  ['project', {}, ['--project', 'other-project']],
  ['target', {}, ['--target', 'claude']],
  ['mind', {}, ['--fresh']],
])('a change of %s asks for every answer again', async (_, more, flags) => {
  writeTable('ant,ant', 'dog,dog');
  await stopEarly();
  writeDraft(more);
  expect((await run(flags, { env: { FORMWORK_CLAUDE_API_KEY: 'key' } })).sent).toEqual(['ant', 'dog']);
});

test('a changed attachment is asked about again', async () => {
  writeFileSync(at('table.csv'), 'id,file\nant,a.pdf\nbee,b.pdf\ndog,b.pdf');
  for (const name of ['a.pdf', 'b.pdf']) writeFileSync(at(name), '%PDF-1');
  await stopEarly();
  writeFileSync(at('a.pdf'), '%PDF-2');
  expect((await run()).sent).toEqual(['ant', 'dog']);
});

test('simulated answers never stand in for real ones', async () => {
  await run(['--target', 'simulator', '--max-cost', '0.0000001']);
  expect(answers()).toHaveLength(1);
  expect(field(await run(), ({ simulated }) => simulated)).toEqual([false, false, false, false]);
});

test('a second copy of the command pays for nothing', async () => {
  const first = start([], { replies: { ant: hang } });
  await until(() => google.calls.length === 1);
  expect(await run(['--fresh'])).toMatchObject({
    code: 2,
    sent: [],
    stderr: expect.stringContaining('another process'),
  });
  expect((await run(['--model', 'claude-opus-4-7'])).sent).toHaveLength(4);
  first.child.kill('SIGKILL');
  await first.exit;
  expect((await run()).sent).toHaveLength(4);
});

test.runIf(existsSync('/dev/full'))('answers outlive results that a full disk did not take', async () => {
  writeTable('ant,ant');
  const full = openSync('/dev/full', 'w');
  expect(await run([], { stdout: full })).toMatchObject({ code: 2, stderr: expect.stringContaining('at no cost') });
  closeSync(full);
  expect(await run()).toMatchObject({ code: 0, sent: [], stdout: expect.stringContaining('"ant"') });
});

test('answers outlive a closed pipe', async () => {
  const { child, exit } = start();
  child.stdout.destroy();
  const { sent } = await exit;
  expect([...sent, ...(await run()).sent].sort()).toEqual(['ant', 'bee', 'cat', 'dog']);
});

test('a data folder that cannot be written to is named ahead of the first call', async () => {
  const { stderr, sent } = await run([], { env: { FORMWORK_DATA_DIR: at('table.csv') } });
  expect(stderr).toMatch(/^Cannot keep .*FORMWORK_DATA_DIR.*starts over\.\n4 calls/);
  expect(sent).toHaveLength(4);
});

test('a data folder that fails halfway is named once, and the run finishes', async () => {
  const ant = (call, response) => {
    rmSync(data, { recursive: true });
    answer(call, response);
  };
  const exit = await run([], { replies: { ant } });
  expect([exit.stderr.match(/Cannot keep/g).length, field(exit, ({ kind }) => kind)]).toEqual([1, Array(4).fill('ok')]);
});

test.skipIf(process.platform === 'win32')('answers are private, and hidden from git', async () => {
  await stopEarly();
  const folder = dirname(answers()[0]);
  const modes = (paths) => [...new Set(paths.map((path) => statSync(path).mode & 0o777))];
  expect([modes([data, folder]), modes(files())]).toEqual([[0o700], [0o600]]);
  expect(readFileSync(join(folder, '.gitignore'), 'utf8')).toBe('*\n');
});

test.each([
  [6, 3],
  [8, 0],
])('after %i days, another run leaves %i answers', async (days, left) => {
  await stopEarly();
  const then = new Date(Date.now() - days * 86_400_000);
  utimesSync(dirname(answers()[0]), then, then);
  await run(['--target', 'simulator']);
  expect(answers()).toHaveLength(left);
});

test('the estimate is for the calls that are left, from kept answers or else the baseline', async () => {
  const whole = await run();
  expect(whole.stderr).toContain('(guessed from the prompt’s length)');
  const [cost] = field(whole, ({ cost_usd }) => cost_usd);
  writeFileSync(at('baseline.jsonl'), whole.stdout);
  expect((await stopEarly(['--baseline', at('baseline.jsonl')])).stderr).toContain(
    `4 calls, estimated at ${dollars(4 * cost)} (from 4 measured calls).`,
  );
  expect((await run()).stderr).toContain(`1 call, estimated at ${dollars(cost)} (from 3 measured calls).`);
});

test('what caching saved counts the kept answers too', async () => {
  writeDraft({ system: 'A long rule. '.repeat(2000), cache: true });
  const cached = (_call, response) => {
    const usage = { input_tokens: 5, output_tokens: 5, cache_read_input_tokens: 1000 };
    sendJson(response, 200, { ...message([{ type: 'text', text: '{"code":"a"}' }], 'end_turn'), usage });
  };
  await run([], { replies: { ant: cached, dog: refuse } });
  expect((await run([], { replies: { dog: cached } })).stderr).toMatch(/Caching saved .*: 2,000 tokens read/);
});
