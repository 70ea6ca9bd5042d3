import { field, object, string, testRule } from '../testing.ts';
import { toolRoot } from './tool-root.ts';

testRule(toolRoot, {
  valid: [{ schema: string }, { schema: field(string), use: 'tool' }],
  invalid: [
    {
      schema: {},
      use: 'tool',
      strict: false,
      api: 'tools.0.custom.input_schema.type: Field required',
      fixed: object({}),
    },
    { schema: true, use: 'tool', api: 'expected shape' },
    {
      schema: { type: 'array', items: string },
      use: 'tool',
      fixed: object({ value: { type: 'array', items: string } }),
    },
    {
      schema: { $ref: '#/$defs/A', $defs: { A: field(string) } },
      use: 'tool',
      safe: true,
      fixed: field(string, { $defs: { A: field(string) } }),
    },
    { schema: field(string, { anyOf: [{ required: ['a'] }] }), use: 'tool', strict: false, api: 'at the top level' },
  ],
});
