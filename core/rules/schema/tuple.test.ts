import { object, string, testRule } from '../testing.ts';
import { tuple } from './tuple.ts';

testRule(tuple, {
  valid: [{ schema: { type: 'array', items: string } }],
  invalid: [
    {
      schema: { type: 'array', prefixItems: [string, string], minItems: 1, items: false },
      fixed: object({ item_1: string, item_2: string }, { required: ['item_1'] }),
    },
  ],
});
