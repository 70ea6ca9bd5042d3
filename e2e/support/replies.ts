import type { ServerResponse } from 'node:http';

export type Block = { type: 'text'; text: string } | { type: 'tool_use'; id: string; name: string; input: unknown };
export type StreamEvent = { type: string; [field: string]: unknown };

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

export const eventText = (event: StreamEvent): string => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;

export function message(content: Block[], stopReason: string | null): object {
  return {
    id: 'msg_vrtx_01StandIn',
    type: 'message',
    role: 'assistant',
    model: 'claude-sonnet-5-5',
    content,
    stop_reason: stopReason,
    stop_sequence: null,
    usage: { input_tokens: 120, output_tokens: 30 },
  };
}

export function messageEvents(content: Block[], stopReason: string): StreamEvent[] {
  const blocks = content.flatMap((block, index) => {
    const [empty, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...empty } },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  return [
    { type: 'message_start', message: message([], null) },
    { type: 'ping' },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason: stopReason, stop_sequence: null }, usage: { output_tokens: 30 } },
    { type: 'message_stop' },
  ];
}

/** A handler that answers with these blocks, or this text, plain or streamed as the call asks. */
export function answerWith(
  content: string | Block[],
  stopReason?: string,
): (call: { stream: boolean }, response: ServerResponse) => void {
  const blocks: Block[] = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
  const reason = stopReason ?? (blocks.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn');
  return ({ stream }, response) => {
    if (!stream) return sendJson(response, 200, message(blocks, reason));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(messageEvents(blocks, reason).map(eventText).join(''));
  };
}
