import { field, object, string, testRule } from '../testing.ts';
import { requiredUnknown } from './required-unknown.ts';

testRule(requiredUnknown, {
  valid: [{ schema: object({ constructor: string }) }],
  invalid: [
    {
      schema: { properties: { 'caf\u00e9': {} }, required: ['cafe\u0301'] },
      fixed: { properties: { 'caf\u00e9': {} }, required: ['caf\u00e9'] },
    },
    { schema: field(string, { required: ['A'] }), fixed: field(string) },
    { schema: field(string, { required: ['a', 'toString'] }), pointer: '/required/1', fixed: field(string) },
    { schema: object({ email: string }, { required: ['emial'] }), fixed: object({ email: string }) },
    { schema: object({ line1: string }, { required: ['line2'] }), fixed: object({ line1: string }, { required: [] }) },
  ],
});
