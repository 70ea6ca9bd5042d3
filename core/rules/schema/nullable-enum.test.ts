import { string, testRule } from '../testing.ts';
import { nullableEnum } from './nullable-enum.ts';

testRule(nullableEnum, {
  valid: [{ schema: { anyOf: [{ ...string, enum: ['a'] }, { type: 'null' }] } }],
  invalid: [
    {
      schema: { type: ['string', 'null'], enum: ['a', null] },
      safe: true,
      api: "'a' does not match declared type '['string', 'null']'",
      fixed: { enum: ['a', null] },
    },
    { schema: { type: ['string', 'null'], enum: ['a'] }, safe: false, fixed: { enum: ['a', null] } },
  ],
});
