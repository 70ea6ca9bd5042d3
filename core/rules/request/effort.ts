import { EFFORTS } from '../../api/models.ts';
import { asText } from '../../json/stringify.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

const at = ['output_config', 'effort'];

export const effort: RequestRule = {
  name: 'effort',
  severity: 'error',
  summary:
    'Older models take fewer levels of effort, or none. On Opus 5, Haiku 5.5 and Sonnet 5.5, turning thinking off caps it at `high`.',
  evidence: DOCUMENTED.errors,
  example: { model: 'claude-sonnet-4-6', body: { output_config: { effort: 'xhigh' } } },
  check({ effort: level, model, thinking }, report) {
    if (level === undefined) return;
    const levels = model?.efforts ?? EFFORTS;
    const fix =
      levels.length > 0
        ? { title: 'Use `high`', safe: false, patch: [{ path: at, value: 'high' }] }
        : { title: 'Remove the effort', safe: false, patch: [{ path: at }] };
    if (!levels.some((allowed) => allowed === level)) {
      const allowed = levels.length > 0 ? `Use ${levels.map((name) => `\`${name}\``).join(', ')}.` : 'It takes none.';
      report({
        at,
        severity: model ? 'error' : 'warning',
        message: `${model?.name ?? 'The API'} does not take the effort \`${asText(level)}\`. ${allowed}`,
        fix,
      });
    } else if (
      model?.cappedThinking &&
      thinking.type === model.cappedThinking &&
      (level === 'xhigh' || level === 'max')
    ) {
      const api = `output_config.effort '${level}' is not supported when thinking is disabled on this model. Use effort 'high' or below, or enable thinking.`;
      report({
        at,
        message: `With thinking set to \`${thinking.type}\`, ${model.name} takes an effort of \`high\` at most.`,
        api,
        fix,
      });
    }
  },
};
