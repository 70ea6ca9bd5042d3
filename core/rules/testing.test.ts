import { expect, test } from 'vitest';
import { string, testRule } from './testing.ts';
import { syntax } from './text/syntax.ts';

test.each([
  ['fixd', { valid: [], invalid: [{ text: '{,}', fixd: '{}' }] }],
  ['fixed', { valid: [{ schema: string, fixed: string }], invalid: [] }],
  ['invalids', { valid: [], invalid: [], invalids: [] }],
])('the rule harness rejects the key %s where nothing would read it', (key, tables) => {
  expect(() => testRule(syntax, tables)).toThrow(`Unknown key "${key}"`);
});
