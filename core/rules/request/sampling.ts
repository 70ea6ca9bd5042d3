import { API_VERSIONS } from '../../api/endpoint.ts';
import { versionOf } from '../../api/models.ts';
import { numberOf } from '../../json/value.ts';
import { DOCUMENTED, INFERRED, observed } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

const SAMPLING_FIELDS = ['temperature', 'top_p', 'top_k'] as const;
const LEAST_TOP_P_WITH_THINKING = 0.95;

export const sampling: RequestRule = {
  name: 'sampling',
  severity: 'error',
  summary:
    '`temperature`, `top_p` and `top_k` work only on 4.6 and older, and never under API version `2026-10-21`. From 4.5 on, `temperature` and `top_p` cannot be combined. With thinking on, only a `top_p` from 0.95 to 1 works. Outside that version, a temperature of 1 changes nothing and gets a warning.',
  evidence: DOCUMENTED.errors,
  example: { model: 'claude-sonnet-5-5', body: { temperature: 0.2 } },
  check({ body, model, modelId, isThinkingSet }, report) {
    const given = SAMPLING_FIELDS.filter((name) => (body[name] ?? undefined) !== undefined);
    for (const field of given) {
      const at = [field];
      const value = numberOf(body[field]) ?? Number.NaN;
      const isDefault = field === 'temperature' && value === 1;
      const fix = { title: `Remove \`${field}\``, safe: isDefault, patch: [{ path: at }] };
      const doubt = isDefault ? ({ severity: 'warning', evidence: INFERRED } as const) : {};
      if (body.anthropic_version === API_VERSIONS[1]) {
        report({
          at,
          message: `API version \`${API_VERSIONS[1]}\` rejects \`${field}\` at any value.`,
          api: `${field}: Extra inputs are not permitted`,
          fix,
        });
      } else if (model && !model.sampling) {
        report({ at, ...doubt, message: `${model.name} does not take \`${field}\`. Remove it.`, fix });
      } else if (field === 'top_p' && given.includes('temperature') && (versionOf(modelId) ?? 0) >= 405) {
        report({
          at,
          severity: model ? 'error' : 'warning',
          evidence: observed(),
          message: '`temperature` and `top_p` cannot be combined. Remove one.',
          api: '`temperature` and `top_p` cannot both be specified for this model. Please use only one.',
          fix,
        });
      } else if (model && isThinkingSet && field !== 'top_p') {
        report({ at, ...doubt, message: `\`${field}\` works only with thinking off.`, fix });
      } else if (model && isThinkingSet && value < LEAST_TOP_P_WITH_THINKING) {
        const message = `With thinking on, \`top_p\` must be from ${LEAST_TOP_P_WITH_THINKING} to 1.`;
        report({ at, evidence: DOCUMENTED.thinking, message, fix });
      } else if (!(value >= 0 && (field === 'top_k' ? Number.isInteger(value) : value <= 1))) {
        report({
          at,
          evidence: DOCUMENTED.messages,
          message: `\`${field}\` must be ${field === 'top_k' ? 'a whole number, 0 or more' : 'between 0 and 1'}.`,
          fix,
        });
      }
    }
  },
};
