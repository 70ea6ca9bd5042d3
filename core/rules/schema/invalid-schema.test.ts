import { field, object, string, testRule } from '../testing.ts';
import { invalidSchema } from './invalid-schema.ts';

testRule(invalidSchema, {
  valid: [
    { schema: object({ type: string, required: string, minimum: string }) },
    { schema: { type: 'string', default: { type: 5 }, examples: [{ required: true }] } },
  ],
  invalid: [
    { schema: field({ type: 'str' }), safe: true, fixed: field(string) },
    { schema: field({ type: 'nonsense' }), api: "'nonsense' is not valid under any", fixed: null },
    { schema: field(string, { required: ['a', 'a'] }), api: 'has non-unique elements', fixed: field(string) },
    {
      schema: field({ ...string, required: true }, { required: [] }),
      use: 'tool',
      strict: false,
      api: 'tools.0.custom.input_schema: JSON',
      fixed: field(string),
    },
    { schema: { type: 'number', minimum: 0, exclusiveMinimum: true }, fixed: { type: 'number', exclusiveMinimum: 0 } },
    { schema: field('string'), pointer: '/properties/a', fixed: field(string) },
    { schema: field(string, { additionalProperties: 'false' }), fixed: field(string) },
    { schema: { anyOf: [] } },
    { schema: [1] },
    { schema: { ...string, enum: 'x, y' }, safe: false, fixed: { ...string, enum: ['x', 'y'] } },
    { schema: { type: 'strng' }, safe: false, fixed: string },
    { schema: { ...string, enum: 'low|high' }, safe: false, fixed: { ...string, enum: ['low', 'high'] } },
    { schema: { ...string, enum: 'low high' }, safe: false },
    { schema: { ...string, enum: 'low' }, safe: true, fixed: { ...string, enum: ['low'] } },
    { schema: { type: 'array', items: 'str' }, safe: true, fixed: { type: 'array', items: string } },
    { schema: { type: 'array', items: ['string'] }, safe: false, fixed: { type: 'array', items: string } },
    { schema: { type: 'array', items: 'Person' }, fixed: null },
    { schema: field({ ...string, required: 'true' }, { required: [] }), safe: true, fixed: field(string) },
    { schema: field(string, { required: 'a' }), safe: true, fixed: field(string) },
  ],
});
