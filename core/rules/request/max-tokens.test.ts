import { testRule } from '../testing.ts';
import { maxTokens } from './max-tokens.ts';

testRule(maxTokens, {
  valid: [{ body: { max_tokens: 128_000 } }, { body: { max_tokens: 1_000_000 }, model: 'claude-unheard-of' }],
  invalid: [
    { body: { max_tokens: 64_001 }, model: 'claude-haiku-4-5-20251001', fixed: { max_tokens: 64_000 } },
    { body: { max_tokens: undefined }, api: 'Field required' },
    { body: { max_tokens: 1.5 } },
    { body: { max_tokens: 1024 }, model: 'claude-opus-5', severity: 'hint' },
  ],
});
