import { expect, test } from 'vitest';
import { MODELS } from '../api/models.ts';
import { anthropicError, googleError, plain, text } from '../reply/testing.ts';
import { checkRequest } from '../rules/check-request.ts';
import { encodingProbes, highestCost, judgeEncoding } from './encoding-probes.ts';

const site = { project: 'mine', model: 'claude-sonnet-5-5', location: 'global' };
const probe = (name) => encodingProbes(site).find((each) => each.name === name);
const says = (words, reason = 'end_turn') => ({ status: 200, body: plain([text(words)], reason) });
const writes = (value) => says(JSON.stringify(value));

test.each([
  ['fold with an enum key', /"key":\{"type":"string","enum":\["january"/, '{"key":"july","value":{"sold":55'],
  ['mixed fold', /"value":\{"type":\["string","integer","boolean"\]/, '{"key":"doors","value":4}'],
  ['enum in the description', /"country":\{"type":"string","description":"[^}]*PT/, '"country":"PT"'],
  ['JSON text for one part', /"lines":\{"type":"string"/, '{"order":17,"lines":"[{'],
  ['JSON text for several fields', /"more_fields":\{"type":"string"/, '"more_fields":"{\\"guest'],
  ['null for an absent field', /^(?!.*"array").*\{"type":"null"\}/, ':null'],
])('the probe “%s” needs its encoding, and its known answer is right', (name, sent, written) => {
  const { request, adapter, answer } = probe(name);
  expect(JSON.stringify(JSON.parse(request).output_config.format.schema)).toMatch(sent);
  expect(JSON.stringify(adapter.encode(answer))).toContain(written);
  expect(judgeEncoding(probe(name), writes(adapter.encode(answer)))).toEqual({ verdict: 'right' });
});

test.each(MODELS.map(({ id }) => id))('no probe has an error on %s', (model) => {
  const findings = encodingProbes({ ...site, model }).flatMap((each) => checkRequest(JSON.parse(each.request), each));
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
});

const month = (key, sold, returned) => ({ key, value: { sold, returned } });
const shop = (...entries) => writes({ shop: 'Juniper', similar_fields: entries });
const FOLD = 'fold with an enum key';

test.each([
  [FOLD, 'right', shop(month('july', 55, 1), month('march', 40, 3))],
  [FOLD, 'wrong', shop(month('march', 40, 3))],
  [FOLD, 'wrong', shop(month('march', 40, 3), month('july', 55, 1), month('may', 0, 0))],
  [FOLD, 'not restored', shop(month('march', 40, 3), month('march', 55, 1))],
  [FOLD, 'invalid', writes(probe(FOLD).answer)],
  [FOLD, 'not restored', says('Here you are.')],
  [FOLD, 'inconclusive', says('{"shop": "Jun', 'max_tokens')],
  [FOLD, 'inconclusive', says('', 'refusal')],
  [FOLD, 'inconclusive', { status: 200, body: '<!doctype html><title>Sign in</title>' }],
  [FOLD, 'inconclusive', { status: 429, body: googleError(429, 'STATUS', 'Quota exceeded') }],
  [FOLD, 'refused', { status: 400, body: anthropicError('Schema is too complex for compilation.') }],
  ['mixed fold', 'invalid', writes({ simple_fields: [{ key: 'make', value: 'Volvo' }] })],
  ['enum in the description', 'invalid', writes({ city: 'Porto', country: 'Portugal' })],
  ['enum in the description', 'wrong', writes({ city: 'Porto', country: 'ES' })],
  ['JSON text for one part', 'not restored', writes({ order: 17, lines: '2 rope, 12 chalk' })],
  ['JSON text for several fields', 'invalid', writes({ more_fields: '{"guest": "Amara"}' })],
])('%s: %s (%#)', (name, verdict, reply) => {
  expect(judgeEncoding(probe(name), reply).verdict).toBe(verdict);
});

test('the highest cost follows the model’s price, where that is known', () => {
  expect(highestCost(site, 6)).toBeCloseTo(0.144);
  expect(highestCost({ ...site, model: 'claude-novel-9' }, 6)).toBeUndefined();
});
