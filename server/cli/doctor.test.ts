import { expect, test } from 'vitest';
import { checkRequest } from '../../core/index.ts';
import { encodingProbes } from '../../core/setup/encoding-probes.ts';
import { runFormwork } from '../../e2e/support/formwork.ts';
import { answerWith, sendJson } from '../../e2e/support/replies.ts';
import { fileForTest, googleForTest } from '../testing.ts';

const accept = answerWith('{}');
const refuse = (response, code, message) => sendJson(response, code, { error: { code, message, status: 'STATUS' } });

async function doctor(args, handlers = {}, env = {}) {
  const google = Object.assign(await googleForTest(), handlers);
  return { ...(await runFormwork(['doctor', ...args], { vertex: google, env })), google };
}

test('says first that calls are billed, and passes every step in two', async () => {
  const { code, stdout, google } = await doctor(['--model', 'claude-sonnet-4-6', '--location', 'us-east5']);
  expect([code, stdout.match(/^ok /gm).length, google.calls.length]).toEqual([0, 5, 2]);
  expect(stdout.split('\n')[0]).toContain('billed');
  expect(google.calls[0].url).toContain('/us-east5/publishers/anthropic/models/claude-sonnet-4-6:rawPredict');
});

test('with no project it looks for no credentials', async () => {
  const { code, stdout, google } = await doctor([], {}, { FORMWORK_PROJECT: undefined });
  expect([code, google.calls, google.credentialCalls]).toEqual([2, [], []]);
  expect(stdout).toContain('FAIL Project');
  expect(stdout).not.toContain('npx');
});

test.each([
  [
    'Credentials',
    { onToken: (_, response) => sendJson(response, 400, { error: 'invalid_grant' }) },
    'application-default login',
  ],
  [
    'Vertex AI API',
    { onCall: (_, response) => refuse(response, 403, 'It has not been used in project 1') },
    'enable aiplatform.googleapis.com --project=test-project',
  ],
])('a failure at %s comes with its command', async (step, handlers, command) => {
  const { code, stdout } = await doctor([], handlers);
  expect([code, /^FAIL (.*)/m.exec(stdout)[1], stdout]).toEqual([1, step, expect.stringContaining(command)]);
});

test.each([
  ['a sign-in page', (_, response) => response.end('<title>Sign in</title>')],
  ['a reset connection', (_, response) => response.destroy()],
])('%s passes no step', async (_, onCall) => {
  const { code, stdout } = await doctor([], { onCall });
  expect([code, stdout.match(/^(?:ok|FAIL) .*/gm)]).toEqual([1, ['FAIL Vertex AI API']]);
});

test('it ends although the token request never does', { timeout: 60_000 }, async () => {
  const { code, stdout } = await doctor([], { onToken: () => {} });
  expect([code, stdout]).toEqual([1, expect.stringMatching(/FAIL Credentials.*no answer in 15 seconds/s)]);
});

test('the policy is merged with the current one', async () => {
  const onCall = (call, response) =>
    call.body.includes('output_config')
      ? refuse(response, 400, 'Organization Policy constraint')
      : accept(call, response);
  expect((await doctor([], { onCall })).stdout).toContain('gcloud org-policies describe');
  const current = await fileForTest('spec:\n  rules:\n  - values:\n      allowedValues: [earlier]\n');
  expect((await doctor(['--policy', current], { onCall })).stdout).toMatch(
    /- earlier\n +- publishers\/anthropic\/models\/claude-sonnet-5-5:structured_outputs\n/,
  );
});

test('--rules states its calls, needs --yes, and names the rule that the API disagrees with', async () => {
  const unconfirmed = await doctor(['--rules']);
  expect([unconfirmed.code, unconfirmed.google.calls]).toEqual([2, []]);

  const onCall = (call, response) => {
    const [, location, model] = /locations\/(.*?)\/.*models\/(.*):/.exec(call.url);
    const error = checkRequest(JSON.parse(call.body), { model, location }).find(
      ({ severity, rule }) => severity === 'error' && rule !== 'one-of',
    );
    return error ? refuse(response, 400, error.apiMessage ?? 'Refused.') : accept(call, response);
  };
  const { code, stdout, google } = await doctor(['--rules', '--yes'], { onCall });
  expect(unconfirmed.stdout).toContain(`This makes ${google.calls.length} calls`);
  expect([code, stdout.match(/^(?:disagrees|inconclusive) +\S+/gm)]).toEqual([1, ['disagrees    one-of']]);
});

test.each([
  ['well', 'PT', 0, []],
  ['badly', 'Portugal', 1, ['invalid      enum in the description']],
])('--rules judges a model that follows Fit’s encodings %s', async (_, country, exitCode, faults) => {
  const probes = encodingProbes({ model: 'claude-sonnet-5-5', location: 'global' });
  const onCall = (call, response) => {
    const probe = probes.find(({ request }) => request === String(call.body));
    if (probe)
      return answerWith(JSON.stringify(probe.adapter.encode(probe.answer)).replace('PT', country))(call, response);
    const [, location, model] = /locations\/(.*?)\/.*models\/(.*):/.exec(call.url);
    const error = checkRequest(JSON.parse(call.body), { model, location }).find(({ severity }) => severity === 'error');
    return error ? refuse(response, 400, error.apiMessage ?? 'Refused.') : accept(call, response);
  };
  const { code, stdout } = await doctor(['--rules', '--yes'], { onCall });
  expect([code, stdout.match(/^(?:invalid|wrong|not restored|inconclusive) [^(]*\w/gm) ?? []]).toEqual([
    exitCode,
    faults,
  ]);
  expect(stdout).toContain('6 for Fit’s encodings, at most about $0.14');
  expect(stdout).toContain(`right for ${6 - faults.length} of 6`);
});
