import { expect, test } from 'vitest';
import { fixtureRows } from '../../e2e/fixtures/rows.ts';
import { failureEnvelope } from '../protocol.ts';
import { exampleBody } from '../rules/example.ts';
import { object, string } from '../rules/testing.ts';
import { diagnoseReply } from './diagnose.ts';
import { anthropicError as anthropic, googleError as google, REQUEST } from './testing.ts';

const read = (status, body, more = {}) => diagnoseReply({ request: REQUEST, status, body, ...more });
const own = (code) => JSON.stringify(failureEnvelope(code, 'Words.'));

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
