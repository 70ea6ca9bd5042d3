import { field, string, testRule } from '../testing.ts';
import { rootReference } from './root-reference.ts';

testRule(rootReference, {
  valid: [{ schema: field({ $ref: '#/$defs/A' }, { $defs: { A: string } }) }],
  invalid: [{ schema: field({ $ref: '#' }), model: 'claude-opus-5-6', safe: false }],
});
