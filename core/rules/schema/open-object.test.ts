import { field, object, string, testRule } from '../testing.ts';
import { openObject } from './open-object.ts';

const open = { type: 'object', properties: { a: string }, required: ['a'] };

testRule(openObject, {
  valid: [
    { schema: field(string) },
    { schema: open, use: 'tool', strict: false },
    { schema: { type: 'string', default: open, not: open } },
  ],
  invalid: [
    { schema: open, pointer: '', safe: true, api: 'must be explicitly set to false', fixed: field(string) },
    { schema: field({ type: 'array', items: { ...open, type: ['object', 'null'] } }), pointer: '/properties/a/items' },
    { schema: { ...open, additionalProperties: true }, safe: false, api: "'additionalProperties: true'" },
    { schema: { ...open, required: ['b'] }, safe: false },
    { schema: { anyOf: [open, object({ b: string })] }, safe: false },
    { schema: { anyOf: [open, { type: 'null' }] }, safe: true },
    { schema: object({ c: open }, { allOf: [{ properties: { c: { properties: { b: string } } } }] }), safe: false },
    { schema: { type: 'object' }, fixed: null },
    {
      schema: field({ type: 'object' }),
      safe: false,
      fixed: field({
        type: 'string',
        description: 'Must also satisfy: {"contentMediaType":"application/json","contentSchema":{"type":"object"}}',
      }),
    },
    {
      text: '{\r\n\t"type": "object",\r\n\t"properties": {"2": {"const": 1.0}, "1": {"const": 9007199254740993}}\r\n}\r\n',
      fixed:
        '{\r\n\t"type": "object",\r\n\t"properties": {"2": {"const": 1.0}, "1": {"const": 9007199254740993}},\r\n\t"additionalProperties": false\r\n}\r\n',
    },
    { schema: { ...open, minProperties: 2 }, safe: false },
    { schema: { ...open, dependentRequired: { a: ['b'] } }, safe: false },
  ],
});
