import { field, object, string, testRule } from '../testing.ts';
import { unionLimit } from './union-limit.ts';

const unions = (count) =>
  object(
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`p${n}`, { anyOf: [string, { type: 'integer' }, { type: 'null' }] }]),
    ),
  );

testRule(unionLimit, {
  valid: [{ schema: unions(16) }],
  invalid: [
    { schema: { type: 'array', items: unions(17) }, api: '(17 parameters' },
    { schema: field({ $ref: '#/$defs/A' }, { $defs: { A: unions(17) } }), severity: 'warning' },
  ],
});
