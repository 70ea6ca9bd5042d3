import { versionOf } from '../../../core/api/models.ts';
import { readJson } from '../../../core/json/parse.ts';
import { asObject, type JsonObject } from '../../../core/json/value.ts';
import { inputUsage } from './message-cache.ts';
import { idFor, type ParsedRequest } from './request.ts';
import { outputTokens } from './tokens.ts';
import type { Block, Turn } from './turn.ts';

export type Message = JsonObject & { content: JsonObject[]; usage: JsonObject };

/** From version 4.7 on, the text of thinking is left out unless the request asks for it. */
function showsThinking({ fields, model }: ParsedRequest): boolean {
  const { display } = asObject(fields.thinking);
  return display ? display !== 'omitted' : (versionOf(model) ?? 0) < 407;
}

function contentBlock(request: ParsedRequest, block: Block): JsonObject {
  const { type, text } = block;
  // A truncated input is invalid JSON, for which the API sends an empty object.
  if ('id' in block) return { type, id: block.id, name: block.name, input: readJson(text) ?? {} };
  if (type === 'text') return { type, text };
  return { type, thinking: showsThinking(request) ? text : '', signature: request.digest.toString('base64') };
}

/** The body of a reply that is not streamed. */
export function toMessage(request: ParsedRequest, { blocks, stopReason, stopSequence, stopDetails }: Turn): Message {
  return {
    id: idFor(request, 'msg'),
    type: 'message',
    role: 'assistant',
    model: request.model.replace('@', '-'),
    content: blocks.map((block) => contentBlock(request, block)),
    stop_reason: stopReason,
    stop_sequence: stopSequence ?? null,
    stop_details: stopDetails ?? null,
    usage: {
      ...inputUsage(request),
      output_tokens: outputTokens(blocks),
      output_tokens_details: { thinking_tokens: outputTokens(blocks.filter(({ type }) => type === 'thinking')) },
    },
  };
}
