// biome-ignore lint/suspicious/noExplicitAny: each job has its own parameters
type JobTable = Record<string, (...args: any[]) => unknown>;
type JobRequest = { id: number; job: string; args: unknown[] };
type JobReply = { id: number; result?: unknown; error?: string };

export type Caller<T extends JobTable> = <K extends keyof T & string>(
  job: K,
  ...args: Parameters<T[K]>
) => Promise<Awaited<ReturnType<T[K]>>>;

/** The worker's side. */
export function serveJobs(jobs: JobTable): void {
  addEventListener('message', async ({ data: { id, job, args } }: MessageEvent<JobRequest>) => {
    try {
      postMessage({ id, result: await jobs[job]?.(...args) });
    } catch (error) {
      postMessage({ id, error: error instanceof Error ? error.message : String(error) });
    }
  });
}

/** The page's side. The worker starts with its first job, or on `start`, and afresh after a crash or an overrun. */
export function jobCaller<T extends JobTable>(
  start: () => Worker,
  deadlineMs = 30_000,
): Caller<T> & { start: () => void } {
  const waiting = new Map<number, { request: JobRequest; settle: (reply: JobReply) => void }>();
  let worker: Worker | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let count = 0;

  /** The deadline is that of the oldest job, as the others have not begun. */
  function watchOldest(): void {
    clearTimeout(timer);
    const [oldest] = waiting.keys();
    if (oldest === undefined) return;
    timer = setTimeout(
      () => abandon([oldest], `The work took over ${deadlineMs / 1000} seconds and was stopped.`),
      deadlineMs,
    );
  }

  function finish(reply: JobReply): void {
    waiting.get(reply.id)?.settle(reply);
    waiting.delete(reply.id);
    watchOldest();
  }

  function abandon(failed: number[], error: string): void {
    worker?.terminate();
    worker = undefined;
    for (const id of failed) finish({ id, error });
    for (const { request } of waiting.values()) running().postMessage(request);
  }

  function running(): Worker {
    if (!worker) {
      worker = start();
      worker.onmessage = ({ data }: MessageEvent<JobReply>) => finish(data);
      worker.onerror = () => abandon([...waiting.keys()], 'The background worker stopped.');
    }
    return worker;
  }

  const call: Caller<T> = (job, ...args) =>
    new Promise((resolve, reject) => {
      const request = { id: count++, job, args };
      running().postMessage(request);
      waiting.set(request.id, {
        request,
        settle: ({ result, error }) => (error === undefined ? resolve(result as never) : reject(new Error(error))),
      });
      if (waiting.size === 1) watchOldest();
    });
  return Object.assign(call, { start: () => void running() });
}
