import { testRule, user } from '../testing.ts';
import { apiVersion } from './api-version.ts';

testRule(apiVersion, {
  valid: [
    { body: { anthropic_version: undefined, model: 'claude-opus-5' } },
    { body: { anthropic_version: '2026-10-21' } },
  ],
  invalid: [
    { body: { anthropic_version: '2023-06-01' }, severity: 'warning', fixed: {} },
    { body: { anthropic_version: '2026-10-21', messages: [user([{ type: 'text', text: 'a', citations: [] }])] } },
  ],
});
