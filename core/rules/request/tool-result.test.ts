import { assistant, testRule, user } from '../testing.ts';
import { toolResult } from './tool-result.ts';

const calls = [user('Go'), assistant(['1', '2'].map((id) => ({ type: 'tool_use', id })))];
const result = (id) => ({ type: 'tool_result', tool_use_id: id });

testRule(toolResult, {
  valid: [
    { body: { messages: [...calls, user([result('2'), result('1'), { type: 'text', text: 'More' }])] } },
    { body: { messages: [...calls, user([result('1')]), user([result('2')])] } },
    {
      body: {
        messages: [
          ...calls,
          user([
            { ...result('1'), is_error: true, content: 'No' },
            { ...result('2'), content: '' },
          ]),
        ],
      },
    },
  ],
  invalid: [
    ...['', [], undefined].map((content) => ({
      body: { messages: [...calls, user([result('1'), { ...result('2'), is_error: true, content }])] },
      pointer: '/messages/2/content/1',
      api: 'cannot be empty',
    })),
    {
      body: {
        messages: [
          { role: 'user', content: 'Hi' },
          { role: 'assistant', content: [{ type: 'tool_use', id: 'a' }] },
          {
            role: 'user',
            content: [{ type: 'tool_result', tool_use_id: 'a', content: 'No', is_error: true, status: 'error' }],
          },
        ],
      },
    },
    { body: { messages: [...calls, user([result('1')])] }, pointer: '/messages/2' },
    { body: { messages: [user([result('1')])] } },
  ],
});
