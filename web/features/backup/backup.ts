import type { IDBPTransaction, StoreNames } from 'idb';
import { equal } from '../../../core/json/value.ts';
import { pluralize } from '../../../core/wording.ts';
import { queryClient } from '../../platform/config.ts';
import { database, type Stores, storageProblem, write } from '../../platform/storage/database.ts';
import { savedDrafts, withoutRows } from '../../platform/storage/drafts.ts';
import { requestPersistence } from '../../platform/storage/origin.ts';
import { summaryOf } from '../../platform/storage/runs.ts';
import { useDraft } from '../../state/draft.ts';
import { download } from '../../ui/download.ts';
import { dismissError, notify, notifyError } from '../../ui/notices.ts';
import { commitTyping } from '../../ui/typing.ts';
import { type Entry, readBackup, writeBackup } from './format.ts';

/** The open draft is taken from the page, as a backup matters most when the storage is too full to save it. */
async function* allEntries(): AsyncGenerator<unknown> {
  const stores = await database();
  const { id, draft, untouched, typedResults } = useDraft.getState();
  const saved = await savedDrafts();
  if (!untouched) {
    const value = { id, draft: withoutRows(draft), savedAt: Date.now(), untouched, typedResults };
    yield { store: 'drafts', value, rows: draft.cases?.rows };
  }
  for (const value of saved)
    if (value.id !== id) yield { store: 'drafts', value, rows: await stores.get('tables', value.id) };
  for (const store of ['runs', 'batches', 'caseResults', 'caseRuns', 'files'] as const)
    for (const key of await stores.getAllKeys(store)) {
      const value = await stores.get(store, key);
      if (value !== undefined) yield { store, key, value };
    }
}

export async function downloadBackup(): Promise<void> {
  commitTyping();
  const day = new Date().toISOString().slice(0, 10);
  download(`formwork-backup-${day}.jsonl`, await writeBackup(allEntries()), 'application/jsonl');
}

type Writing = IDBPTransaction<Stores, StoreNames<Stores>[], 'readwrite'>;

const asWritten = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

/** A draft that differs from the one kept here is added beside it. The id that it gets is the same at each loading. */
async function addDraft(transaction: Writing, { value, rows }: Extract<Entry, { store: 'drafts' }>): Promise<boolean> {
  const [drafts, tables] = [transaction.objectStore('drafts'), transaction.objectStore('tables')];
  const own = await drafts.get(value.id);
  const ownWork = own && asWritten([own.draft, await tables.get(own.id), own.typedResults]);
  if (equal(ownWork, asWritten([value.draft, rows, value.typedResults]))) return false;
  const title = `${value.draft.title} (from backup)`;
  const added = own ? { ...value, id: `${value.id}-${value.savedAt}`, draft: { ...value.draft, title } } : value;
  if (await drafts.count(added.id)) return false;
  await Promise.all([drafts.add(added), rows && tables.put(rows, added.id)]);
  return true;
}

/** False if it is here already. Nothing is ever overwritten. */
async function add(transaction: Writing, entry: Entry): Promise<boolean> {
  if (entry.store === 'drafts') return addDraft(transaction, entry);
  const store = transaction.objectStore(entry.store);
  const key = entry.store === 'runs' || entry.store === 'batches' ? entry.value.id : entry.key;
  if (await store.count(key)) return false;
  await store.add(entry.value, store.keyPath ? undefined : key);
  if (entry.store === 'runs') await transaction.objectStore('summaries').put(summaryOf(entry.value));
  return true;
}

/** All or nothing. Gives the store of each record that was added. */
async function addAll(entries: Entry[]): Promise<Entry['store'][]> {
  const added: Entry['store'][] = [];
  await write([...(await database()).objectStoreNames], async (transaction) => {
    try {
      for (const entry of entries) if (await add(transaction, entry)) added.push(entry.store);
    } catch (error) {
      if (!transaction.error) transaction.abort();
      throw error;
    }
  });
  return added;
}

const NAMES = [
  ['drafts', 'draft', 'drafts'],
  ['runs', 'run', 'runs'],
  ['batches', 'batch', 'batches'],
  ['caseResults', 'case result', 'case results'],
  ['files', 'file', 'files'],
] as const;

export async function loadBackup(file: File): Promise<void> {
  dismissError();
  const { entries, unreadable } = await readBackup(file);
  const added = await addAll(entries).catch((error: unknown) => {
    throw new Error(`Nothing was loaded. ${storageProblem(error)}`);
  });
  requestPersistence();
  void queryClient.invalidateQueries({
    predicate: ({ queryKey }) => ['drafts', 'runs', 'batches'].includes(String(queryKey[0])),
  });
  const counts = NAMES.flatMap(([store, one, many]) => {
    const { length } = added.filter((each) => each === store);
    return length > 0 ? pluralize(length, one, many) : [];
  });
  if (counts.length > 0) notify({ text: `Added ${new Intl.ListFormat('en-GB').format(counts)}.` });
  else if (unreadable === 0) notify({ text: 'Everything in this backup is already here.' });
  if (unreadable > 0)
    notifyError(`${pluralize(unreadable, 'record')} of the backup could not be read, and may need a newer Formwork.`);
}
