import { assistant, testRule, user } from '../testing.ts';
import { systemMessage } from './system-message.ts';

const system = { role: 'system', content: 'Be brief.' };
const messages = [user('Hi'), system];

testRule(systemMessage, {
  valid: [
    ...['opus-4-8', 'opus-5', 'fable-5', 'haiku-5-5', 'sonnet-5-6', 'unheard-of'].map((name) => ({
      model: `claude-${name}`,
      body: { messages },
    })),
    { body: { messages: [...messages, system, assistant('Hello'), user('More')] }, model: 'claude-sonnet-5-5' },
    { body: { messages: [user('Hi'), assistant('Hello'), { role: 'system', output_config: {} }, user('More')] } },
  ],
  invalid: [
    { body: { messages }, model: 'claude-opus-4-7', api: 'not supported on this model' },
    { body: { messages }, model: 'claude-sonnet-5', severity: 'warning' },
    { body: { messages: [system, user('Hi')] }, pointer: '/messages/0/role' },
    { body: { messages: [...messages, user('More')] }, model: 'claude-sonnet-5-5' },
    { body: { messages: [user('Hi'), assistant('Hello'), system] }, model: 'claude-sonnet-5-5' },
  ],
});
