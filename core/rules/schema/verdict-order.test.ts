import { object, string, testRule } from '../testing.ts';
import { verdictOrder } from './verdict-order.ts';

testRule(verdictOrder, {
  valid: [
    { schema: object({ reason: string, decision: string }) },
    { schema: object({ name: string, reason: string }) },
    { schema: object({ decision: string, reason: { enum: ['late', 'lost'] } }) },
    { schema: object({ analysis: string, verdict: string, reason: string }) },
    { schema: object({ decision: string, reason_code: string }) },
  ],
  invalid: [
    { schema: object({ id: string, isSpam: { type: 'boolean' }, rationale: string }), pointer: '/properties/isSpam' },
    {
      text: '{"properties": {"risk_score": {"const": 1}, "label": {"const": 2}, "score_reason": {"const": 3}}}',
      safe: true,
      fixed: '{"properties": {"score_reason": {"const": 3}, "risk_score": {"const": 1}, "label": {"const": 2}}}',
    },
  ],
});
