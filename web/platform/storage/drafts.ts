import { Draft, newId } from '../../../core/draft/draft.ts';
import { database, type StoredDraft, write } from './database.ts';
import { isClaimed } from './draft-locks.ts';

/** A table's rows are stored apart. */
export const withoutRows = (draft: Draft): Draft =>
  draft.cases ? { ...draft, cases: { ...draft.cases, rows: [] } } : draft;

/** Undefined for a draft that a newer release wrote. */
export async function readStored({ id, draft }: StoredDraft): Promise<Draft | undefined> {
  const { data } = Draft.safeParse(draft);
  if (data?.cases) data.cases.rows = (await loadRows(id)) ?? [];
  return data;
}

export const loadStored = async (id: string): Promise<StoredDraft | undefined> => (await database()).get('drafts', id);
export const loadRows = async (id: string): Promise<string[][] | undefined> => (await database()).get('tables', id);
export const listStored = async (): Promise<StoredDraft[]> => (await database()).getAll('drafts');

/** Null rows delete the draft's table, and undefined ones leave it as it is. */
export const putStored = (stored: StoredDraft, rows: string[][] | null | undefined): Promise<unknown> =>
  write(['drafts', 'tables'], (transaction) => {
    const tables = transaction.objectStore('tables');
    const writes = [
      transaction.objectStore('drafts').put(stored),
      rows === null ? tables.delete(stored.id) : rows && tables.put(rows, stored.id),
    ];
    // Committed at once, so that the write outlives a page that closes now.
    transaction.commit();
    return Promise.all(writes);
  });

export const deleteStored = (id: string): Promise<unknown> =>
  write(['drafts', 'tables'], (transaction) =>
    Promise.all([transaction.objectStore('drafts').delete(id), transaction.objectStore('tables').delete(id)]),
  );

/** False for a draft that is open in a tab, which would go on saving it without its table. */
export async function removeStored(id: string): Promise<boolean> {
  if (await isClaimed(id)) return false;
  await deleteStored(id);
  return true;
}

const UNTOUCHED_KEPT_MS = 7 * 24 * 3600 * 1000;

export async function removeExpired(): Promise<void> {
  for (const { id, untouched, savedAt } of await listStored())
    if (untouched && Date.now() - savedAt > UNTOUCHED_KEPT_MS) await removeStored(id);
  // Earlier releases left a deleted draft's table behind.
  const stores = await database();
  for (const id of await stores.getAllKeys('tables')) if (!(await loadStored(id))) await stores.delete('tables', id);
}

/** Those that were edited, the latest first. */
export async function savedDrafts(): Promise<StoredDraft[]> {
  return (await listStored()).filter(({ untouched }) => !untouched).sort((a, b) => b.savedAt - a.savedAt);
}

/** Such as “Invoice (copy)”, or “Invoice (copy 2)” if a saved draft has that name. */
export async function freeTitle(title: string, note: string): Promise<string> {
  const taken = new Set((await savedDrafts()).map(({ draft }) => (draft as Partial<Draft>).title));
  let candidate = `${title} (${note})`;
  for (let count = 2; taken.has(candidate); count++) candidate = `${title} (${note} ${count})`;
  return candidate;
}

/** Saves a version of a draft beside the others, and gives its name. */
export async function saveAside(draft: Draft, note: string): Promise<string> {
  const title = await freeTitle(draft.title, note);
  const stored = { id: newId(), draft: withoutRows({ ...draft, title }), savedAt: Date.now(), untouched: false };
  await putStored(stored, draft.cases?.rows);
  return title;
}
