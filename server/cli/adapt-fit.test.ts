import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { adaptSchema } from '../../core/index.ts';
import { object, string } from '../../core/rules/testing.ts';
import { runFormwork } from '../../e2e/support/formwork.ts';
import { answerWith, failWith } from '../../e2e/support/replies.ts';
import { fileForTest, googleForTest } from '../testing.ts';

const metrics = (each) => Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`m${n}`, each]));
const REPORT = object({ company: string, ...metrics(object({ amount: { type: 'number' }, unit: string })) });
const ANSWER = { company: 'Acme', ...metrics({ amount: 1, unit: 'EUR' }) };
const fitted = adaptSchema(REPORT, { fit: 72 });
const TOO_COMPLEX = 'Schema is too complex for compilation.';

const adapt = (schema, ...flags) => runFormwork(['adapt', '-', ...flags], { stdin: JSON.stringify(schema) });

async function draftFile(settings) {
  const path = `${await fileForTest('')}.formwork.yaml`;
  const head = 'formwork: 1\nmessages:\n  - role: user\n    content: Read the report.';
  writeFileSync(path, `${head}\nschema: ${JSON.stringify(REPORT)}\n${settings}\n`);
  return path;
}

test('--fit prints the fitted schema, the scores and a short account', async () => {
  const { code, stdout, stderr } = await adapt(REPORT, '--fit', '72');
  expect([code, JSON.parse(stdout)]).toEqual([0, fitted.schema]);
  expect(stderr).toContain(`from 901 to ${fitted.score()}.`);
  expect(stderr).toMatch(/entries in a list.*\(300 fields\): m0, m1, .* and 292 more/);
  expect(stderr.split('\n').length).toBeLessThan(8);
});

test('only a schema at risk is pointed to --fit, and a light one is left alone', async () => {
  const light = object({ a: string });
  expect((await adapt(REPORT)).stderr).toContain('--fit 72');
  expect((await adapt(light)).stderr).not.toContain('--fit');
  const { stdout, stderr } = await adapt(light, '--fit', '72');
  expect([JSON.parse(stdout), stderr]).toEqual([light, expect.stringContaining('under 72 without Fit')]);
});

test.each(['0', '-3', 'abc', '', '0x48', 'Infinity'])('--fit=%s is a usage error', async (limit) => {
  const refusal = { code: 2, stdout: '', stderr: expect.stringContaining('--fit must be') };
  expect(await adapt(REPORT, `--fit=${limit}`)).toMatchObject(refusal);
});

test('a limit that cannot be reached fails', async () => {
  const failure = (words) => ({ code: 1, stderr: expect.stringContaining(words) });
  expect(await adapt(REPORT, '--fit', '1')).toMatchObject(failure('cannot be brought under 1'));
  const file = await draftFile('fit: 72\nenforced: [m1, m2, m3]');
  expect(await runFormwork(['adapt', file, '--fit', '9'])).toMatchObject(failure('fewer fields enforced'));
});

test('adapt, check and run follow a draft file’s `fit`', async () => {
  const [plain, file] = [await draftFile(''), await draftFile('fit: 72')];
  expect(JSON.parse((await runFormwork(['adapt', file])).stdout)).toEqual(fitted.schema);
  expect((await runFormwork(['check', plain, '--adapt'])).stdout).toContain('[too-complex]');
  for (const flags of [[], ['--adapt']])
    expect((await runFormwork(['check', file, '--strict', ...flags])).code).toBe(0);

  const vertex = Object.assign(await googleForTest(), { onCall: answerWith(JSON.stringify(fitted.encode(ANSWER))) });
  const { code, stdout } = await runFormwork(['run', file], { vertex });
  expect(JSON.parse(vertex.calls[0].body).output_config.format.schema).toEqual(fitted.schema);
  expect([code, stdout]).toEqual([0, expect.stringContaining(JSON.stringify(ANSWER))]);
}, 30_000);

test('explain names Fit for a “too complex” refusal', async () => {
  const stdin = JSON.stringify({ type: 'error', error: { type: 'invalid_request_error', message: TOO_COMPLEX } });
  expect((await runFormwork(['explain'], { stdin })).stdout).toContain('--fit 72');
});

test('run names Fit for a “too complex” refusal', async () => {
  const vertex = Object.assign(await googleForTest(), { onCall: failWith(400, TOO_COMPLEX) });
  expect((await runFormwork(['run', await draftFile('')], { vertex })).stderr).toContain('`fit: 72`');
});
