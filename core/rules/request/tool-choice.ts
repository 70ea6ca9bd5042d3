import { asText } from '../../json/stringify.ts';
import { asObject } from '../../json/value.ts';
import { closedObject } from '../../schema/rewrites.ts';
import { DOCUMENTED, observed } from '../evidence.ts';
import type { FindingDetails, RequestRule } from '../rule.ts';

export const toolChoice: RequestRule = {
  name: 'tool-choice',
  severity: 'error',
  summary:
    'A forced `tool_choice` (`any` or `tool`) is rejected by Opus and Sonnet 5.5 and 5.6 and by Fable 5.1 and 5.2, with budget thinking, and when the tool is not in the request.',
  evidence: DOCUMENTED.errors,
  example: {
    use: 'tool',
    schema: closedObject([]),
    model: 'claude-sonnet-5-5',
    body: { tool_choice: { type: 'any' } },
  },
  check({ body, model, thinking, tools }, report) {
    const { type, name } = asObject(body.tool_choice);
    if (type !== 'any' && type !== 'tool') return;
    const at = ['tool_choice'];
    const refuse = (details: FindingDetails): void =>
      report({ at, fix: { title: 'Let the model choose', safe: false, patch: [{ path: at }] }, ...details });
    if (model && !model.forcedTools) {
      refuse({
        message: `${model.name} cannot be forced to call a tool. Let it choose, and ask for the tool in the prompt.`,
        api: 'tool_choice: type "tool" and "any" are not supported for this model.',
      });
    } else if (thinking.type === 'enabled') {
      refuse({
        message: 'A tool cannot be forced while thinking has a budget.',
        api: 'Thinking may not be enabled when tool_choice forces tool use.',
        evidence: observed(),
      });
    } else if (!tools.some((tool) => type === 'any' || tool.name === name || tool.type === 'function')) {
      refuse({
        message:
          type === 'any'
            ? 'A tool call is forced, but the request has no tools.'
            : `The forced tool \`${asText(name)}\` is not among the tools.`,
        evidence: DOCUMENTED.tools,
      });
    }
  },
};
