import { assistant, string, testRule, user } from '../testing.ts';
import { prefill } from './prefill.ts';

const messages = [user('Hello'), assistant('{')];

testRule(prefill, {
  valid: [
    { body: { messages }, model: 'claude-haiku-4-5' },
    { body: { messages }, model: 'claude-unheard-of' },
    { body: { messages: [user('Search'), assistant([{ type: 'server_tool_use' }])] }, model: 'claude-opus-5' },
    { body: { messages, thinking: { type: 'disabled' } }, model: 'claude-haiku-4-5' },
  ],
  invalid: [
    { body: { messages, thinking: { type: 'enabled', budget_tokens: 1024 } }, model: 'claude-haiku-4-5' },
    { body: { messages }, model: 'claude-opus-4-6', fixed: { messages: [user('Hello')] } },
    { body: { messages }, schema: string, model: 'claude-haiku-4-5', api: 'When using output format' },
  ],
});
