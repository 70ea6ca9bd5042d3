import { AnthropicVertex } from '@anthropic-ai/vertex-sdk';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Formwork, startFormwork } from '../../../e2e/support/formwork.ts';
import { PROMPT } from '../../testing.ts';
import { output, TOOLS } from './testing.ts';

let app: Formwork;
beforeAll(async () => {
  app = await startFormwork();
});
afterAll(() => app.stop());

/** The official client, with Vertex's URLs turned into Formwork's and nothing else changed. */
function client(query = '') {
  return new AnthropicVertex({
    projectId: 'test-project',
    region: 'global',
    baseURL: `${app.url}/v1`,
    maxRetries: 0,
    authClient: { getRequestHeaders: async () => new Headers() },
    fetch: (url, init) => {
      const route = String(url).includes('count-tokens') ? 'count-tokens' : 'run';
      return fetch(`${app.url}/api/${route}?model=claude-sonnet-5-5&location=global${query}`, init);
    },
  });
}

const BASE = { model: 'claude-sonnet-5-5', messages: [{ role: 'user', content: PROMPT }] };
const params = (fields) => ({ ...BASE, max_tokens: 1024, ...fields });

test.each([
  ['end_turn', output(), ''],
  ['end_turn', { thinking: { type: 'adaptive', display: 'summarized' } }, ''],
  ['tool_use', { tools: TOOLS }, ''],
  ['tool_use', { tools: TOOLS }, '&simulate=parallel-calls'],
  ['max_tokens', { ...output(), max_tokens: 12 }, ''],
  ['refusal', output(), '&simulate=refusal'],
])('the SDK assembles the plain reply from the stream (%s, %#)', async (reason, fields, query) => {
  const { messages } = client(query);
  const plain = await messages.create(params(fields));
  expect(plain).toMatchObject({ id: expect.stringMatching(/^msg_vrtx_/), stop_reason: reason });
  expect(await messages.stream(params(fields)).finalMessage()).toMatchObject(plain);
});

test('the SDK reads refusals, errors in mid-stream and token counts', async () => {
  await expect(client().messages.create(params(output({ type: 'object' })))).rejects.toMatchObject({
    status: 400,
    requestID: expect.stringMatching(/^req_vrtx_/),
  });
  const broken = client('&simulate=stream-broken').messages.stream(params(output()));
  await expect(broken.finalMessage()).rejects.toThrow('Overloaded');
  expect((await client().messages.countTokens(BASE)).input_tokens).toBeGreaterThan(0);
});
