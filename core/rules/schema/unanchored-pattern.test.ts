import { string, testRule } from '../testing.ts';
import { unanchoredPattern } from './unanchored-pattern.ts';

testRule(unanchoredPattern, {
  valid: [{ schema: { ...string, pattern: '^SKU-' } }],
  invalid: [{ schema: { ...string, pattern: 'a|b' }, fixed: { ...string, pattern: '^(a|b)$' } }],
});
