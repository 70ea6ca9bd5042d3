import { createParser } from 'eventsource-parser';
import { readJson } from '../json/parse.ts';
import { asArray, asObject, asString, isObject, type Json, type JsonObject } from '../json/value.ts';

export type Assembled = {
  /** As the API would have sent it whole; undefined before `message_start`. */
  message: JsonObject | undefined;
  /** Each tool call's input as it was written, by its block. */
  inputs: Map<JsonObject, string>;
  /** The body of an `error` event. */
  error: JsonObject | undefined;
  complete: boolean;
};

export type StreamEvent = { name: string; data: string };

export const isEventStream = (body: string): boolean => /^\s*(?:(?:event|data|id|retry)?:)/.test(body.slice(0, 200));

function parseEvent(data: string): JsonObject {
  try {
    // Deltas are nearly all of a stream and, but for citations, give only strings, so they need no exact numbers.
    const isPlain = data.startsWith('{"type":"content_block_delta"') && !data.includes('"citations_delta"');
    return asObject(isPlain ? JSON.parse(data) : readJson(data));
  } catch {
    return {};
  }
}

/** Builds one message from an event stream, in whatever pieces it arrives. Unknown events are ignored. */
export class Assembler {
  readonly state: Assembled = { message: undefined, inputs: new Map(), error: undefined, complete: false };
  private readonly blocks = new Map<Json | undefined, JsonObject>();
  private readonly parser = createParser({
    onEvent: ({ event, data }) => this.take({ name: event ?? 'message', data }),
  });

  constructor(private readonly onEvent?: (event: StreamEvent) => void) {}

  push(text: string): void {
    this.parser.feed(text);
  }

  finish(): Assembled {
    this.push('\n\n');
    for (const [block, json] of this.state.inputs) if (json) block.input = readJson(json) ?? block.input;
    return this.state;
  }

  private take(raw: StreamEvent): void {
    this.onEvent?.(raw);
    const event = parseEvent(raw.data);
    const { state } = this;
    const { message } = state;
    if (raw.name === 'error' || event.type === 'error')
      state.error = isObject(event.error) ? event : { error: { message: raw.data } };
    else if (event.type === 'message_start')
      state.message = { ...asObject(event.message), content: [...asArray(asObject(event.message).content)] };
    else if (!message) return;
    else if (event.type === 'content_block_start') {
      const block = asObject(event.content_block);
      this.blocks.set(event.index, block);
      asArray(message.content).push(block);
    } else if (event.type === 'content_block_delta')
      this.extend(this.blocks.get(event.index) ?? {}, asObject(event.delta));
    else if (event.type === 'message_delta') {
      const counts = Object.entries(asObject(event.usage)).filter(([, count]) => count !== null);
      state.message = {
        ...message,
        ...asObject(event.delta),
        usage: { ...asObject(message.usage), ...Object.fromEntries(counts) },
      };
    } else if (event.type === 'message_stop') state.complete = true;
  }

  private extend(block: JsonObject, delta: JsonObject): void {
    const joined = (before: Json | undefined, piece: Json | undefined): string =>
      (asString(before) ?? '') + (asString(piece) ?? '');
    const { inputs } = this.state;
    if (delta.type === 'text_delta') block.text = joined(block.text, delta.text);
    else if (delta.type === 'thinking_delta') block.thinking = joined(block.thinking, delta.thinking);
    else if (delta.type === 'signature_delta') block.signature = asString(delta.signature);
    else if (delta.type === 'input_json_delta') inputs.set(block, joined(inputs.get(block), delta.partial_json));
    else if (delta.type === 'citations_delta') {
      block.citations = asArray(block.citations);
      block.citations.push(delta.citation ?? null);
    }
  }
}

export function assemble(stream: string): Assembled {
  const assembler = new Assembler();
  assembler.push(stream.replace(/^\ufeff/, ''));
  return assembler.finish();
}
