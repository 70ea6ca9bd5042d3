import { field, object, string, testRule } from '../testing.ts';
import { allOf } from './all-of.ts';

const $defs = { A: { type: 'object', properties: { a: string } } };

testRule(allOf, {
  valid: [
    { schema: { allOf: [string, { enum: ['a'] }] } },
    { schema: field({ allOf: [{ $ref: '#/$defs/A' }], description: 'One' }, { $defs }) },
  ],
  invalid: [
    { schema: field({ allOf: [{ $ref: '#' }, { required: ['a'] }] }), fixed: null },
    { schema: { allOf: [string, { type: 'integer' }] }, fixed: null },
    {
      schema: { allOf: [{ $ref: '#/$defs/A' }, { properties: { b: string } }], $defs },
      safe: true,
      fixed: { $defs, type: 'object', properties: { a: string, b: string } },
    },
    { schema: field(string, { allOf: [{ anyOf: [field(string)] }] }), api: "For 'anyOf'" },
    {
      schema: { allOf: [{ ...string, description: 'x' }, { description: 'y' }] },
      fixed: { ...string, description: 'x\ny' },
    },
    { schema: { allOf: [$defs.A, { properties: { b: string } }] } },
    {
      schema: { allOf: [field(string), object({ b: string })] },
      severity: 'warning',
      safe: false,
      fixed: object({ a: string, b: string }),
    },
    {
      schema: field({ allOf: [{ $ref: '#/$defs/A' }, { description: 'One' }] }, { $defs }),
      safe: true,
      fixed: field({ $ref: '#/$defs/A', description: 'One' }, { $defs }),
    },
    { schema: { type: 'object', allOf: [{ description: 'x' }] }, fixed: { type: 'object', description: 'x' } },
  ],
});
