import { object, testRule } from '../testing.ts';
import { emptyObject } from './empty-object.ts';

testRule(emptyObject, {
  valid: [{ schema: object({}), use: 'tool' }],
  invalid: [{ schema: { type: 'object', additionalProperties: false }, fixed: null }],
});
