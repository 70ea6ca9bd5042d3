import { object, string, testRule } from '../testing.ts';
import { optionalOrder } from './optional-order.ts';

testRule(optionalOrder, {
  valid: [
    { schema: object({ a: string, b: string }, { required: ['a'] }) },
    { schema: object({ a: string, b: string }, { required: ['b'] }), model: 'claude-opus-5-6' },
  ],
  invalid: [
    {
      schema: object({ reason: string, decision: string, note: string }, { required: ['decision'] }),
      safe: false,
      fixed: object(
        { reason: { type: ['string', 'null'] }, decision: string, note: string },
        { required: ['decision', 'reason'] },
      ),
    },
    {
      text: '{"required": ["1"], "properties": {"2": {"enum": [2, null]}, "1": {"const":1}}}',
      fixed: '{"required": ["1", "2"], "properties": {"2": {"enum": [2, null]}, "1": {"const":1}}}',
    },
    {
      schema: object(Object.fromEntries([...'abcdefghijklmnopqz'].map((name) => [name, string])), { required: ['z'] }),
      fixed: null,
    },
  ],
});
