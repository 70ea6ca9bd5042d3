import { versionOf } from '../../api/models.ts';
import { DOCUMENTED, observed } from '../evidence.ts';
import { blocksOf } from '../request-context.ts';
import type { RequestRule } from '../rule.ts';

export const prefill: RequestRule = {
  name: 'prefill',
  severity: 'error',
  summary:
    'A conversation cannot end with the assistant on 4.6 and later, nor on any model together with an output format or thinking. Resuming a paused turn is not prefill.',
  evidence: DOCUMENTED.errors,
  example: {
    model: 'claude-sonnet-5-5',
    body: {
      messages: [
        { role: 'user', content: 'Name a colour.' },
        { role: 'assistant', content: '{' },
      ],
    },
  },
  check({ messages, format, model, modelId, isThinkingSet }, report) {
    const last = messages.at(-1);
    if (
      last?.role !== 'assistant' ||
      blocksOf(last).some(({ type }) => type === 'server_tool_use' || type === 'compaction')
    )
      return;
    const at = ['messages', messages.length - 1];
    const fix = { title: 'Remove the last message', safe: false, patch: [{ path: at }] };
    if (model && (versionOf(modelId) ?? 0) >= 406) {
      const api =
        'This model does not support assistant message prefill. The conversation must end with a user message.';
      report({
        at,
        message: `${model.name} does not continue an assistant message. End with one from the user.`,
        api,
        fix,
      });
    } else if (format) {
      const api =
        'Your API request included an `assistant` message in the final position, which would pre-fill the `assistant` response. When using output format, pre-filling the `assistant` response is not supported.';
      report({
        at,
        evidence: observed(),
        message: 'A request with an output schema cannot end with an assistant message.',
        api,
        fix,
      });
    } else if (isThinkingSet) {
      report({
        at,
        severity: model ? 'error' : 'warning',
        evidence: DOCUMENTED.thinking,
        message: 'With thinking on, a request cannot end with an assistant message.',
        fix,
      });
    }
  },
};
