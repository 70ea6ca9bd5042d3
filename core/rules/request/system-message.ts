import { versionOf } from '../../api/models.ts';
import { asString, type JsonObject } from '../../json/value.ts';
import { DOCUMENTED, INFERRED, observed } from '../evidence.ts';
import { blocksOf } from '../request-context.ts';
import type { RequestRule } from '../rule.ts';

const FIRST_VERSION = 408;
const INSTEAD = 'Put it in the request’s `system` field.';

/** In beta, a system message may set the effort and say nothing. */
export const setsOnlyEffort = (message: JsonObject): boolean =>
  message.role === 'system' &&
  message.output_config !== undefined &&
  !asString(message.content) &&
  blocksOf(message).length === 0;

const endsWithServerTool = (message: JsonObject | undefined): boolean =>
  /^server_tool_use$|_tool_result$/.test(asString(blocksOf(message).at(-1)?.type) ?? '');

export const systemMessage: RequestRule = {
  name: 'system-message',
  severity: 'error',
  summary:
    'A message with the role `system` works from Opus 4.8 on; Sonnet 5 gets a warning. It must follow a user turn, and be last or be followed by an assistant turn.',
  evidence: DOCUMENTED.systemMessages,
  example: {
    model: 'claude-sonnet-4-6',
    body: {
      messages: [
        { role: 'user', content: 'Name a colour.' },
        { role: 'system', content: 'Be brief.' },
      ],
    },
  },
  check({ messages, model, modelId }, report) {
    let before: JsonObject | undefined;
    messages.forEach((message, index) => {
      if (message.role !== 'system') {
        before = message;
        return;
      }
      const at = ['messages', index, 'role'];
      const isText = !setsOnlyEffort(message);
      if (isText && !before) {
        report({ at, message: `A conversation cannot start with a system message. ${INSTEAD}` });
      } else if ((versionOf(modelId) ?? FIRST_VERSION) < FIRST_VERSION) {
        report({
          at,
          evidence: observed(),
          message: `${model?.name ?? `\`${modelId}\``} takes no system message among the messages. ${INSTEAD}`,
          api: "role 'system' is not supported on this model",
        });
      } else if (isText && before?.role !== 'user' && !endsWithServerTool(before)) {
        report({ at, message: 'A system message must follow a user message.' });
      } else if (isText && messages[index + 1]?.role === 'user') {
        report({ at, message: 'A system message must be last, or be followed by an assistant message.' });
      } else if (model?.id === 'claude-sonnet-5') {
        const doubt = `${model.name} may refuse a system message among the messages: the sources disagree.`;
        report({ at, severity: 'warning', evidence: INFERRED, message: doubt });
      }
    });
  },
};
