import library from 'jsonata/jsonata.min.js?raw';
import { perform, type Report, type Task } from './in-worker.ts';

/*
 * JSONata's own timeout cannot interrupt a pattern or a built-in function, so checks run in a worker that can be ended.
 * It is made from text, which works alike in the page, in an offline copy and in Node.
 */

const DEADLINE_MS = 1000;
/** Lets a report arrive that was waiting while this thread was busy. */
const GRACE_MS = 30;
const NODE_WORKERS = 'node:worker_threads';

type Thread = { post(task: Task): void; end(): void; receive(report?: Report): void };

const codeFor = (port: string): string => `{
  const module = { exports: {} }, exports = module.exports, port = ${port};
  ${library};
  port.onmessage = async ({ data }) => port.postMessage(await (${perform})(module.exports, data));
  port.postMessage({ evaluations: [], ms: 0 });
}`;

function browserThread(): Thread {
  const url = URL.createObjectURL(new Blob([codeFor('self')], { type: 'text/javascript' }));
  const worker = new Worker(url);
  const thread: Thread = {
    post: (task) => worker.postMessage(task),
    end() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
    receive() {},
  };
  worker.onmessage = ({ data }) => thread.receive(data);
  worker.onerror = () => thread.receive();
  return thread;
}

async function nodeThread(): Promise<Thread> {
  const threads: typeof import('node:worker_threads') = await import(/* @vite-ignore */ NODE_WORKERS);
  const worker = new threads.Worker(codeFor(`require('${NODE_WORKERS}').parentPort`), {
    eval: true,
    execArgv: [],
    env: {},
  });
  const thread: Thread = { post: (task) => worker.postMessage(task), end: () => void worker.terminate(), receive() {} };
  worker.on('message', (report) => {
    // While a task is out, its deadline keeps the process alive.
    worker.unref();
    thread.receive(report);
  });
  worker.on('error', () => thread.receive());
  return thread;
}

async function start(): Promise<Thread> {
  const thread = typeof Worker === 'undefined' ? await nodeThread() : browserThread();
  return new Promise((resolve, reject) => {
    thread.receive = (ready) => (ready ? resolve(thread) : reject(new Error('its worker did not start')));
  });
}

let running: Thread | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function send(task: Task): Promise<Report | undefined> {
  running ??= await start();
  const thread = running;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const report = await new Promise<Report | undefined>((resolve) => {
    thread.receive = resolve;
    timer = setTimeout(() => {
      timer = setTimeout(() => resolve(undefined), GRACE_MS);
    }, DEADLINE_MS);
    thread.post(task);
  });
  clearTimeout(timer);
  if (!report) {
    thread.end();
    running = undefined;
  }
  return report;
}

/** Undefined if the task had to be stopped. */
export function inWorker(task: Task): Promise<Report | undefined> {
  const report = queue.then(() => send(task));
  queue = report.catch(() => {});
  return report;
}
