import { string, testRule } from '../testing.ts';
import { maxTokens } from './max-tokens.ts';

testRule(maxTokens, {
  valid: [
    { body: { max_tokens: 128_000 } },
    { body: { max_tokens: 1_000_000 }, model: 'claude-unheard-of' },
    { body: { max_tokens: 0, system: [{ type: 'text', text: 'Long', cache_control: { type: 'ephemeral' } }] } },
  ],
  invalid: [
    { body: { max_tokens: 0 }, severity: 'warning' },
    { body: { max_tokens: 0 }, schema: string },
    { body: { max_tokens: 0, stream: true } },
    { body: { max_tokens: 0, thinking: { type: 'enabled', budget_tokens: 1024 } } },
    { body: { max_tokens: 0, tool_choice: { type: 'any' } } },
    { body: { max_tokens: 64_001 }, model: 'claude-haiku-4-5-20251001', fixed: { max_tokens: 64_000 } },
    { body: { max_tokens: undefined }, api: 'Field required' },
    { body: { max_tokens: 1.5 } },
    { body: { max_tokens: 1024 }, model: 'claude-opus-5', severity: 'hint' },
  ],
});
