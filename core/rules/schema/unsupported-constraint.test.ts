import { field, object, string, testRule } from '../testing.ts';
import { unsupportedConstraint } from './unsupported-constraint.ts';

testRule(unsupportedConstraint, {
  valid: [
    { schema: object({ minimum: string, not: string }) },
    { schema: { type: 'array', items: string, minItems: 1, default: [{ maxItems: 2 }] } },
    { schema: field({ type: 'integer', minimum: 1 }), use: 'tool', strict: false },
  ],
  invalid: [
    {
      text: '{"type": "integer", "minimum": 1, "description": "Age"}',
      marked: '"minimum": 1',
      safe: false,
      fixed: '{"type": "integer", "description": "Age\\nMust also satisfy: {\\"minimum\\":1}"}',
    },
    {
      schema: { type: 'array', items: string, minItems: 2 },
      api: '(got: [2, 5])',
      fixed: { type: 'array', items: string, minItems: 1, description: 'Must also satisfy: {"minItems":2}' },
    },
    { schema: { type: 'array', items: string, uniqueItems: false }, safe: true },
    { schema: field(string, { if: { required: ['a'] }, then: { minProperties: 1 }, else: true }), pointer: '/if' },
    { schema: { ...string, not: { minimum: 1 } }, api: "Schema keyword 'not'" },
  ],
});
