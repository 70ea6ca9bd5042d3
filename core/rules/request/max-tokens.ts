import { DEFAULT_MAX_TOKENS } from '../../api/models.ts';
import { asObject, numberOf } from '../../json/value.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { RequestContext } from '../request-context.ts';
import type { Fix, RequestRule } from '../rule.ts';
import { cacheMarkersOf } from './cache-control.ts';

const TIGHT_FOR_THINKING = 1024;
const at = ['max_tokens'];
const setTo = (value: number): Fix => ({
  title: `Set it to ${value.toLocaleString('en')}`,
  safe: false,
  patch: [{ path: at, value }],
});

/** What in a request asks for output, which a call that only warms the cache cannot give. */
function needsOutput({ body, format, thinking }: RequestContext): string | undefined {
  const choice = asObject(body.tool_choice).type;
  if (format !== undefined) return 'an output schema';
  if (body.stream === true) return 'streaming';
  if (thinking.type === 'enabled') return 'a thinking budget';
  return choice === 'any' || choice === 'tool' ? 'a forced tool' : undefined;
}

export const maxTokens: RequestRule = {
  name: 'max-tokens',
  severity: 'error',
  summary:
    '`max_tokens` is required, and cannot pass the model’s output limit. 0 only warms the cache, and is rejected with an output format, streaming, a thinking budget or a forced tool. A small one gets a hint where thinking draws on it too.',
  evidence: DOCUMENTED.messages,
  example: { model: 'claude-sonnet-5-5', body: { max_tokens: 1_000_000 } },
  check(request, report) {
    const { body, model, thinking } = request;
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
      const conflict = needsOutput(request);
      const fix = setTo(DEFAULT_MAX_TOKENS);
      if (conflict) {
        const message = `\`max_tokens\` at 0 only warms the cache, and cannot be combined with ${conflict}.`;
        report({ at, evidence: DOCUMENTED.caching, message, fix });
      } else if (cacheMarkersOf(request).length === 0 && !body.cache_control) {
        report({ at, severity: 'warning', message: 'With `max_tokens` at 0 the model can write nothing.', fix });
      }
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
