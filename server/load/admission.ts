import { type Readable, Transform } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LIMITS } from '../../core/limits.ts';
import type { Budget, Release } from './budget.ts';
import { closeIfStalled, closeSignal } from './connection.ts';
import { budgetsOf, MB, MEDIUM_BYTES, SMALL_BYTES } from './sizes.ts';

const LARGEST_BODY = Math.max(LIMITS.snapshotBytes, LIMITS.requestBytes);

/** A body's share of the bytes in flight. It lasts until the reply closes, unless it is kept. */
class Share {
  bytes = 0;
  private holders = 0;
  private release?: Release;
  private stopWatching?: () => void;
  private readonly closed: AbortSignal;

  constructor(
    private readonly request: FastifyRequest,
    private readonly reply: FastifyReply,
  ) {
    this.closed = closeSignal(reply.raw);
    this.closed.addEventListener('abort', this.keep());
    request.raw.once('end', () => this.stopWatching?.());
  }

  async growTo(bytes: number, budget: Budget): Promise<void> {
    this.stopWatching?.();
    this.release?.();
    this.release = await budget.take(bytes, this.closed);
    this.bytes = bytes;
    const { socket, readableEnded } = this.request.raw;
    if (this.closed.aborted) this.release();
    else if (!readableEnded) this.stopWatching = closeIfStalled(this.reply.raw, () => socket.bytesRead);
  }

  keep(): Release {
    this.holders++;
    return () => void (--this.holders === 0 && this.release?.());
  }
}

const shares = new WeakMap<FastifyRequest, Share>();

/** For a route that holds a body after its reply has closed. Call the result once, when the body is let go. */
export const keepShare = (request: FastifyRequest): Release => shares.get(request)?.keep() ?? (() => {});

type Hook = (request: FastifyRequest, reply: FastifyReply, payload: Readable) => Promise<Readable>;

/** A `preParsing` hook, which leaves a body unread until there is room for it. */
export function admitBodies(): Hook {
  const budgetFor = budgetsOf(32 * MB, 96 * MB);
  return async (request, reply, payload) => {
    const isChunked = 'transfer-encoding' in request.headers;
    const declared = Number(request.headers['content-length'] ?? 0);
    // The parser refuses a body that is declared too large, without reading it.
    if (!isChunked && (declared <= SMALL_BYTES || declared > LARGEST_BODY)) return payload;
    const share = new Share(request, reply);
    shares.set(request, share);
    if (!isChunked) {
      await share.growTo(declared, budgetFor(declared));
      return payload;
    }

    // A body of unknown length is taken to be the largest of the size class that it has reached.
    let received = 0;
    const counted = new Transform({
      transform(chunk: Buffer, _encoding, done) {
        received += chunk.length;
        const bytes = received > MEDIUM_BYTES ? LARGEST_BODY : MEDIUM_BYTES;
        if (received <= SMALL_BYTES || bytes === share.bytes) return done(null, chunk);
        share.growTo(bytes, budgetFor(bytes)).then(() => done(null, chunk), done);
      },
    });
    // The rest of a refused body is discarded, so that a client that is still sending gets the answer.
    const discard = (): void => void payload.unpipe(counted).resume();
    reply.raw.once('finish', discard);
    payload.on('error', (error) => counted.destroy(error));
    return payload.pipe(counted.on('error', discard));
  };
}
