import { field, object, string, testRule } from '../testing.ts';
import { toolPropertyKey } from './tool-property-key.ts';

testRule(toolPropertyKey, {
  valid: [
    { schema: object({ 'first name': string }) },
    { schema: field(object({ 'first name': string })), use: 'tool' },
  ],
  invalid: [
    { schema: object({ 'a b': string, a_b: string }), use: 'tool', fixed: object({ a_b_2: string, a_b: string }) },
    { schema: object({ ['a'.repeat(65)]: string }), use: 'tool', strict: false },
  ],
});
