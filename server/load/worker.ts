import { parentPort } from 'node:worker_threads';
import { Failure } from '../failure.ts';
import type { StoreSettings } from '../settings.ts';
import type { Row, SnapshotTable } from '../store/table.ts';
import type { Method, Simulation } from '../upstreams/simulator/answer.ts';
import { type Answer, asBuffer, movable, type Question } from './messages.ts';

let table: Promise<SnapshotTable> | undefined;

function tableAt(settings: StoreSettings): Promise<SnapshotTable> {
  table ??= import('../store/table.ts').then(({ SnapshotTable }) => new SnapshotTable(settings));
  return table;
}

/** Each loads its own code, so that a thread starts quickly. */
const TASKS = {
  cleanSnapshot: async (body: Uint8Array, project: string | undefined): Promise<Uint8Array> =>
    (await import('../store/clean.ts')).cleanSnapshot(asBuffer(body), project),
  simulate: async (body: Uint8Array, method: Method, call: Simulation) =>
    (await import('../upstreams/simulator/answer.ts')).answer(method, { ...call, body: asBuffer(body) }),
  openStore: async (store: StoreSettings) => (await tableAt(store)).open(),
  insert: async (store: StoreSettings, row: Row, body: Uint8Array) =>
    (await tableAt(store)).insert(row, asBuffer(body)),
  sizeOf: async (store: StoreSettings, id: string) => (await tableAt(store)).sizeOf(id),
  read: async (store: StoreSettings, id: string) => (await tableAt(store)).read(id),
  remove: async (store: StoreSettings, id: string, keyHash: string) => (await tableAt(store)).remove(id, keyHash),
  closeStore: async () => (await table)?.close(),
};
export type Tasks = typeof TASKS;

parentPort?.on('message', async ({ id, task, args }: Question) => {
  const send = (answer: Answer, moved?: ArrayBuffer[]): void => parentPort?.postMessage(answer, moved);
  try {
    const value: unknown = await Reflect.apply(TASKS[task as keyof Tasks], undefined, args);
    send({ id, value }, movable([value]));
  } catch (error) {
    send(error instanceof Failure ? { id, failure: error.envelope.formwork } : { id, error });
  }
});
