import { findModel } from '../api/models.ts';
import { readJson } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { asArray, asObject, asString, type JsonObject } from '../json/value.ts';
import { type Draft, type Message, newMessage } from './draft.ts';
import { fitSettings } from './fit.ts';
import { fillPlaceholders } from './placeholders.ts';

export const blocksIn = ({ blocks }: Pick<Message, 'blocks'>): JsonObject[] =>
  blocks ? asArray(readJson(blocks)).map(asObject) : [];

export const isThinking = ({ type }: JsonObject): boolean => type === 'thinking' || type === 'redacted_thinking';

/** A weak hash is enough, as it only has to notice an edit. */
function fnv1a(text: string, start = 0x811c9dc5): number {
  let hash = start;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/** For each message, and one past the last, a fingerprint of all that a thinking block there is bound to. */
function contextHashes(draft: Draft): string[] {
  const { system, tools, messages, extra, adapt, depth } = fillPlaceholders(draft);
  let hash = fnv1a(
    JSON.stringify([system, extra, adapt && depth, tools.map(({ id: _, unread: __, result: ___, ...tool }) => tool)]),
  );
  const { fit, enforced } = fitSettings(draft);
  // The output schema shares the score, so it can change how the tools are fitted.
  if (fit !== undefined && tools.some(({ strict }) => strict))
    hash = fnv1a(JSON.stringify([fit, enforced, draft.output.enabled && draft.output.schema]), hash);
  const all = [hash];
  for (const { role, text, files, blocks } of messages) {
    hash = fnv1a(JSON.stringify([role, text, files.map((file) => file.hash), blocks]), hash);
    all.push(hash);
  }
  return all.map((each) => (each >>> 0).toString(16));
}

/** The first message whose thinking an edit has made invalid. It and all later ones are sent without their thinking. */
export function firstStaleThinking(draft: Draft): number | undefined {
  if (!findModel(draft.model)?.bindsThinking || !draft.messages.some(({ context }) => context)) return undefined;
  const now = contextHashes(draft);
  const index = draft.messages.findIndex(
    (message, at) => message.context && message.context !== now[at] && blocksIn(message).some(isThinking),
  );
  return index < 0 ? undefined : index;
}

export function withoutThinking(messages: Message[], from = 0): Message[] {
  return messages.map((message, index) =>
    index < from || !message.blocks
      ? message
      : { ...message, blocks: stringify(blocksIn(message).filter((block) => !isThinking(block))) },
  );
}

/** The model's turn, untouched, as the next message of the draft that was sent. */
export function assistantTurn(
  sent: Draft,
  content: string,
  { simulated, sample }: Pick<Message, 'simulated' | 'sample'> = {},
): Message {
  const marks = { ...(simulated && { simulated }), ...(sample && { sample }) };
  return { ...newMessage('assistant'), blocks: content, context: contextHashes(sent).at(-1), ...marks };
}

export type ToolResult = { id: string; text: string; isError: boolean };

export function resultsTurn(results: ToolResult[]): Message {
  const blocks = results.map(({ id, text, isError }) => ({
    type: 'tool_result',
    tool_use_id: id,
    content: text || undefined,
    is_error: isError || undefined,
  }));
  return { ...newMessage('user'), blocks: stringify(blocks) };
}

/** The text of a text block or a tool result. Undefined for any other block, and for a result with blocks of its own. */
export const blockText = ({ type, text, content = '' }: JsonObject): string | undefined =>
  type === 'text' ? asString(text) : type === 'tool_result' ? asString(content) : undefined;

export function withBlockText(message: Message, index: number, text: string): Message {
  const edited = (block: JsonObject): JsonObject =>
    block.type === 'text' ? { ...block, text } : { ...block, content: text || undefined };
  const blocks = blocksIn(message).map((block, at) => (at === index ? edited(block) : block));
  return { ...message, blocks: stringify(blocks) };
}
