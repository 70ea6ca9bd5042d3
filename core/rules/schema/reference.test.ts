import { field, object, string, testRule } from '../testing.ts';
import { reference } from './reference.ts';

testRule(reference, {
  valid: [
    { schema: field({ $ref: '#/definitions/A~1B%20C', description: 'One' }, { definitions: { 'A/B C': string } }) },
    { schema: object({ $ref: string }) },
  ],
  invalid: [
    {
      schema: object({ a: string, b: { $ref: '#/properties/a' } }),
      api: "not 'properties'",
      safe: true,
      fixed: object({ a: { $ref: '#/$defs/a' }, b: { $ref: '#/$defs/a' } }, { $defs: { a: string } }),
    },
    {
      schema: field(field({ $ref: '#/properties/a/$defs/B' }, { $defs: { B: string } })),
      fixed: field(field({ $ref: '#/$defs/B' }), { $defs: { B: string } }),
    },
    {
      schema: field({ $ref: '#/$defs/A/properties/a' }, { $defs: { A: field(string) } }),
      api: 'non-existent definition',
    },
    { schema: field({ $ref: '#name' }, { $defs: { A: { ...string, $anchor: 'name' } } }), safe: true },
    {
      schema: field({ $ref: '#/definitions/a' }, { $defs: { A: string } }),
      fixed: field({ $ref: '#/$defs/A' }, { $defs: { A: string } }),
    },
    { schema: field({ $ref: 'beds.json#/id' }), api: 'External schema references', fixed: null },
  ],
});
