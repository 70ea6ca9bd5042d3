import { expect, test } from 'vitest';
import { failureEnvelope } from '../api/protocol.ts';
import { anthropicError, googleError, plain, text } from '../reply/testing.ts';
import { checkRequest } from '../rules/check-request.ts';
import { checkSetup } from './doctor.ts';
import { judgeProbe, ruleProbes } from './rule-probes.ts';

const site = { project: 'mine', model: 'claude-sonnet-5-5', location: 'global' };
const answer = (words, reason = 'end_turn') => ({ status: 200, body: plain([text(words)], reason) });
const accepted = answer('{"ok":true}');
const page = (status) => ({ status, body: '<!doctype html><title>Sign in</title>' });
const own = (status, code, reason) => ({ status, body: JSON.stringify(failureEnvelope(code, 'Words.', reason)) });
const refusal = (status, words, reason) => ({ status, body: googleError(status, 'STATUS', words, reason) });

test.each([
  [[accepted, accepted], 'ppppp'],
  [[refusal(401, 'Invalid.')], 'fnnnn'],
  [[refusal(403, 'Denied.')], 'pfnnn'],
  [[refusal(403, 'Off.', 'SERVICE_DISABLED')], 'ppfnn'],
  [[refusal(404, 'Not found.')], 'pppfn'],
  [[accepted, refusal(400, 'Organization Policy constraint')], 'ppppf'],
  [[answer('Here is', 'max_tokens'), answer('{"ok', 'max_tokens')], 'ppppp'],
  [[accepted, answer('Here is an example', 'max_tokens')], 'ppppf'],
  [[page(200)], 'nnfnn'],
  [[{ status: 200, body: '{"status":"ok"}' }], 'nnfnn'],
  [[{ status: 200, body: '' }], 'nninn'],
  [[page(404)], 'nnfnn'],
  [[page(403)], 'nnfnn'],
  [[page(429)], 'nninn'],
  [[own(502, 'unreachable')], 'nnfnn'],
  [[own(502, 'unreachable', 'token-request')], 'fnnnn'],
  [[own(0, 'unreachable', 'server-down')], 'innnn'],
  [[own(401, 'sign-in')], 'innnn'],
  [[own(403, 'forbidden')], 'nnnfn'],
  [[refusal(429, 'Quota exceeded')], 'pppfn'],
  [[refusal(429, 'Resource exhausted')], 'pppin'],
  [[refusal(500, 'Internal')], 'nninn'],
  [[accepted, refusal(429, 'Quota exceeded')], 'ppppi'],
  [[accepted, own(502, 'unreachable')], 'ppppi'],
  [[accepted, page(200)], 'ppppi'],
])('after %j the steps are %s', async (replies, initials) => {
  const left = [...replies];
  const steps = await checkSetup(site, async () => left.shift());
  expect([steps.map(({ state }) => state[0]).join(''), left]).toEqual([initials, []]);
});

test.each(['claude-sonnet-5-5', 'claude-sonnet-5-6', 'claude-haiku-4-5@20251001'])(
  'on %s each probe breaks its rule',
  (model) => {
    for (const probe of ruleProbes({ ...site, model }))
      expect(checkRequest(JSON.parse(probe.request), probe).map(({ rule }) => rule)).toContain(probe.rule);
  },
);

test.each([
  ['one-of', accepted, 'disagrees'],
  ['one-of', { status: 400, body: anthropicError("Schema type 'oneOf' is not supported") }, 'agrees'],
  ['one-of', refusal(429, 'Quota exceeded'), 'inconclusive'],
  [
    'one-of',
    { status: 400, body: anthropicError('output_config.format: Extra inputs are not permitted') },
    'inconclusive',
  ],
  ['one-of', page(400), 'inconclusive'],
  ['string-length', page(200), 'inconclusive'],
  ['string-length', accepted, 'agrees'],
  ['string-length', { status: 400, body: anthropicError('Invalid schema') }, 'disagrees'],
])('%s answered with %j: %s', (name, reply, verdict) => {
  expect(
    judgeProbe(
      ruleProbes(site).find(({ rule }) => rule === name),
      reply,
    ).verdict,
  ).toBe(verdict);
});
