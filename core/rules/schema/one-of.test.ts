import { field, object, string, testRule } from '../testing.ts';
import { oneOf } from './one-of.ts';

testRule(oneOf, {
  valid: [{ schema: object({ oneOf: string }) }],
  invalid: [
    {
      schema: { oneOf: [field({ const: 1 }), field({ const: 2 })] },
      safe: true,
      fixed: { anyOf: [field({ const: 1 }), field({ const: 2 })] },
    },
    { schema: { oneOf: [{ type: 'number' }, { type: 'integer' }] }, safe: false },
  ],
});
