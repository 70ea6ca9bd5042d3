// biome-ignore lint/suspicious/noExplicitAny: each job has its own parameters
type Table = Record<string, (...args: any[]) => unknown>;
type Order = { id: number; job: string; args: unknown[] };
type Outcome = { id: number; result?: unknown; error?: string };

export type Caller<T extends Table> = <K extends keyof T & string>(
  job: K,
  ...args: Parameters<T[K]>
) => Promise<Awaited<ReturnType<T[K]>>>;

/** The worker's side. */
export function serveJobs(jobs: Table): void {
  addEventListener('message', async ({ data: { id, job, args } }: MessageEvent<Order>) => {
    try {
      postMessage({ id, result: await jobs[job]?.(...args) });
    } catch (error) {
      postMessage({ id, error: error instanceof Error ? error.message : String(error) });
    }
  });
}

/** The page's side. The worker starts with its first job, or on `start`. One that crashes or overruns fails its jobs and is started afresh for the next. */
export function jobCaller<T extends Table>(start: () => Worker, deadlineMs: number): Caller<T> & { start: () => void } {
  const waiting = new Map<number, (outcome: Omit<Outcome, 'id'>) => void>();
  let worker: Worker | undefined;
  let count = 0;

  function abandon(error: string): void {
    worker?.terminate();
    worker = undefined;
    for (const settle of waiting.values()) settle({ error });
  }

  function running(): Worker {
    if (!worker) {
      worker = start();
      worker.onmessage = ({ data }: MessageEvent<Outcome>) => waiting.get(data.id)?.(data);
      worker.onerror = () => abandon('The background worker stopped.');
    }
    return worker;
  }

  const call: Caller<T> = (job, ...args) =>
    new Promise((resolve, reject) => {
      const id = count++;
      const timer = setTimeout(
        () => abandon(`The work took over ${deadlineMs / 1000} seconds and was stopped.`),
        deadlineMs,
      );
      waiting.set(id, ({ result, error }) => {
        clearTimeout(timer);
        waiting.delete(id);
        if (error === undefined) resolve(result as never);
        else reject(new Error(error));
      });
      running().postMessage({ id, job, args });
    });
  return Object.assign(call, { start: () => void running() });
}
