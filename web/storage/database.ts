import { type DBSchema, type IDBPDatabase, openDB } from 'idb';

export type StoredDraft = {
  id: string;
  /** Checked as it is read, because another release may have written it. */
  draft: unknown;
  savedAt: number;
  /** An example or a copy that has not been edited. It is kept only so that a reload finds it. */
  untouched: boolean;
};

interface Stores extends DBSchema {
  drafts: { key: string; value: StoredDraft };
  /** Base64, by the content's hash. */
  files: { key: string; value: string };
}

let opened: Promise<IDBPDatabase<Stores>> | undefined;

export function database(): Promise<IDBPDatabase<Stores>> {
  opened ??= openDB<Stores>('formwork', 1, {
    upgrade(created) {
      created.createObjectStore('drafts', { keyPath: 'id' });
      created.createObjectStore('files');
    },
  });
  return opened;
}

export function storageProblem(error: unknown): string {
  return (error as Error | undefined)?.name === 'QuotaExceededError'
    ? 'The browser’s storage is full.'
    : 'The browser does not let this page store anything.';
}
