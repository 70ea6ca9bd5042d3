import { asText } from '../../json/stringify.ts';
import type { JsonObject } from '../../json/value.ts';
import { DOCUMENTED, observed } from '../evidence.ts';
import { blocksOf } from '../request-context.ts';
import type { RequestRule } from '../rule.ts';

const call = { type: 'tool_use', id: 'toolu_1', name: 'get_time', input: {} };

const isEmpty = (result: JsonObject): boolean =>
  typeof result.content === 'string' ? result.content === '' : blocksOf(result).every(({ text }) => text === '');

/** Messages in a row from one role count as one turn. */
function turnsOf(messages: JsonObject[]): { index: number; blocks: JsonObject[] }[] {
  const turns: ReturnType<typeof turnsOf> = [];
  messages.forEach((message, index) => {
    const blocks = typeof message.content === 'string' ? [{ type: 'text' }] : blocksOf(message);
    if (message.role === messages[index - 1]?.role) for (const block of blocks) turns.at(-1)?.blocks.push(block);
    else turns.push({ index, blocks });
  });
  return turns;
}

export const toolResult: RequestRule = {
  name: 'tool-result',
  severity: 'error',
  summary:
    'Every tool call needs its result at the start of the next user turn, and every result needs its call. A result with `is_error` cannot be empty.',
  evidence: DOCUMENTED.toolCalls,
  example: {
    body: {
      messages: [
        { role: 'user', content: 'What time is it?' },
        { role: 'assistant', content: [call] },
        { role: 'user', content: 'Well?' },
      ],
    },
  },
  check({ messages, blocks: all }, report) {
    for (const { block, path } of all) {
      if (block.type !== 'tool_result' || block.is_error !== true || !isEmpty(block)) continue;
      report({
        at: path,
        evidence: observed(undefined, 'https://github.com/jlevy/markform/issues/153'),
        message: 'A tool result that is an error cannot be empty. Say what went wrong.',
        api: `${path.join('.')}.tool_result: content cannot be empty if is_error is true`,
        fix: {
          title: 'Say that the tool failed',
          safe: false,
          patch: [{ path: [...path, 'content'], value: 'The tool failed.' }],
        },
      });
    }
    const turns = turnsOf(messages);
    turns.forEach(({ index, blocks }, turn) => {
      const calls = new Set(turns[turn - 1]?.blocks.filter(({ type }) => type === 'tool_use').map(({ id }) => id));
      const firstOther = blocks.findIndex(({ type }) => type !== 'tool_result');
      const leading = new Set(
        blocks.slice(0, firstOther < 0 ? undefined : firstOther).map((block) => block.tool_use_id),
      );
      const unanswered = [...calls].filter((id) => !leading.has(id));
      const at = ['messages', index];
      if (unanswered.length > 0) {
        const api = `messages.${index - 1}: tool_use ids were found without tool_result blocks immediately after: ${unanswered.map(asText).join(', ')}`;
        report({ at, message: `Message ${index + 1} must start with a result for each tool call before it.`, api });
      } else if (blocks.some((block) => block.type === 'tool_result' && !calls.has(block.tool_use_id))) {
        report({
          at,
          message: `Message ${index + 1} holds the result of a tool call that the message before it did not make.`,
        });
      } else if (blocks.some((block) => block.is_error !== undefined && block.status !== undefined)) {
        report({ at, message: 'A tool result takes `is_error` or `status`, not both. Remove one.' });
      }
    });
  },
};
