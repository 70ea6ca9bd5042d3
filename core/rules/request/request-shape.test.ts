import { assistant, object, string, testRule, user } from '../testing.ts';
import { requestShape } from './request-shape.ts';

testRule(requestShape, {
  valid: [
    { body: { system: 'Be brief.', messages: [user([{ type: 'text', text: 'Hello' }])] } },
    { body: { messages: [user('Hello'), { role: 'system', output_config: { effort: 'low' } }] } },
  ],
  invalid: [
    { body: { thinking: {} } },
    { body: { tool_choice: { type: 'required' } } },
    { body: { tools: [{ name: 'a', input_schema: {}, strict: 'true' }] } },
    { body: { messages: [user(' ')] }, pointer: '/messages/0/content' },
    {
      body: { messages: [user('One'), assistant([{ type: 'tool_use', name: 'out', input: {} }]), user('Two')] },
      pointer: '/messages/1/content/0',
      api: 'messages.1.content.0.tool_use.id: Field required',
    },
    { body: { messages: [user([{ type: 'tool_result', content: 'Done' }])] }, api: 'tool_use_id' },
    { body: { output_config: { format: { type: 'json_object', schema: string } } }, safe: true },
    {
      body: { tools: [{ name: 'a', parameters: object({}) }] },
      fixed: { tools: [{ name: 'a', input_schema: object({}) }] },
    },
    { body: { tool_choice: 'required' } },
  ],
});
