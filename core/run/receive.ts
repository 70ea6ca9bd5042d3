import { CallFailed, failureEnvelope, isForwardedHeader, SIMULATED_HEADER } from '../api/protocol.ts';
import { type Assembled, Assembler } from '../reply/assemble.ts';
import type { RawReply } from './run.ts';

export type Incoming = {
  status: number;
  headers: Iterable<[string, string]>;
  body: AsyncIterable<Uint8Array> | Uint8Array[];
};

export type ReceiveOptions = { signal?: AbortSignal; onProgress?: (reply: RawReply, assembled: Assembled) => void };

/** Sends a call and keeps what comes back, with its timing. It never rejects: what had arrived is the reply. */
export async function receive(
  send: () => Promise<Incoming>,
  { signal, onProgress }: ReceiveOptions = {},
): Promise<RawReply> {
  const start = performance.now();
  const elapsed = (): number => Math.round(performance.now() - start);
  const reply: RawReply = { status: 0, headers: [], body: '', eventTimes: [], totalMs: 0, simulated: false };
  const assembler = new Assembler(({ name }) => {
    reply.eventTimes.push(elapsed());
    if (name === 'content_block_delta') reply.firstTokenMs ??= elapsed();
  });
  const decoder = new TextDecoder();
  try {
    const { status, headers, body } = await send();
    const all = new Map(headers);
    const isStream = all.get('content-type')?.includes('event-stream');
    Object.assign(reply, {
      status,
      headers: [...all].filter(([name]) => isForwardedHeader(name)),
      simulated: all.has(SIMULATED_HEADER),
    });
    for await (const chunk of body) {
      const text = decoder.decode(chunk, { stream: true });
      reply.body += text;
      if (isStream) assembler.push(text);
      onProgress?.(reply, assembler.state);
    }
  } catch (error) {
    if (signal?.aborted) reply.stoppedByUser = true;
    else if (reply.status === 0)
      reply.body = JSON.stringify(
        error instanceof CallFailed
          ? error.envelope
          : failureEnvelope('unreachable', error instanceof Error ? error.message : String(error)),
      );
  }
  reply.totalMs = elapsed();
  return reply;
}
