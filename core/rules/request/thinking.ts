import { asText } from '../../json/stringify.ts';
import { keysOf, numberOf } from '../../json/value.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

const LEAST_THINKING_BUDGET = 1024;
const USE_ADAPTIVE = ' Use "thinking.type.adaptive" and "output_config.effort" to control thinking behavior.';
const at = ['thinking'];

export const thinking: RequestRule = {
  name: 'thinking',
  severity: 'error',
  summary:
    'Each model takes only some kinds of thinking, and several cannot turn it off. `between_tools` takes no other field. A budget is at least 1,024 and below `max_tokens`.',
  evidence: DOCUMENTED.errors,
  example: { model: 'claude-sonnet-5-5', body: { thinking: { type: 'disabled' } } },
  check({ body, model, thinking: settings }, report) {
    const { type, budget_tokens } = settings;
    if (type === undefined) return;
    if (model && !model.thinking.some((allowed) => allowed === type)) {
      report({
        at,
        message: `${model.name} does not take thinking of type \`${asText(type)}\`. It takes ${model.thinking.map((name) => `\`${name}\``).join(' or ')}.`,
        api:
          type === 'adaptive'
            ? 'adaptive thinking is not supported on this model'
            : `"thinking.type.${asText(type)}" is not supported for this model.${type === 'between_tools' ? '' : USE_ADAPTIVE}`,
        fix: { title: 'Use the model’s default', safe: false, patch: [{ path: at }] },
      });
      return;
    }
    const others = type === 'between_tools' ? keysOf(settings).filter((key) => key !== 'type') : [];
    for (const key of others.filter((name) => settings[name] !== undefined)) {
      report({
        at: [...at, key],
        evidence: DOCUMENTED.messages,
        message: `Thinking of type \`between_tools\` takes no \`${key}\`.`,
        fix: { title: `Remove \`${key}\``, safe: false, patch: [{ path: [...at, key] }] },
      });
    }
    const budget = numberOf(budget_tokens) ?? 0;
    const most = (numberOf(body.max_tokens) ?? Number.POSITIVE_INFINITY) - 1;
    if (type !== 'enabled' || (Number.isInteger(budget) && budget >= LEAST_THINKING_BUDGET && budget <= most)) return;
    const path = [...at, 'budget_tokens'];
    const fitting = Math.max(Math.min(Math.round(budget), Math.floor(most / 2)), LEAST_THINKING_BUDGET);
    const room = fitting > most ? [{ path: ['max_tokens'], value: fitting * 2 }] : [];
    report({
      at: path,
      message: 'The thinking budget must be at least 1,024 and below `max_tokens`.',
      fix: {
        title: `Set the budget to ${fitting.toLocaleString('en')}`,
        safe: false,
        patch: [{ path, value: fitting }, ...room],
      },
    });
  },
};
