import { object, string, testRule, user } from '../testing.ts';
import { requestShape } from './request-shape.ts';

testRule(requestShape, {
  valid: [{ body: { system: 'Be brief.', messages: [user([{ type: 'text', text: 'Hello' }])] } }],
  invalid: [
    { body: { thinking: {} } },
    { body: { tool_choice: { type: 'required' } } },
    { body: { tools: [{ name: 'a', input_schema: {}, strict: 'true' }] } },
    { body: { messages: [user(' ')] }, pointer: '/messages/0/content' },
    { body: { messages: [{ role: 'system', content: 'Be brief.' }, user('Hello')] } },
    { body: { output_config: { format: { type: 'json_object', schema: string } } }, safe: true },
    {
      body: { tools: [{ name: 'a', parameters: object({}) }] },
      fixed: { tools: [{ name: 'a', input_schema: object({}) }] },
    },
    { body: { tool_choice: 'required' } },
  ],
});
