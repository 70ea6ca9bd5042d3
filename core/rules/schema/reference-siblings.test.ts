import { string, testRule } from '../testing.ts';
import { referenceSiblings } from './reference-siblings.ts';

const $defs = { A: string };

testRule(referenceSiblings, {
  valid: [{ schema: { $ref: '#/$defs/A', description: 'One', $defs } }],
  invalid: [
    { schema: { $ref: '#/$defs/A', format: 'date', $defs }, safe: true, fixed: { ...string, format: 'date', $defs } },
    {
      schema: { $schema: 'http://json-schema.org/draft-07/schema#', $ref: '#/$defs/A', format: 'date', $defs },
      safe: false,
    },
  ],
});
