import { testRule } from '../testing.ts';
import { thinking } from './thinking.ts';

testRule(thinking, {
  valid: [
    { body: { thinking: { type: 'between_tools' } }, model: 'claude-sonnet-5-5' },
    { body: { thinking: { type: 'enabled', budget_tokens: 1024 }, max_tokens: 1025 }, model: 'claude-sonnet-4-6' },
  ],
  invalid: [
    {
      body: { thinking: { type: 'between_tools', display: 'summarized' } },
      model: 'claude-sonnet-5-5',
      pointer: '/thinking/display',
    },
    {
      body: { thinking: { type: 'enabled', budget_tokens: 2000 } },
      model: 'claude-opus-4-7',
      api: '"thinking.type.enabled" is not supported',
    },
    { body: { thinking: { type: 'adaptive' } }, model: 'claude-haiku-4-5', api: 'adaptive thinking is not supported' },
    { body: { thinking: { type: 'enabled', budget_tokens: 2000 }, max_tokens: 1000 }, model: 'claude-sonnet-4-6' },
  ],
});
