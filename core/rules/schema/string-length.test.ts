import { object, string, testRule } from '../testing.ts';
import { stringLength } from './string-length.ts';

testRule(stringLength, {
  valid: [{ schema: object({ maxLength: string }) }],
  invalid: [{ schema: { ...string, minLength: 0 }, safe: true, fixed: string }],
});
