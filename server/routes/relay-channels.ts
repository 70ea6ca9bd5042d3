import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { CHANNEL_HEADER, encodeFrame, type Frame, type ReplyHead } from '../../core/api/channel.ts';
import { asFailure } from '../errors.ts';
import { Failure } from '../failure.ts';
import { closeSignal } from '../load/connection.ts';
import type { Reply } from '../upstreams/upstream.ts';

/** Proxies close a response that stays silent. */
const PING_MS = 15_000;
/** Further calls are answered on their own connections. */
export const CALLS_A_CHANNEL = 64;
const CALL_NUMBER = /^\d{1,9}$/;

type Send = (signal: AbortSignal) => Promise<Reply>;

class Channel {
  private readonly calls = new Map<number, AbortController>();
  /** A cancellation can overtake its call. */
  private cancelledEarly: number[] = [];
  private isClosing = false;

  constructor(
    readonly user: string | undefined,
    private readonly response: ServerResponse,
  ) {}

  takes(call: number): boolean {
    return !this.isClosing && this.calls.size < CALLS_A_CHANNEL && !this.calls.has(call);
  }

  /** Resolves once the frame has left, so that a slow reader holds the upstream back. */
  write(type: Frame['type'], call: number, bytes?: Uint8Array): Promise<unknown> {
    const { response } = this;
    if (response.writableEnded || response.destroyed) return Promise.resolve();
    return new Promise((resolve) => response.write(encodeFrame(type, call, bytes), resolve));
  }

  async carry(call: number, send: Send): Promise<void> {
    if (this.cancelledEarly.includes(call)) return;
    const controller = new AbortController();
    const { signal } = controller;
    this.calls.set(call, controller);
    const cancelled = new Promise((resolve) => signal.addEventListener('abort', resolve));
    try {
      const { status, headers, body } = await send(signal).catch((error) => {
        signal.throwIfAborted();
        const { status, headers, envelope } = asFailure(error);
        const body = [Buffer.from(JSON.stringify(envelope))];
        return { status, headers: { ...headers, 'content-type': 'application/json' }, body };
      });
      void this.write('head', call, Buffer.from(JSON.stringify({ status, headers } satisfies ReplyHead)));
      for await (const chunk of body) {
        signal.throwIfAborted();
        const written = this.write('data', call, Buffer.from(chunk));
        if (this.response.writableNeedDrain) await Promise.race([written, cancelled]);
      }
      void this.write('end', call);
    } catch {
      void this.write('broken', call);
    }
    this.calls.delete(call);
    if (this.isClosing) this.closeWhenIdle();
  }

  cancel(call: number): void {
    const controller = this.calls.get(call);
    if (controller) controller.abort();
    else this.cancelledEarly = [call, ...this.cancelledEarly].slice(0, CALLS_A_CHANNEL);
  }

  cancelAll(): void {
    for (const controller of this.calls.values()) controller.abort();
  }

  closeWhenIdle(): void {
    this.isClosing = true;
    if (this.calls.size === 0) this.response.end();
  }
}

/**
 * Adds the routes of channels. The function it returns finds the way for a call that names one. There is none if the channel
 * is another user's or, behind a load balancer, another instance's, and the call is then answered as usual.
 */
export function channelRoutes(
  api: FastifyInstance,
): (request: FastifyRequest) => ((send: Send) => Promise<void>) | undefined {
  const channels = new Map<string, Channel>();
  function ownChannel(id: string, { identity }: FastifyRequest): Channel | undefined {
    const channel = channels.get(id);
    return channel?.user === identity?.user ? channel : undefined;
  }

  api.post('/channels', (request, reply) => {
    const { raw } = reply.hijack();
    const closed = closeSignal(raw);
    if (closed.aborted) return;
    const id = randomUUID();
    const channel = new Channel(request.identity?.user, raw);
    channels.set(id, channel);
    raw.writeHead(200, { 'content-type': 'application/octet-stream', 'x-accel-buffering': 'no', [CHANNEL_HEADER]: id });
    void channel.write('ping', 0);
    const pings = setInterval(() => channel.write('ping', 0), PING_MS);
    closed.addEventListener('abort', () => {
      clearInterval(pings);
      channels.delete(id);
      channel.cancelAll();
    });
  });

  api.delete<{ Params: { id: string; call: string } }>('/channels/:id/calls/:call', async (request, reply) => {
    const { id, call } = request.params;
    const channel = ownChannel(id, request);
    if (!channel || !CALL_NUMBER.test(call)) throw new Failure('not-found', 'There is no such call.');
    channel.cancel(Number(call));
    return reply.status(204).send();
  });

  api.addHook('preClose', async () => {
    for (const channel of channels.values()) channel.closeWhenIdle();
  });

  return (request) => {
    const [id = '', call = ''] = String(request.headers[CHANNEL_HEADER] ?? '').split('/');
    const channel = ownChannel(id, request);
    if (!CALL_NUMBER.test(call) || !channel?.takes(Number(call))) return undefined;
    return (send) => channel.carry(Number(call), send);
  };
}
