import { string, testRule } from '../testing.ts';
import { enumValues } from './enum-values.ts';

testRule(enumValues, {
  valid: [{ schema: { type: 'number', enum: [1, 2.5] } }, { schema: { enum: ['a', 1, true, null] } }],
  invalid: [
    { schema: { type: 'array', enum: [[1], [2]] } },
    { schema: { const: { a: 1 } } },
    { schema: { ...string, enum: ['a', 1] }, safe: true, fixed: { ...string, enum: ['a'] } },
    { schema: { ...string, enum: ['a', null] }, fixed: { enum: ['a', null] } },
  ],
});
