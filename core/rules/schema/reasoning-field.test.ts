import { object, string, testRule } from '../testing.ts';
import { reasoningField } from './reasoning-field.ts';

testRule(reasoningField, {
  valid: [
    {
      schema: object({
        reason: string,
        explanation: string,
        steps: { ...string, description: 'The step-by-step recipe' },
      }),
    },
  ],
  invalid: [
    {
      schema: object({ reasoning: string }),
      fixed: object({ explanation: { ...string, description: 'A short explanation of the answer.' } }),
    },
    { schema: object({ notes: { ...string, description: 'Your step-by-step reasoning' } }) },
  ],
});
