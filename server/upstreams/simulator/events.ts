import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from '../../../core/json/stringify.ts';
import { asString, type JsonObject } from '../../../core/json/value.ts';
import { toMessage } from './message.ts';
import type { ParsedRequest } from './request.ts';
import type { Block, Turn } from './turn.ts';

export type StreamEvent = JsonObject & { type: string };

const PIECE_CHARACTERS = 10;
const MAX_PIECES = 2000;
/** The pauses add up to 0.6 s at most: long enough to see the value grow. */
const MAX_PAUSES = 30;
const PAUSE_MS = 20;
const MAX_PACED_EVENTS = 1000;

const TOOL_FORM = { empty: { input: {} }, delta: 'input_json_delta', field: 'partial_json' };
const FORMS = {
  text: { empty: { text: '' }, delta: 'text_delta', field: 'text' },
  thinking: { empty: { thinking: '', signature: '' }, delta: 'thinking_delta', field: 'thinking' },
  tool_use: TOOL_FORM,
  server_tool_use: TOOL_FORM,
};

function pieces(text: string): string[] {
  const size = Math.max(PIECE_CHARACTERS, Math.ceil(text.length / MAX_PIECES));
  return text.match(new RegExp(`.{1,${size}}`, 'gsu')) ?? [];
}

function blockEvents(block: Block, content: JsonObject, index: number): StreamEvent[] {
  const { empty, delta, field } = FORMS[block.type];
  const written = pieces(asString(content.thinking) ?? block.text);
  // The API opens a tool's input with an empty piece.
  if ('id' in block) written.unshift('');
  const deltas: JsonObject[] = written.map((piece) => ({ type: delta, [field]: piece }));
  if (content.signature) deltas.push({ type: 'signature_delta', signature: content.signature });
  return [
    { type: 'content_block_start', index, content_block: { ...content, ...empty } },
    { type: 'ping' },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
}

/** The streamed form of `toMessage`. */
export function toEvents(request: ParsedRequest, turn: Turn): StreamEvent[] {
  const { content, stop_reason, stop_sequence, stop_details, usage, ...head } = toMessage(request, turn);
  const undecided = { stop_reason: null, stop_sequence: null, stop_details: null };
  const { output_tokens, output_tokens_details, ...inputUsage } = usage;
  return [
    {
      type: 'message_start',
      message: { ...head, content: [], ...undecided, usage: { ...inputUsage, output_tokens: 1 } },
    },
    ...turn.blocks.flatMap((block, index) => blockEvents(block, content[index] as JsonObject, index)),
    {
      type: 'message_delta',
      delta: { stop_reason, stop_sequence, stop_details },
      usage: { output_tokens, output_tokens_details },
    },
    { type: 'message_stop' },
  ];
}

export async function* paced(events: StreamEvent[]): AsyncGenerator<string> {
  const eventsPerPause = Math.ceil(events.length / MAX_PAUSES);
  for (const [index, event] of events.entries()) {
    yield `event: ${event.type}\ndata: ${stringify(event)}\n\n`;
    if (events.length <= MAX_PACED_EVENTS && index % eventsPerPause === 0) await sleep(PAUSE_MS);
  }
}
