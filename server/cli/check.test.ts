import { chmod, readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { runFormwork } from '../../e2e/support/formwork.ts';
import { fileForTest, requestBody } from '../testing.ts';

const FAULTY = '\ufeff{\r\n\t"type": "object",\r\n\t"properties": {"n": {"type": "integer", "minimum": 1}}\r\n}\r\n';
const NULLABLE = '{"type": "string", "nullable": true}';

test('names each finding by file, line and column, also as JSON', async () => {
  const file = await fileForTest(FAULTY);
  const { code, stdout } = await runFormwork(['check', file]);
  expect([code, ...stdout.replaceAll(file, 'F').trimEnd().split('\n')]).toEqual([
    1,
    expect.stringMatching(/^F:2:2: error: .* \[open-object\]$/),
    expect.stringMatching(/^F:3:42: error: .* \[unsupported-constraint\]$/),
    '2 errors. --fix fixes 1; --fix --unsafe fixes 2.',
  ]);
  const [, bound] = JSON.parse((await runFormwork(['check', file, '--json'])).stdout);
  expect(bound).toMatchObject({ file, line: 3, pointer: '/properties/n/minimum', fix: { safe: false } });
});

test.concurrent.each([
  ['{"type": "string"}', [], 0, 'No problems.'],
  ['{"type": "string"}', ['--tool'], 1, '[tool-root]'],
  [NULLABLE, [], 0, 'warning'],
  [NULLABLE, ['--strict'], 1, 'warning'],
  [NULLABLE, ['--model', 'claude-sonnet-5-6'], 1, 'error'],
  [requestBody(), ['--model', 'claude-sonnet-5-5', '--location', 'us-east5'], 1, '[model-location]'],
  [requestBody({ temperature: 0.2 }), [], 0, 'No problems.'],
  ['{"type": "string", "a\\n\\u001b": 1}', [], 0, 'a\\u000a\\u001b'],
  ['```json\n{"type": }\n```', [], 1, '-:2:10: error'],
  ['{"type": ', [], 1, '-:1:8: error'],
])('%s with %j exits %i', async (stdin, flags, code, words) => {
  expect(await runFormwork(['check', '-', ...flags], { stdin })).toMatchObject({
    code,
    stdout: expect.stringContaining(words),
  });
});

test('--fix keeps the meaning and the formatting, and --unsafe does the rest', async () => {
  const file = await fileForTest(FAULTY);
  expect((await runFormwork(['check', '--fix', file])).code).toBe(1);
  expect(await readFile(file, 'utf8')).toBe(FAULTY.replace('}}', '}},\r\n\t"additionalProperties": false'));
  expect(await runFormwork(['check', '--fix', '--unsafe', file])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('changes the meaning'),
  });
});

test.skipIf(process.getuid?.() === 0)('a file that cannot be written gets a message and no stack', async () => {
  const file = await fileForTest(FAULTY);
  await chmod(file, 0o444);
  expect(await runFormwork(['check', '--fix', file])).toMatchObject({
    code: 2,
    stderr: `formwork: Cannot write ${file}: permission was denied.\n`,
  });
});

test('an unreadable file exits 2, and the others are still checked', async () => {
  const files = [await fileForTest(Buffer.from(FAULTY, 'utf16le')), await fileForTest(FAULTY)];
  expect(await runFormwork(['check', ...files])).toEqual({
    code: 2,
    stdout: expect.stringContaining('2 errors'),
    stderr: expect.stringContaining('Save it as UTF-8'),
  });
});

test.concurrent.each([
  [[], 'at least one file'],
  [['absent.json'], 'no such file'],
  [['-', '--unsafe'], 'goes with --fix'],
  [['-', '--fix'], 'standard input'],
  [['-', '--location', 'Mars'], '--location'],
])('%j is a usage error', async (args, words) => {
  expect(await runFormwork(['check', ...args])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(words),
  });
});
