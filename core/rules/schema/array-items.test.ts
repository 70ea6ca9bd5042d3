import { testRule } from '../testing.ts';
import { arrayItems } from './array-items.ts';

testRule(arrayItems, {
  valid: [{ schema: { type: 'array', items: {} } }],
  invalid: [{ schema: { type: ['array', 'null'] }, safe: true }],
});
