import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { DELETE_KEY_HEADER } from '../../core/api/protocol.ts';
import { type Formwork, startFormwork } from '../support/formwork.ts';
import { REQUEST_SHAPES, type Shape, SNAPSHOT_SHAPES } from '../support/large-bodies.ts';
import type { Row, Section } from './measure.ts';

const BYTES = 30e6;
const AT_ONCE = 20;
const MAX_ATTEMPTS = 10;
const SAVE = '/api/snapshots';
const SIMULATE = '/api/run?model=claude-sonnet-5-5&location=global&target=simulator';

/** Sends again after a 503, as the page does. Gives the start of the reply. */
export async function send(
  app: Formwork,
  path: string,
  status: number,
  body?: Buffer,
  isChunked = false,
): Promise<string> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const headers = isChunked ? { 'transfer-encoding': 'chunked' } : {};
    const [response] = await once(
      request(app.url + path, { method: body ? 'POST' : 'GET', headers, agent: false }).end(body),
      'response',
    );
    let start = '';
    for await (const chunk of response) start ||= chunk.toString('utf8', 0, 500);
    if (response.statusCode === status) return start;
    if (response.statusCode !== 503) throw new Error(`${path} answered ${response.statusCode}: ${start}`);
    await sleep(Number(response.headers['retry-after']) * 1000);
  }
  throw new Error(`${path} stayed busy.`);
}

/** The peak of resident memory since the server started, which Linux records, and the slowest health check. */
export async function measured(work: string, app: Formwork, load: () => Promise<unknown>[]): Promise<Row[]> {
  const waitForHealth = async (): Promise<number> => {
    const start = performance.now();
    await (await fetch(`${app.url}/healthz`)).text();
    return performance.now() - start;
  };
  await waitForHealth();
  const done = Promise.all(load()).then(() => true);
  let slowest = 0;
  while (!(await Promise.race([done, sleep(50, false)]))) slowest = Math.max(slowest, await waitForHealth());
  const peak = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${app.pid}/status`, 'utf8'))?.[1]) / 1024;
  return [
    { work: `${work}: memory`, ours: peak, unit: 'MB', target: 'under 800 MB', isMet: peak < 800 },
    { work: `${work}: slowest /healthz`, ours: slowest, target: 'under 500 ms', isMet: slowest < 500 },
  ];
}

/** Twenty bodies of 30 MB at once, in every shape, to one server. FORMWORK_TEST_DATABASE_URL puts it on PostgreSQL. */
export const memory: Section = async () => {
  if (process.platform !== 'linux') return [];
  const env = {
    NODE_OPTIONS: '--max-old-space-size=512',
    FORMWORK_DATABASE_URL: process.env.FORMWORK_TEST_DATABASE_URL,
  };
  const app = await startFormwork({ env });
  const links: { id: string; deleteKey: string }[] = [];
  const senders = (path: string, shapes: Record<string, Shape>) =>
    Object.values(shapes).map(({ make, status }) => {
      const body = Buffer.from(make(BYTES));
      return async (n: number): Promise<void> => {
        const reply = await send(app, path, status, body, n % 3 === 0);
        if (path === SAVE && status === 200) links.push(JSON.parse(reply));
      };
    });
  const saves = senders(SAVE, SNAPSHOT_SHAPES);
  const runs = senders(SIMULATE, REQUEST_SHAPES);
  const read = (n: number): Promise<unknown> => send(app, `${SAVE}/${links[n % links.length]?.id}`, 200);
  const twenty = (kinds: ((n: number) => Promise<unknown>)[]) => (): Promise<unknown>[] =>
    Array.from({ length: AT_ONCE }, async (_, n) => kinds[n % kinds.length]?.(n));
  try {
    return [
      ...(await measured('20 snapshots of 30 MB saved', app, twenty(saves))),
      ...(await measured('Then 20 read', app, twenty([read]))),
      ...(await measured('Then 20 requests simulated', app, twenty(runs))),
      ...(await measured(
        'Then 20 of all three',
        app,
        twenty([...saves.slice(0, 5), ...runs.slice(0, 4), read, read, read, read]),
      )),
    ];
  } finally {
    for (const { id, deleteKey } of links)
      await fetch(`${app.url}${SAVE}/${id}`, { method: 'DELETE', headers: { [DELETE_KEY_HEADER]: deleteKey } }).catch(
        () => {},
      );
    await app.stop();
  }
};
