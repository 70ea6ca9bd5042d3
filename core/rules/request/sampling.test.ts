import { testRule } from '../testing.ts';
import { sampling } from './sampling.ts';

testRule(sampling, {
  valid: [
    { body: { temperature: 0.2, top_k: 5 }, model: 'claude-sonnet-4-6' },
    { body: { temperature: 0.2 }, model: 'claude-unheard-of' },
    { body: { top_p: 0.95, thinking: { type: 'adaptive' } }, model: 'claude-sonnet-4-6' },
    { body: { top_p: 1, thinking: { type: 'enabled' } }, model: 'claude-haiku-4-5' },
    { body: { temperature: 0.2, top_p: null }, model: 'claude-sonnet-4-6' },
    { body: { temperature: 0.2, top_p: 0.9 }, model: 'claude-sonnet-4@20250514' },
  ],
  invalid: [
    {
      body: { temperature: 0.2, top_p: 0.9 },
      model: 'claude-haiku-4-5',
      api: 'cannot both',
      fixed: { temperature: 0.2 },
    },
    { body: { temperature: 0.2, top_p: 0.9 }, model: 'claude-opus-9', severity: 'warning' },
    { body: { top_p: 1.1, thinking: { type: 'adaptive' } }, model: 'claude-sonnet-4-6' },
    { body: { top_k: 5, thinking: { type: 'adaptive' } }, model: 'claude-sonnet-4-6' },
    {
      body: { temperature: 1, anthropic_version: '2026-10-21' },
      model: 'claude-sonnet-4-6',
      api: 'temperature: Extra inputs',
    },
    { body: { top_p: 0.5, thinking: { type: 'adaptive' } }, model: 'claude-sonnet-4-6' },
    { body: { temperature: 1 }, model: 'claude-opus-4-7', severity: 'warning', fixed: {} },
    { body: { temperature: 1.5 }, model: 'claude-sonnet-4-6' },
  ],
});
