import { expect, test } from 'vitest';
import { anthropicError, googleError } from '../reply/testing.ts';
import { checkRequest } from '../rules/check-request.ts';
import { examine } from './doctor.ts';
import { judgeProbe, ruleProbes } from './rule-probes.ts';

const site = { project: 'mine', model: 'claude-sonnet-5-5', location: 'global' };
const accepted = { status: 200, body: '' };
const refusal = (status, words, reason) => ({ status, body: googleError(status, 'STATUS', words, reason) });

test.each([
  [[accepted, accepted], 'ppppp'],
  [[refusal(401, 'Invalid.')], 'fnnnn'],
  [[refusal(403, 'Denied.')], 'pfnnn'],
  [[refusal(403, 'Off.', 'SERVICE_DISABLED')], 'ppfnn'],
  [[refusal(404, 'Not found.')], 'pppfn'],
  [[accepted, refusal(400, 'Organization Policy constraint')], 'ppppf'],
])('after %j the steps are %s', async (replies, initials) => {
  const left = [...replies];
  const steps = await examine(site, async () => left.shift());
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
