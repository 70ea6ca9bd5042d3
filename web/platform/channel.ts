import { CHANNEL_HEADER, type Frame, framesIn, type ReplyHead } from '../../core/api/channel.ts';
import { CallFailed } from '../../core/api/protocol.ts';
import type { Incoming } from '../../core/run/receive.ts';
import {
  answered,
  chunksOf,
  fetchServer,
  incoming,
  type Post,
  type PostOptions,
  postCall,
  SERVER_DOWN,
} from './server.ts';

/** Of the browser's six connections to a host, one is left for the rest of the page. */
const CONNECTIONS = 5;
/** All tabs share those six, so only two batches may hold one for a channel. */
const CHANNEL_LOCKS = ['formwork.channel.1', 'formwork.channel.2'];
/** A proxy that holds back the start of a channel would hold back its replies too. */
const OPENING_MS = 5000;

/** A reply that is on its way down a channel. */
class Expected {
  private head?: ReplyHead;
  private readonly unread: Uint8Array[] = [];
  private isOver = false;
  private wake?: () => void;

  take({ type, bytes }: Frame): void {
    if (type === 'head') this.head = JSON.parse(new TextDecoder().decode(bytes));
    else if (type === 'data') this.unread.push(bytes);
    else this.isOver = true;
    this.wake?.();
  }

  /** What has arrived can still be read, as it says what the call cost. */
  end(): void {
    this.isOver = true;
    this.wake?.();
  }

  async incoming(): Promise<Incoming> {
    while (!this.head && !this.isOver) await this.change();
    if (!this.head) throw new CallFailed(SERVER_DOWN);
    return { status: this.head.status, headers: Object.entries(this.head.headers), body: this.chunks() };
  }

  private async *chunks(): AsyncGenerator<Uint8Array> {
    while (this.unread.length > 0 || !this.isOver) {
      if (this.unread.length > 0) yield* this.unread.splice(0);
      else await this.change();
    }
  }

  private change(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }
}

type Channel = { id: string; expected: Map<number, Expected>; close(): void };

/** Gives whether a lock was free. It is held until `signal` aborts. */
async function holdLock(signal: AbortSignal): Promise<boolean> {
  if (!navigator.locks) return true;
  for (const name of CHANNEL_LOCKS) {
    const isHeld = await new Promise((resolve) =>
      navigator.locks.request(name, { ifAvailable: true }, (lock) => {
        resolve(lock !== null);
        return lock && !signal.aborted && new Promise((release) => signal.addEventListener('abort', release));
      }),
    );
    if (isHeld) return true;
  }
  return false;
}

/** HTTP/2 and HTTP/3, which Cloud Run and Google's load balancers speak, have no limit of six. */
function isMultiplexed(): boolean {
  const [page] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return /^h[23]/.test(page?.nextHopProtocol ?? '');
}

/** Carries the calls of one batch, past the browser's limit of connections where it can. */
export class BatchConnection {
  private opening?: Promise<Channel | undefined>;
  private isUnavailable = false;
  private lastCall = 0;
  private uploads = 0;
  private readonly waiting: (() => void)[] = [];
  private readonly closed = new AbortController();

  /** How many calls it can carry at once. */
  get capacity(): number {
    return this.isUnavailable ? CONNECTIONS : Number.POSITIVE_INFINITY;
  }

  /** Also cancels the calls that are still under way. */
  close(): void {
    this.closed.abort();
  }

  readonly post: Post = async (path, options) => {
    if (isMultiplexed() || this.isUnavailable) return postCall(path, options);
    this.opening ??= this.open();
    const channel = await this.opening;
    return channel ? this.postThrough(channel, path, options) : postCall(path, options);
  };

  private async open(): Promise<Channel | undefined> {
    const controller = new AbortController();
    const { signal } = controller;
    const close = (): void => controller.abort();
    this.closed.signal.addEventListener('abort', close, { signal });
    const timer = setTimeout(close, OPENING_MS);
    try {
      if (!(await holdLock(signal))) throw new Error('Other tabs hold the channels.');
      const response = await answered(fetchServer('/api/channels', { method: 'POST', signal }));
      const id = response.headers.get(CHANNEL_HEADER);
      const frames = framesIn(chunksOf(response.body));
      if (!id || (await frames.next()).done) throw new Error('The server opened no channel.');
      const channel = { id, expected: new Map(), close };
      void this.read(channel, frames);
      return channel;
    } catch (error) {
      // A server that is down for a moment may open one for the next call.
      if (error instanceof CallFailed && !signal.aborted) this.opening = undefined;
      else this.isUnavailable = true;
      close();
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  private async read({ expected, close }: Channel, frames: AsyncIterable<Frame>): Promise<void> {
    try {
      for await (const frame of frames) {
        expected.get(frame.call)?.take(frame);
        if (frame.type === 'end' || frame.type === 'broken') expected.delete(frame.call);
        if (this.isUnavailable && expected.size === 0) break;
      }
    } catch {
      // Each call reports the loss as its own.
    }
    this.opening = undefined;
    close();
    for (const reply of expected.values()) reply.end();
    expected.clear();
  }

  /** The channel takes one of the connections, and requests share the others. */
  private async upload(send: () => Promise<Response>): Promise<Response> {
    if (this.uploads < CONNECTIONS - 1) this.uploads++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    return send().finally(() => {
      const next = this.waiting.shift();
      if (next) next();
      else this.uploads--;
    });
  }

  private async postThrough({ id, expected, close }: Channel, path: string, options: PostOptions): Promise<Incoming> {
    const call = ++this.lastCall;
    const reply = new Expected();
    expected.set(call, reply);
    const cancel = (): void => {
      if (!expected.delete(call)) return;
      reply.end();
      // Closing the channel cancels its calls too, and the server would no longer know it.
      fetchServer(`/api/channels/${id}/calls/${call}`, { method: 'DELETE', signal: this.closed.signal }).catch(
        () => {},
      );
    };
    options.signal?.addEventListener('abort', cancel);
    const headers = { ...options.headers, [CHANNEL_HEADER]: `${id}/${call}` };
    const response = await this.upload(() =>
      answered(fetchServer(path, { ...options, method: 'POST', headers })),
    ).catch((error: unknown) => {
      cancel();
      throw error;
    });
    if (response.headers.has(CHANNEL_HEADER)) return reply.incoming();
    // An answer on its own connection, while the channel is open, came from another instance of the server.
    if (expected.delete(call) && response.ok) this.isUnavailable = true;
    if (this.isUnavailable && expected.size === 0) close();
    return incoming(response);
  }
}
