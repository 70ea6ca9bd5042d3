import { testRule } from '../testing.ts';
import { enumCase } from './enum-case.ts';

testRule(enumCase, {
  valid: [{ schema: { enum: ['a', 'A'] }, model: 'claude-sonnet-5-6' }],
  invalid: [{ schema: { enum: ['ok', 'no', 'OK'] }, pointer: '/enum/2', fixed: { enum: ['ok', 'no'] } }],
});
