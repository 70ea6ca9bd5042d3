import { expect, test } from 'vitest';
import { fixtureRows } from '../../e2e/fixtures/rows.ts';
import { failureEnvelope } from '../api/protocol.ts';
import { exampleBody } from '../rules/example.ts';
import { object, string } from '../rules/testing.ts';
import { diagnoseReply } from './diagnose.ts';
import { anthropicError as anthropic, googleError as google, REQUEST } from './testing.ts';

const read = (status, body, more = {}) => diagnoseReply({ request: REQUEST, status, body, ...more });
const own = (code, reason) => JSON.stringify(failureEnvelope(code, 'Words.', reason));

test.each(fixtureRows('errors'))('$id is $kind', ({ status, body, kind }) => {
  expect(read(status, body)).toMatchObject({ kind, remedy: expect.any(String) });
});

test.each([
  [
    400,
    google(400, 'FAILED_PRECONDITION', 'Project `1` is not allowed to use Publisher Model `projects/1`'),
    'model-unavailable',
  ],
  [400, anthropic("'claude-3-haiku' does not support output format."), 'feature-unavailable'],
  [400, anthropic('Grammar compilation timed out.'), 'too-complex'],
  [400, anthropic('Too many strict tools (21).'), 'schema-rejected', 'over-budget'],
  [400, anthropic('tools.0.custom.input_schema.properties: Property keys should match pattern'), 'schema-rejected'],
  [400, anthropic('temperature: Extra inputs are not permitted'), 'bad-request'],
  [400, anthropic('messages.1.content.0: Invalid `signature` in `thinking` block.'), 'bad-request', 'stale-thinking'],
  [
    400,
    anthropic('Unexpected value(s) `structured-outputs-2025-11-13` for the `anthropic-beta` header.'),
    'bad-request',
    'beta-header',
  ],
  [401, google(401, 'UNAUTHENTICATED', 'Request had invalid authentication credentials.'), 'credentials', 'expired'],
  [
    401,
    google(401, 'UNAUTHENTICATED', 'Request is missing required authentication credential.'),
    'credentials',
    'missing',
  ],
  [401, own('sign-in'), 'credentials', 'sign-in'],
  [429, own('rate-limited'), 'quota', 'rate-limit'],
  [401, own('credentials-missing'), 'credentials', 'missing'],
  [401, own('credentials-expired'), 'credentials', 'expired'],
  [403, google(403, 'PERMISSION_DENIED', 'Reworded.', 'SERVICE_DISABLED'), 'api-disabled'],
  [403, google(403, 'PERMISSION_DENIED', 'Some API has not been used in project 1 before'), 'api-disabled'],
  [
    403,
    google(403, 'PERMISSION_DENIED', 'The API requires a quota project', 'SERVICE_DISABLED'),
    'credentials',
    'quota-project',
  ],
  [403, anthropic('No.', 'permission_error'), 'permission'],
  [404, anthropic('model: claude-x', 'not_found_error'), 'model-unavailable'],
  [404, '<!DOCTYPE html><title>Error 404 (Not Found)!!1</title>', 'model-unavailable', 'endpoint'],
  [413, '', 'bad-request', 'too-large'],
  [429, google(429, 'RESOURCE_EXHAUSTED', 'Resource exhausted, please try again later.'), 'overloaded', 'capacity'],
  [429, anthropic('Slow down.', 'rate_limit_error'), 'quota', 'rate-limit'],
  [499, google(499, 'CANCELLED', 'Cancelled.'), 'unknown'],
  [500, google(500, 'INTERNAL', 'Internal error.'), 'overloaded', 'server-error'],
  [502, '<title>Bad gateway</title>', 'unreachable'],
  [502, own('unreachable'), 'unreachable'],
  [529, anthropic('Overloaded', 'overloaded_error'), 'overloaded'],
  [200, `[${google(429, 'RESOURCE_EXHAUSTED', 'Quota exceeded for a model.')}]`, 'quota', 'exceeded'],
  [200, anthropic('invalid x-api-key', 'authentication_error'), 'credentials'],
])('%i %s is %s', (status, body, kind, cause) => {
  expect(read(status, body)).toMatchObject({ kind, ...(cause && { cause }) });
});

test.each([
  ['allowedModels', 'predict'],
  ['allowedPartnerModelFeatures', 'structured_outputs'],
])('%s names the value for this project and the undated model', (name, feature) => {
  const body = google(
    400,
    'FAILED_PRECONDITION',
    `Organization Policy constraint constraints/vertexai.${name} violated`,
  );
  expect(read(400, body, { project: 'mine', model: 'claude-haiku-4-5@20251001' }).policy).toEqual({
    constraint: `vertexai.${name}`,
    value: `publishers/anthropic/models/claude-haiku-4-5:${feature}`,
    project: 'mine',
  });
});

const denied = (words, reason) => google(403, 'PERMISSION_DENIED', words, reason);
const capped = (code) => anthropic('Reached.', 'rate_limit_error', { details: { error_code: code } });
const PERIMETER = "Request is prohibited by organization's policy. vpcServiceControlsUniqueIdentifier: Ab-1_c";
const RAPT =
  '{"error":"invalid_grant","error_description":"reauth related error (invalid_rapt)","error_subtype":"invalid_rapt"}';
const SEARCH =
  'Organization Policy constraint constraints/vertexai.allowedPartnerModelFeatures violated for `projects/1` attempting to use a disallowed feature web_search for Partner model claude-sonnet-5-5.';

test.each([
  ['permission/service-perimeter', 403, denied(PERIMETER, 'SECURITY_POLICY_VIOLATED'), /`Ab-1_c`/, /roles\//],
  ['permission/service-perimeter', 403, denied(PERIMETER), /`Ab-1_c`/, /roles\//],
  [
    'credentials/quota-project',
    403,
    denied('Caller does not have required permission to use project other-1. Grant it.', 'USER_PROJECT_DENIED'),
    /set-quota-project mine.*binding other-1 .*serviceUsageConsumer/,
    /aiplatform\.user/,
  ],
  ['permission/billing', 402, anthropic('Pay.', 'billing_error'), /payment/, /resend/],
  ['permission/billing', 402, 'Payment Required', /payment/, /resend/],
  ['quota/spend-limit', 429, capped('enforced_spend_limit_reached'), /spending limit/, /resend|retry-after/],
  ['quota/spend-limit', 429, capped('contract_spend_limit_reached'), /contract/, /resend|retry-after/],
  ['quota/rate-limit', 429, '<title>Too Many Requests</title>', /gateway/, /capacity/],
  [
    'org-policy/vertexai.allowedPartnerModelFeatures',
    400,
    google(400, 'FAILED_PRECONDITION', SEARCH),
    /blocks web search.*:web_search/,
    /structured.outputs/,
  ],
  ['credentials/expired', 400, RAPT, /application-default login/, /checker/],
  ['credentials/expired', 400, '{"error":"invalid_grant","error_description":"Bad Request"}', /login/, /checker/],
  ['bad-request/undefined', 400, anthropic("Unexpected value 'invalid_grant'"), /rejected/, /gcloud/],
  ['credentials/sign-in', 401, 'Invalid IAP credentials: Expired JWT', /has expired/, /gcloud/],
  ['credentials/sign-in', 401, '<title>Unauthorized</title>', /sign in again/, /gcloud/],
  ['credentials/sign-in', 401, own('sign-in'), /has expired/, /gcloud|resend/],
  ['credentials/missing', 401, own('credentials-missing', 'credential-file'), /unset/, /gcloud/],
  ['unreachable/server-down', 0, own('unreachable', 'server-down'), /Start it again/, /PROXY/],
  ['unknown/not-api', 200, '<title>Sign in</title>', /not from the API/, /Raw/],
])('%s, from %i %s, has its own remedy', (name, status, body, says, omits) => {
  const { apiMessage: _, ...diagnosis } = read(status, body, { project: 'mine' });
  expect(`${diagnosis.kind}/${diagnosis.cause}`).toBe(name);
  expect(JSON.stringify(diagnosis)).toMatch(says);
  expect(JSON.stringify(diagnosis)).not.toMatch(omits);
});

test('the data-sharing command changes that one setting, for this project, location and model', () => {
  const site = { project: 'mine', location: 'eu', model: 'claude-opus-5-6' };
  const [command] = read(403, denied('This model requires data sharing.'), site).commands;
  expect(command).toContain(
    "'https://aiplatform.eu.rep.googleapis.com/v1beta1/projects/mine/locations/eu/publishers/anthropic/models/claude-opus-5-6:setPublisherModelConfig'",
  );
  expect(JSON.parse(/-d '(.*)'/.exec(command)[1])).toEqual({
    publisherModelConfig: { dataSharingEnabledProvider: 'ANTHROPIC' },
    updateMask: 'dataSharingEnabledProvider',
  });
});

test('only plain names enter a command', () => {
  const { commands } = read(403, google(403, 'PERMISSION_DENIED', 'Off.', 'SERVICE_DISABLED'), { project: 'a; b' });
  expect(commands).toEqual(['gcloud services enable aiplatform.googleapis.com --project=PROJECT_ID']);
});

test.each([
  ["For 'array' type, property 'maxItems' is not supported", '/properties/b/maxItems', false],
  ["For 'integer' type, property 'minimum' is not supported", '/properties/a/minimum', false],
  ["For 'string' type, property 'title' is not supported", '/properties/c/title', true],
])('%s is traced to %s', (words, pointer, disagrees) => {
  const schema = object({
    a: { type: 'integer', minimum: 1 },
    b: { type: 'array', items: string, maxItems: 2 },
    c: { ...string, title: 'C' },
  });
  const { actions, disagreement } = read(400, anthropic(`output_config.format.schema: ${words}`), {
    request: exampleBody({ schema }),
  });
  expect(actions).toEqual([{ type: 'show', pointer: `/output_config/format/schema${pointer}` }]);
  expect(disagreement !== undefined).toBe(disagrees);
});
