import { field, object, string, testRule } from '../testing.ts';
import { untyped } from './untyped.ts';

testRule(untyped, {
  valid: [
    {
      schema: object({
        a: { enum: [1] },
        b: { const: null },
        c: { type: 'array', items: {} },
        d: { allOf: [string, { enum: ['x'] }] },
      }),
    },
    { schema: field({}), use: 'tool', strict: false },
  ],
  invalid: [
    { schema: {}, api: 'Empty schema ({})' },
    { schema: field({ format: 'positiveInteger' }), safe: false },
    { schema: field(true), api: "property 'properties' is not supported" },
    { schema: field({ default: null, title: 'Value' }), api: "{'default': None, 'title': 'Value'}", safe: false },
    { schema: { properties: { a: string } }, safe: true, fixed: { type: 'object', properties: { a: string } } },
    {
      schema: object({ a: string, b: false }, { required: ['a'] }),
      severity: 'warning',
      safe: true,
      fixed: field(string),
    },
  ],
});
