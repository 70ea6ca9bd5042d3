import { object, string, testRule } from '../testing.ts';
import { optionalOrder } from './optional-order.ts';

testRule(optionalOrder, {
  valid: [
    { schema: object({ a: string, b: string }, { required: ['a'] }) },
    { schema: object({ a: string, b: string }, { required: ['b'] }), model: 'claude-opus-5-6' },
  ],
  invalid: [
    {
      text: '{"required": ["1"], "properties": {"2": {"const":2}, "1": {"const":1}}}',
      safe: true,
      fixed: '{"required": ["1"], "properties": {"1": {"const":1}, "2": {"const":2}}}',
    },
  ],
});
