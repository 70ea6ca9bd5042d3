import { API_VERSIONS } from '../api/endpoint.ts';
import { asObject, type JsonObject } from '../json/value.ts';
import type { Example } from './rule.ts';

/** The smallest whole Vertex request that holds a rule's example. */
export function exampleBody({ schema, use, body = {} }: Example): JsonObject {
  const request: JsonObject = {
    anthropic_version: API_VERSIONS[0],
    max_tokens: 16,
    messages: [{ role: 'user', content: 'Give an example.' }],
    ...body,
  };
  if (schema === undefined) return request;
  if (use === 'tool') return { ...request, tools: [{ name: 'record', strict: true, input_schema: schema }] };
  return { ...request, output_config: { ...asObject(body.output_config), format: { type: 'json_schema', schema } } };
}
