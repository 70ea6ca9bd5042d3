import { text } from 'node:stream/consumers';
import { requestBody } from '../../testing.ts';
import { simulator } from './simulator.ts';

export const closed = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

export const CONTACT = closed({
  name: { type: 'string' },
  email: { type: 'string', format: 'email' },
  plan: { type: 'string', enum: ['free', 'team'] },
});
export const output = (schema = CONTACT) => ({ output_config: { format: { type: 'json_schema', schema } } });

export const TOOLS = [
  { name: 'get_weather', strict: true, input_schema: closed({ unit: { type: 'string', enum: ['celsius'] } }) },
  { name: 'get_time', input_schema: closed({ zone: { type: 'string' } }) },
];

export async function simulate(fields, { method = 'send', ...call } = {}) {
  const body = Buffer.from(typeof fields === 'string' ? fields : requestBody(fields));
  const reply = await simulator[method]({ model: 'claude-sonnet-5-5', location: 'global', body, ...call });
  const raw = await text(reply.body);
  const isStream = reply.headers['content-type'].startsWith('text/event-stream');
  const events = isStream ? [...raw.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data)) : undefined;
  return { ...reply, raw, events, json: isStream ? undefined : JSON.parse(raw) };
}
