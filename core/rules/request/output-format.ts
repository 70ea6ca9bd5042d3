import { isObsoleteBeta } from '../../api/betas.ts';
import { observed } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

export const outputFormat: RequestRule = {
  name: 'output-format',
  severity: 'error',
  summary:
    '`output_format` is deprecated. It needs a beta header that Vertex has rejected; `output_config.format` needs none.',
  evidence: observed(undefined, 'https://github.com/vercel/ai/issues/10981'),
  example: { body: { output_format: { type: 'json_schema', schema: { type: 'string' } } } },
  check({ body, format, betas, isFirstParty }, report) {
    const at = ['output_format'];
    if (!body.output_format) return;
    report({
      at,
      mark: 'key',
      severity: isFirstParty && betas?.some(isObsoleteBeta) ? 'warning' : 'error',
      message: '`output_format` is deprecated. Use `output_config.format`.',
      api: "output_format: This field is deprecated. Use 'output_config.format' instead.",
      fix: format
        ? { title: 'Remove `output_format`', safe: false, patch: [{ path: at }] }
        : {
            title: 'Move it to `output_config.format`',
            safe: true,
            patch: [{ path: at }, { path: ['output_config', 'format'], value: body.output_format }],
          },
    });
  },
};
