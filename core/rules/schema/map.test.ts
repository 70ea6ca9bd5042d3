import { field, object, string, testRule } from '../testing.ts';
import { map } from './map.ts';

const entries = (key) => ({ type: 'array', items: object({ key, value: string }) });

testRule(map, {
  valid: [{ schema: field(string) }],
  invalid: [
    { schema: { type: 'object', additionalProperties: string }, safe: false, fixed: entries(string) },
    {
      schema: { type: 'object', patternProperties: { '^x': string }, additionalProperties: false },
      api: "'patternProperties'",
      fixed: entries({ ...string, pattern: '^x' }),
    },
    {
      schema: field(string, { additionalProperties: string }),
      fixed: object({ a: string, entries: entries(string) }, { required: ['a'] }),
    },
  ],
});
