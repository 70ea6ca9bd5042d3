import { field, object, string, testRule } from '../testing.ts';
import { unknownKeyword } from './unknown-keyword.ts';

testRule(unknownKeyword, {
  valid: [
    { schema: { ...string, $comment: 'x', contentEncoding: 'base64', examples: ['a'] }, model: 'claude-opus-5-6' },
    { schema: object({ nullable: string }, { $schema: 'x', $id: 'y', title: 'T', default: { 'x-a': 1 } }) },
  ],
  invalid: [
    {
      schema: field(string, { $comment: 'x' }),
      api: "For 'object' type, property '$comment'",
      safe: true,
      fixed: field(string),
    },
    { schema: field(string, { minItems: 1 }), api: "property 'minItems'" },
    { schema: field(string, { deprecated: true }), severity: 'warning' },
    { schema: { ...string, nullable: true }, severity: 'warning', fixed: { type: ['string', 'null'] } },
    {
      schema: { ...string, enum: ['a'], nullable: true },
      model: 'claude-sonnet-5-6',
      fixed: { anyOf: [{ ...string, enum: ['a'] }, { type: 'null' }] },
    },
    { schema: { ...string, nullable: true }, model: 'claude-sonnet-7', severity: 'warning' },
    { schema: { ...string, Description: 'x' }, severity: 'warning', fixed: { ...string, description: 'x' } },
    { schema: { ...string, enums: ['a'] }, severity: 'warning', safe: false, fixed: { ...string, enum: ['a'] } },
    {
      schema: { ...string, desciption: 'x' },
      severity: 'warning',
      safe: false,
      fixed: { ...string, description: 'x' },
    },
    { schema: { type: 'object', requried: ['a'] }, safe: false, fixed: { type: 'object', required: ['a'] } },
    { schema: { ...string, choices: ['a'] }, severity: 'warning', safe: false },
    { schema: { ...string, 'x-type': 'a' }, severity: 'warning', safe: true, fixed: string },
    { schema: field({ $ref: '#/components/A' }, { components: { A: string } }), fixed: null },
    { schema: { ...string, example: 'x' }, severity: 'warning', safe: true, fixed: { ...string, examples: ['x'] } },
    {
      schema: field(string, { example: { a: 'x' } }),
      safe: true,
      fixed: field(string, { description: 'Example: {"a":"x"}' }),
    },
    { schema: field(string, { items: field(string) }), safe: false },
    { schema: field(string, { email: string }), safe: false },
    { schema: field(string, { fields: { email: string } }), safe: false },
    { schema: { ...string, allowed: ['a', 'b'] }, severity: 'warning', safe: false },
    { schema: field(string, { self: { vendor: 'example' } }), safe: true },
    { schema: field({ street: 'Where they live' }), severity: 'warning', safe: false },
    { schema: field(string, { _key: string }), safe: false },
    { schema: field(string, { age: 'integer' }), safe: false },
    { schema: field(string, { street: { description: 'x' } }), safe: false },
    { schema: { ...string, instructions: 'Use the ISO code' }, severity: 'warning', safe: false },
    { schema: { ...string, desc: 'Code' }, severity: 'warning', fixed: { ...string, description: 'Code' } },
    { schema: { ...string, enums: 5 }, severity: 'warning', fixed: string },
    { schema: { type: 'integer', ge: 1 }, severity: 'warning', safe: false, fixed: { type: 'integer', minimum: 1 } },
  ],
});
