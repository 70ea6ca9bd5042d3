import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { noteDropped } from './collect.ts';
import { closeIfStalled, closeSignal } from './connection.ts';
import { inTurn } from './heavy-work.ts';
import { budgetsOf, MB, SMALL_BYTES } from './sizes.ts';

const PIECE_BYTES = 64 * 1024;

type Load = () => Promise<Buffer>;
type Download = { content: Promise<Buffer>; readers: number; unused: AbortController };

/** Sends stored bodies within a budget of bytes. All who read one body at the same time share one copy of it. */
export class Downloads {
  private readonly budgetFor = budgetsOf(16 * MB, 64 * MB);
  private readonly underWay = new Map<string, Download>();

  /** What to send as the reply. The content of a key must never change. */
  async open({ raw }: FastifyReply, key: string, bytes: number, load: Load): Promise<Buffer | Readable> {
    if (bytes <= SMALL_BYTES) return load();
    const closed = closeSignal(raw);
    closed.throwIfAborted();
    const download = this.underWay.get(key) ?? this.start(key, bytes, load);
    download.readers++;
    closed.addEventListener('abort', () => {
      if (--download.readers > 0) return;
      this.underWay.delete(key);
      download.unused.abort();
      noteDropped(bytes);
    });
    const content = await download.content;
    closed.throwIfAborted();

    let sent = 0;
    closeIfStalled(raw, () => sent);
    return new Readable({
      read() {
        const piece = content.subarray(sent, sent + PIECE_BYTES);
        sent += piece.length;
        // A fast reader would otherwise be served to the end before anyone else.
        setImmediate(() => this.push(piece.length > 0 ? piece : null));
      },
    });
  }

  private start(key: string, bytes: number, load: Load): Download {
    const unused = new AbortController();
    const { signal } = unused;
    const content = this.budgetFor(bytes)
      .take(bytes, signal)
      .then((release) =>
        inTurn(bytes, signal, load).finally(() =>
          signal.aborted ? release() : signal.addEventListener('abort', release),
        ),
      );
    const download = { content, readers: 0, unused };
    this.underWay.set(key, download);
    return download;
  }
}
