import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { cleanEnvironment } from '../../e2e/support/environment.ts';
import { runFormwork } from '../../e2e/support/formwork.ts';

const SCHEMA = '{"type": "string"}';
const REQUEST = '{"max_tokens": 99, "messages": [{"role": "user", "content": "Hi"}]}';

test.runIf(existsSync('/dev/full')).each([
  ['adapt -', SCHEMA],
  ['check -', SCHEMA],
  ['check - --json', SCHEMA],
  ['run - --target simulator', REQUEST],
  ['--help', ''],
])('%s exits 2 when its output cannot be written', async (command, input) => {
  const { variables, dispose } = await cleanEnvironment();
  const full = openSync('/dev/full', 'w');
  onTestFinished(dispose);
  onTestFinished(() => closeSync(full));
  const options = { env: variables, input, stdio: ['pipe', full, 'pipe'], encoding: 'utf8' };
  const { status, stderr } = spawnSync(process.execPath, ['dist/node/cli.js', ...command.split(' ')], options);
  expect([status, stderr.match(/Cannot write to standard output: the disk is full/g)?.length]).toEqual([2, 1]);
});

test('output larger than a pipe holds is written whole before the exit', async () => {
  const schema = { type: 'object', properties: {}, additionalProperties: false, description: 'x'.repeat(900_000) };
  const { code, stdout } = await runFormwork(['adapt', '-'], { stdin: JSON.stringify(schema) });
  expect([code, JSON.parse(stdout).description.length]).toEqual([0, 900_000]);
});
