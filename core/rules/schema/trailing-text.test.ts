import { object, string, testRule } from '../testing.ts';
import { trailingText } from './trailing-text.ts';

const list = (properties) => ({ type: 'array', items: object(properties) });

testRule(trailingText, {
  valid: [
    { schema: list({ summary: string }) },
    { schema: list({ summary: string, rank: { type: 'integer' } }), model: 'claude-opus-5-6' },
  ],
  invalid: [{ schema: list({ notes: string }), model: 'claude-opus-5-6' }],
});
