import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { errorCodes, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { LIMITS } from '../../core/limits.ts';
import { Failure } from '../failure.ts';
import type { Budget, Release } from './budget.ts';
import { allocate } from './bytes.ts';
import { noteDropped } from './collect.ts';
import { closeIfStalled, closeSignal } from './connection.ts';
import { budgetsOf, MB, MEDIUM_BYTES, SMALL_BYTES } from './sizes.ts';

const LARGEST_BODY = Math.max(LIMITS.snapshotBytes, LIMITS.requestBytes);
const DISCARD_MS = 5000;
const SIZE_CLASSES = [SMALL_BYTES, MEDIUM_BYTES, LARGEST_BODY];

const cutShort = (): Failure => new Failure('bad-request', 'The request was cut short.');

/** A body's share of the bytes in flight. It lasts until the reply closes, unless it is kept. */
class Share {
  body?: Buffer;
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
    const { socket, readableEnded } = this.request.raw;
    if (this.closed.aborted) this.release();
    else if (!readableEnded) this.stopWatching = closeIfStalled(this.reply.raw, () => socket.bytesRead);
  }

  keep(): Release {
    this.holders++;
    return () => {
      if (--this.holders > 0) return;
      this.release?.();
      noteDropped(this.body?.length ?? 0);
      this.body = undefined;
      this.request.body = undefined;
    };
  }
}

const shares = new WeakMap<FastifyRequest, Share>();

/** For a route that holds a body after its reply has closed. Call the result once, when the body is let go. */
export const keepShare = (request: FastifyRequest): Release => shares.get(request)?.keep() ?? (() => {});

type Hook = (request: FastifyRequest, reply: FastifyReply, payload: Readable) => Promise<Readable>;

/** A `preParsing` hook, which leaves a body unread until there is room for it, and then reads it into one block. */
export function admitBodies(): Hook {
  const budgetFor = budgetsOf(32 * MB, 64 * MB);
  return async (request, reply, payload) => {
    const isChunked = 'transfer-encoding' in request.headers;
    const declared = Number(request.headers['content-length'] ?? 0);
    // The parser refuses a body that is declared too large, without reading it.
    if (!isChunked && (declared <= SMALL_BYTES || declared > LARGEST_BODY)) return payload;
    const share = new Share(request, reply);
    shares.set(request, share);

    let body: Buffer = Buffer.alloc(0);
    let received = 0;
    const makeRoom = async (bytes: number): Promise<void> => {
      // A body of unknown length is taken to be the largest of the size class that it has reached.
      const size = isChunked ? SIZE_CLASSES.find((limit) => bytes <= limit) : bytes;
      if (size === undefined) throw new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE();
      if (size > SMALL_BYTES) await share.growTo(size, budgetFor(size));
      const larger = allocate(size);
      body.copy(larger, 0, 0, received);
      body = larger;
    };
    try {
      await makeRoom(declared);
      for await (const chunk of payload.iterator({ destroyOnReturn: false })) {
        if (received + chunk.length > body.length) await makeRoom(received + chunk.length);
        received += chunk.copy(body, received);
      }
    } catch (error) {
      // The rest of a refused body is discarded, so that a client that is still sending gets the answer.
      await finished(payload.resume(), { signal: AbortSignal.timeout(DISCARD_MS) }).catch(() => {});
      throw payload.errored ? cutShort() : error;
    }
    share.body = body.subarray(0, received);
    return Readable.from([share.body]);
  };
}

/** Gives the routes of `scope` each body as a `Buffer`. Fastify's own parser would copy a large one. */
export function takeRawBodies(scope: FastifyInstance, limit: number): void {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser('*', (request, payload, done) => {
    const body = shares.get(request)?.body;
    if ((body?.length ?? Number(request.headers['content-length'])) > limit)
      return done(new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE());
    if (body) return done(null, body);
    const chunks: Buffer[] = [];
    payload.on('data', (chunk: Buffer) => chunks.push(chunk));
    payload.on('error', () => done(cutShort())).on('end', () => done(null, Buffer.concat(chunks)));
  });
}
