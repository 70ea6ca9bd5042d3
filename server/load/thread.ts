import { Worker } from 'node:worker_threads';
import { Failure } from '../failure.ts';
import { movable } from './bytes.ts';
import type { Answer, Question, Tasks } from './worker.ts';

/** The same relative path works from server/load and from dist/node. */
const WORKER = new URL('../../dist/node/server-worker.js', import.meta.url);

export type Result<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;
type Pending = { resolve(value: never): void; reject(error: unknown): void };

/** Runs tasks on another thread, which starts with the first and keeps the process alive only while it works. */
export class Thread {
  private running?: { worker: Worker; pending: Map<number, Pending> };
  private lastId = 0;

  /** Large byte arrays among the arguments are moved, and are empty afterwards. */
  run<Name extends keyof Tasks>(task: Name, ...args: Parameters<Tasks[Name]>): Promise<Result<Name>> {
    this.running ??= this.start();
    const { worker, pending } = this.running;
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      worker.postMessage({ id, task, args } satisfies Question, movable(args));
      pending.set(id, { resolve, reject });
      worker.ref();
    });
  }

  /** Frees all of the thread's memory. Tasks under way fail, and the next one starts a new thread. */
  async stop(): Promise<void> {
    const worker = this.running?.worker;
    this.running = undefined;
    await worker?.terminate();
  }

  private start(): NonNullable<Thread['running']> {
    const worker = new Worker(WORKER, { resourceLimits: { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 8 } });
    const pending = new Map<number, Pending>();
    const fail = (error: unknown): void => {
      if (this.running?.worker === worker) this.running = undefined;
      for (const { reject } of pending.values()) reject(error);
    };
    worker.on('error', fail).on('exit', () => fail(new Error('The worker thread stopped.')));
    worker.on('message', (answer: Answer) => {
      const asked = pending.get(answer.id);
      pending.delete(answer.id);
      if (pending.size === 0 && this.running?.worker === worker) worker.unref();
      if ('value' in answer) asked?.resolve(answer.value as never);
      else if ('failure' in answer) asked?.reject(new Failure(answer.failure.code, answer.failure.message));
      else asked?.reject(answer.error);
    });
    return { worker, pending };
  }
}
