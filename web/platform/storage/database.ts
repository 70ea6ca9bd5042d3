import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB, type StoreNames } from 'idb';
import type { Batch, CaseResult } from '../../../core/cases/batch.ts';
import type { Kind } from '../../../core/reply/diagnosis.ts';

/** What the user typed as a tool's result. Ids change with every run, so a call is known by its place and its input. */
export type TypedResult = { place: string; input: string; text: string; isError: boolean };

/** The draft file that edits are meant for, as it was when they began. */
export type EditedFile = { folder: string; path?: string; revision?: string; ids?: string[] };

export type StoredDraft = {
  id: string;
  /** Checked as it is read, because another release may have written it. */
  draft: unknown;
  savedAt: number;
  /** An example or a copy that has not been edited. It is kept only so that a reload finds it. */
  untouched: boolean;
  copyOf?: string;
  /** Beside the draft, since they are no part of a request or a snapshot until they are sent. */
  typedResults?: TypedResult[];
  file?: EditedFile;
};

/** What the history lists and searches, kept apart so that listing reads no replies. */
export type RunSummary = {
  id: string;
  at: number;
  name: string;
  pinned: boolean;
  model: string;
  kind: Kind;
  cause?: string;
  verdict: string;
  simulated: boolean;
  sample?: boolean;
  prompt: string;
  searched: string;
};

export type StoredBatch = Omit<Batch, 'results'> & {
  /** The draft that it was run from, and those that were restored from it. The first release did not keep this. */
  draftIds?: string[];
};

/** `about` says what the link holds, to tell links apart. */
export type SharedLink = { id: string; url: string; deleteKey: string; title: string; at: number; about?: string };

export interface Stores extends DBSchema {
  drafts: { key: string; value: StoredDraft };
  /** Base64, by the content's hash. */
  files: { key: string; value: string };
  runs: { key: string; value: { id: string } };
  summaries: { key: string; value: RunSummary };
  links: { key: string; value: SharedLink };
  /** The rows of a draft's case table, by the draft's id. They are large, and change less often than the draft. */
  tables: { key: string; value: string[][] };
  batches: { key: string; value: StoredBatch };
  caseResults: { key: [batch: string, job: string]; value: CaseResult };
  caseRuns: { key: [batch: string, job: string]; value: unknown };
}

let opened: Promise<IDBPDatabase<Stores>> | undefined;

export async function database(): Promise<IDBPDatabase<Stores>> {
  opened ??= openDB<Stores>('formwork', 1, {
    upgrade(created) {
      for (const name of ['drafts', 'runs', 'summaries', 'links', 'batches'] as const)
        created.createObjectStore(name, { keyPath: 'id' });
      for (const name of ['files', 'tables', 'caseResults', 'caseRuns'] as const) created.createObjectStore(name);
    },
    // A later release cannot upgrade the database while this tab has it open.
    blocking() {
      void opened?.then((connection) => connection.close());
      opened = undefined;
    },
    terminated() {
      opened = undefined;
    },
  });
  return opened;
}

/** Runs `act` in one transaction, and resolves once that has been committed. */
export async function write<Name extends StoreNames<Stores>, Result>(
  names: Name[],
  act: (transaction: IDBPTransaction<Stores, Name[], 'readwrite'>) => Promise<Result>,
): Promise<Result> {
  const transaction = (await database()).transaction(names, 'readwrite');
  const [result] = await Promise.all([act(transaction), transaction.done]);
  return result;
}

const PROBLEMS: Record<string, string> = {
  QuotaExceededError: 'The browser’s storage is full.',
  VersionError: 'A newer Formwork has taken over the browser’s storage. Reload this page.',
};

export const storageProblem = (error: unknown): string =>
  PROBLEMS[(error as Error | undefined)?.name ?? ''] ?? 'The browser does not let this page store anything.';
