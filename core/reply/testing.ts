import { eventText, message, messageEvents } from '../../e2e/support/replies.ts';
import { exampleBody } from '../rules/example.ts';
import { object, string } from '../rules/testing.ts';

export const SCHEMA = object({ name: string, plan: { enum: ['Free tier', 'team'] } });
export const REQUEST = exampleBody({
  schema: SCHEMA,
  body: {
    max_tokens: 4096,
    tools: [{ name: 'find', strict: true, input_schema: object({ id: { type: 'integer' } }) }],
  },
});
export const ANSWER = '{"name":"Ada","plan":"team"}';

export const text = (words) => ({ type: 'text', text: words });
export const call = (input, name = 'find') => ({ type: 'tool_use', id: 'toolu_1', name, input });
export const plain = (content, reason, more = {}) => JSON.stringify({ ...message(content, reason), ...more });
export const streamed = (content, reason) => messageEvents(content, reason).map(eventText).join('');

export const anthropicError = (words, type = 'invalid_request_error', more = {}) =>
  JSON.stringify({ type: 'error', error: { type, message: words, ...more } });
export const googleError = (code, status, words, reason) =>
  JSON.stringify({ error: { code, message: words, status, details: reason && [{ reason }] } });
