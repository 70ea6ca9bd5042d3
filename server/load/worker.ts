import { parentPort } from 'node:worker_threads';
import type { FailureEnvelope } from '../../core/api/protocol.ts';
import { Failure } from '../failure.ts';
import type { StoreSettings } from '../settings.ts';
import type { Row, SnapshotTable } from '../store/table.ts';
import type { Method, Simulation } from '../upstreams/simulator/answer.ts';
import { asBuffer, movable } from './bytes.ts';
import { collectGarbage } from './collect.ts';
import { MEDIUM_BYTES } from './sizes.ts';

export type Question = { id: number; task: string; args: unknown[] };
export type Answer = { id: number } & (
  | { value: unknown }
  | { failure: FailureEnvelope['formwork'] }
  | { error: unknown }
);

let table: Promise<SnapshotTable> | undefined;

function tableAt(settings: StoreSettings): Promise<SnapshotTable> {
  table ??= import('../store/table.ts').then(({ SnapshotTable }) => new SnapshotTable(settings));
  return table;
}

async function withOwnTable<T>(settings: StoreSettings, work: (table: SnapshotTable) => Promise<T>): Promise<T> {
  const own = new (await import('../store/table.ts')).SnapshotTable(settings);
  return work(own).finally(() => own.close());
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
  insertLarge: (store: StoreSettings, row: Row, body: Uint8Array) =>
    withOwnTable(store, (own) => own.insert(row, asBuffer(body))),
  readLarge: (store: StoreSettings, id: string) => withOwnTable(store, (own) => own.read(id)),
  sizeOf: async (store: StoreSettings, id: string) => (await tableAt(store)).sizeOf(id),
  read: async (store: StoreSettings, id: string) => (await tableAt(store)).read(id),
  remove: async (store: StoreSettings, id: string, keyHash: string) => (await tableAt(store)).remove(id, keyHash),
  closeStore: async () => (await table)?.close(),
};
export type Tasks = typeof TASKS;

const isLarge = (value: unknown): boolean => value instanceof Uint8Array && value.length > MEDIUM_BYTES;

parentPort?.on('message', async ({ id, task, args }: Question) => {
  const send = (answer: Answer, moved?: ArrayBuffer[]): void => parentPort?.postMessage(answer, moved);
  let wasLarge = args.some(isLarge);
  const collect = (): void => void (wasLarge && collectGarbage());
  try {
    const value: unknown = await Reflect.apply(TASKS[task as keyof Tasks], undefined, args);
    wasLarge ||= isLarge(value);
    // Before the answer, as that lets the next large work begin.
    collect();
    send({ id, value }, movable([value]));
  } catch (error) {
    send(error instanceof Failure ? { id, failure: error.envelope.formwork } : { id, error });
  }
  setImmediate(collect);
});
