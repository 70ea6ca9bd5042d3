import { Validator } from '@cfworker/json-schema';
import { expect, test } from 'vitest';
import { SIMULATED_HEADER } from '../../../core/api/protocol.ts';
import { CONTACT, output, simulate, TOOLS } from './testing.ts';

const simulateScenario = (scenario, fields = { ...output(), tools: TOOLS }) => simulate(fields, { simulate: scenario });
const answerText = async (scenario) => (await simulateScenario(scenario)).json.content.at(-1).text;

test.each([
  ['ok', 'end_turn', 'thinking text'],
  ['tool-call', 'tool_use', 'thinking tool_use'],
  ['parallel-calls', 'tool_use', 'thinking tool_use tool_use'],
  ['truncated', 'max_tokens', 'thinking text'],
  ['refusal', 'refusal', 'thinking text'],
  ['enforcement-failed', 'schema_enforcement_failed', 'thinking text'],
  ['context-full', 'model_context_window_exceeded', 'thinking text'],
  ['stopped', 'stop_sequence', 'thinking text'],
  ['paused', 'pause_turn', 'thinking server_tool_use'],
  ['empty', 'end_turn', ''],
])('%s stops with %s', async (scenario, reason, blocks) => {
  const { status, json } = await simulateScenario(scenario);
  expect([status, json.stop_reason, json.content.map(({ type }) => type).join(' ')]).toEqual([200, reason, blocks]);
});

test.each([
  ['schema-rejected', 400, /^output_config.format.schema: For 'object' type/],
  ['too-complex', 400, /too complex/],
  ['bad-request', 400, /Field required/],
  ['feature-unavailable', 400, /^output_config.format: Extra inputs/],
  ['org-policy', 400, /allowedPartnerModelFeatures.*models\/claude-sonnet-5-5:structured_outputs/],
  ['allowed-models', 400, /allowedModels.*models\/claude-sonnet-5-5:predict/],
  ['model-unavailable', 404, /claude-sonnet-5-5` was not found/],
  ['data-sharing', 403, /requires data sharing/],
  ['permission', 403, /'aiplatform.endpoints.predict' denied/],
  ['api-disabled', 403, /has not been used in project/],
  ['credentials', 401, /^Request had invalid authentication credentials/],
  ['credentials-expired', 401, /expired/],
  ['quota', 429, /global_online_prediction.*anthropic-claude-sonnet\./],
  ['overloaded', 529, /^Overloaded$/],
  ['capacity', 429, /^Resource exhausted/],
  ['unreachable', 502, /Could not reach/],
  ['unknown', 499, /cancelled/],
])('%s fails with %i, marked as simulated', async (scenario, expected, message) => {
  const { status, headers, json } = await simulateScenario(scenario);
  expect([status, headers[SIMULATED_HEADER]]).toEqual([expected, 'true']);
  expect((json.error ?? json.formwork).message).toMatch(message);
});

test("on a stream, Google's errors come in an array", async () => {
  expect((await simulateScenario('quota', { stream: true })).json).toMatchObject([
    { error: { status: 'RESOURCE_EXHAUSTED' } },
  ]);
});

test('answers are spoilt as their outcomes say', async () => {
  const invalid = await answerText('invalid-json');
  expect(() => JSON.parse(invalid)).toThrow();
  expect(new Validator(structuredClone(CONTACT)).validate(JSON.parse(await answerText('mismatch'))).valid).toBe(false);
  expect(JSON.parse(await answerText('enum-case')).plan).toMatch(/^(Free|Team)$/);
  expect((await simulateScenario('enum-case', { tools: TOOLS })).json.content.at(-1).input).toEqual({
    unit: 'Celsius',
  });
});

test('parallel calls to one tool have ids of their own', async () => {
  const [, first, second] = (await simulateScenario('parallel-calls', { tools: [TOOLS[0]] })).json.content;
  expect(first.name).toBe(second.name);
  expect(first.id).not.toBe(second.id);
});

test('a broken stream ends in an error event, inside a block', async () => {
  const { status, events } = await simulateScenario('stream-broken');
  expect([status, ...events.slice(-2).map(({ type }) => type)]).toEqual([200, 'content_block_delta', 'error']);
});

test.each([
  ['tool-call', 'a tool'],
  ['mismatch', 'an output schema'],
  ['enum-case', 'an enum'],
])('%s says what the request lacks', async (scenario, part) => {
  expect((await simulateScenario(scenario, {})).json.formwork.message).toContain(part);
});
