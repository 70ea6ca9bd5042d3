import { numberOf } from '../../json/value.ts';
import { DEFAULT_MAX_TOKENS } from '../../request/models.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { Fix, RequestRule } from '../rule.ts';

const TIGHT_FOR_THINKING = 1024;
const at = ['max_tokens'];
const setTo = (value: number): Fix => ({
  title: `Set it to ${value.toLocaleString('en')}`,
  safe: false,
  patch: [{ path: at, value }],
});

export const maxTokens: RequestRule = {
  name: 'max-tokens',
  severity: 'error',
  summary:
    '`max_tokens` is required, and cannot pass the model’s output limit. A small one gets a hint where thinking draws on it too.',
  evidence: DOCUMENTED.messages,
  example: { model: 'claude-sonnet-5-5', body: { max_tokens: 1_000_000 } },
  check({ body, model, thinking }, report) {
    const count = numberOf(body.max_tokens) ?? Number.NaN;
    if (!Number.isInteger(count) || count < 0) {
      const api = body.max_tokens === undefined ? 'max_tokens: Field required' : undefined;
      report({
        at,
        message: '`max_tokens` must be given, as a whole number above 0.',
        api,
        fix: setTo(DEFAULT_MAX_TOKENS),
      });
    } else if (count === 0) {
      report({
        at,
        severity: 'warning',
        message: 'With `max_tokens` at 0 the model can write nothing.',
        fix: setTo(DEFAULT_MAX_TOKENS),
      });
    } else if (model && count > model.maxOutput) {
      report({
        at,
        message: `${model.name} writes at most ${model.maxOutput.toLocaleString('en')} tokens. Lower \`max_tokens\`.`,
        fix: setTo(model.maxOutput),
      });
    } else if (count <= TIGHT_FOR_THINKING && (thinking.type ? thinking.type === 'adaptive' : model?.thinksByDefault)) {
      report({
        at,
        severity: 'hint',
        evidence: DOCUMENTED.troubleshooting,
        message: 'Thinking counts toward `max_tokens`, so this may leave no room for the answer.',
        fix: setTo(DEFAULT_MAX_TOKENS),
      });
    }
  },
};
