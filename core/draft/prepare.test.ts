import { expect, test } from 'vitest';
import { vertexUrl } from '../api/endpoint.ts';
import { withFiles } from '../api/files.ts';
import { findModel, isLaterModel } from '../api/models.ts';
import { newDraft, newMessage } from './draft.ts';
import { countingRequest, prepareRequest } from './prepare.ts';

const prepare = (parts, target = 'vertex') =>
  prepareRequest(newDraft({ messages: [newMessage('user', 'Hi')], ...parts }), target);
const output = (schema) => ({ output: { enabled: true, schema } });
const attached = (size) => ({
  messages: [
    { ...newMessage('user', 'See'), files: [{ hash: 'a'.repeat(64), name: 'a.png', mediaType: 'image/png', size }] },
  ],
});

test('Vertex gets a version and the Claude API a model', () => {
  const common = {
    max_tokens: 8192,
    stream: true,
    messages: [{ role: 'user', content: 'Hi' }],
    output_config: { format: { type: 'json_schema', schema: {} } },
  };
  const body = (target) => JSON.parse(prepare({ model: 'claude-haiku-4-5@20251001', ...output('{}') }, target).request);
  expect(body('vertex')).toEqual({ anthropic_version: 'vertex-2023-10-16', ...common });
  expect(body('claude')).toEqual({ model: 'claude-haiku-4-5-20251001', ...common });
});

test('a schema is sent as it was typed', () => {
  const schema = '{"enum": [12345678901234567891, 1.0], "2": 1, "1": 2}';
  expect(prepare(output(`\ufeff${schema}\n`)).request).toContain(`"schema": ${schema}\n`);
});

test('extra request parameters are laid over the body', () => {
  const tools = [{ id: 't', name: 'a', description: '', strict: true, schema: '{}' }];
  const { request, stream } = prepare({
    tools,
    extra: '{"stream":false,"output_config":{"effort":"low"},"tools":[{"name":"b"}]}',
  });
  expect(JSON.parse(request)).toMatchObject({
    output_config: { effort: 'low', format: {} },
    tools: [{ name: 'a', strict: true }, { name: 'b' }],
  });
  expect(stream).toBe(false);
});

test.each([
  [output('{\n"a":}'), 'The output schema cannot be read (line 2)'],
  [output('{"a":1,}'), 'trailing comma'],
  [{ extra: '[]' }, 'one JSON object'],
  [{ model: 'a/b' }, 'not a model id'],
  [{ location: 'example.com/' }, 'not a location'],
  [attached(24 * 2 ** 20), '2,049 KB over the limit of 30 MB'],
])('%j gives no request', (parts, reason) => expect(prepare(parts).blocked.reason).toContain(reason));

test('an attachment is put in as it is sent, and counted before', async () => {
  const { request, bytes } = prepare(attached(3));
  const sent = await withFiles(request, async () => 'QUJD');
  expect([JSON.parse(sent).messages[0].content[0].source.data, sent.length]).toEqual(['QUJD', bytes]);
  await expect(withFiles(request, async () => undefined)).rejects.toThrow('attach the file again');
});

test('a token count names the model and drops what shapes the output', () => {
  expect(Object.keys(JSON.parse(countingRequest(prepare({}).request, 'm')))).toEqual([
    'model',
    'anthropic_version',
    'messages',
    'output_config',
  ]);
});

test.each([
  ['global', 'aiplatform.googleapis.com'],
  ['eu', 'aiplatform.eu.rep.googleapis.com'],
  ['us-east5', 'us-east5-aiplatform.googleapis.com'],
])('%s is served by %s', (location, host) => {
  expect(vertexUrl({ project: 'p', location, model: 'm', stream: true })).toBe(
    `https://${host}/v1/projects/p/locations/${location}/publishers/anthropic/models/m:streamRawPredict`,
  );
});

test.each([
  ['claude-haiku-4-5', 'Haiku 4.5', false],
  ['claude-haiku-4-5-20251001', 'Haiku 4.5', false],
  ['claude-fable-5-2', 'Fable 5.2', false],
  ['claude-opus-5-6', 'Opus 5.6', true],
  ['claude-sonnet-6', undefined, true],
  ['constructor', undefined, false],
])('%s is %s', (id, name, isLater) => expect([findModel(id)?.name, isLaterModel(id)]).toEqual([name, isLater]));
