import type { ServerResponse } from 'node:http';

export type Block =
  | { type: 'text'; text: string }
  | { type: 'thinking'; thinking: string; signature: string }
  | { type: 'tool_use'; id: string; name: string; input: unknown };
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

/** What a block's fields start out as, then the deltas that fill them. */
function piecesOf(block: Block): object[] {
  if (block.type === 'text') return [{ text: '' }, { type: 'text_delta', text: block.text }];
  if (block.type === 'tool_use')
    return [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
  return [
    { thinking: '', signature: '' },
    { type: 'thinking_delta', thinking: block.thinking },
    { type: 'signature_delta', signature: block.signature },
  ];
}

export function messageEvents(content: Block[], stopReason: string): StreamEvent[] {
  const blocks = content.flatMap((block, index) => {
    const [empty, ...deltas] = piecesOf(block);
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...empty } },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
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

/** A handler that fails in Google's error shape. */
export function failWith(code: number, text: string): (call: unknown, response: ServerResponse) => void {
  return (_call, response) =>
    sendJson(response, code, { error: { code, message: text, status: 'FAILED_PRECONDITION' } });
}

/** A valid answer to the example that the page opens on. */
export const CONTACT = '{"name":"Priya","email":"priya@example.com","plan_interest":"Pro","demo_requested":true}';
