import { asObject } from '../../json/value.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { RequestRule } from '../rule.ts';

const cited = {
  type: 'document',
  source: { type: 'text', media_type: 'text/plain', data: 'The sky is blue.' },
  citations: { enabled: true },
};

export const citations: RequestRule = {
  name: 'citations',
  severity: 'error',
  summary: 'Citations cannot be enabled together with an output format. They work with strict tools.',
  evidence: DOCUMENTED.overview,
  example: {
    schema: { type: 'string' },
    body: { messages: [{ role: 'user', content: [cited, { type: 'text', text: 'What colour is the sky?' }] }] },
  },
  check({ blocks, format }, report) {
    if (!format) return;
    for (const { path } of blocks.filter(({ block }) => asObject(block.citations).enabled === true)) {
      const at = [...path, 'citations'];
      report({
        at,
        message: 'Citations cannot be used with an output schema. Turn them off, or use a strict tool.',
        api: 'Citations cannot be enabled when output format is set. Please disable citations on uploaded document blocks.',
        fix: { title: 'Turn citations off', safe: false, patch: [{ path: at }] },
      });
    }
  },
};
