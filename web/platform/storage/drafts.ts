import { Draft, newId } from '../../../core/draft/draft.ts';
import { database, type StoredDraft } from './database.ts';

/** A table's rows are stored apart. */
export const withoutRows = (draft: Draft): Draft =>
  draft.cases ? { ...draft, cases: { ...draft.cases, rows: [] } } : draft;

/** Undefined for a draft that a newer release wrote. */
export async function readStored({ id, draft }: StoredDraft): Promise<Draft | undefined> {
  const { data } = Draft.safeParse(draft);
  if (data?.cases) data.cases.rows = (await (await database()).get('tables', id)) ?? [];
  return data;
}

/** For a draft that no tab has open. */
export async function putStored(stored: StoredDraft, rows: string[][] | undefined): Promise<void> {
  const transaction = (await database()).transaction(['drafts', 'tables'], 'readwrite');
  await Promise.all([
    transaction.objectStore('drafts').put(stored),
    rows && transaction.objectStore('tables').put(rows, stored.id),
    transaction.done,
  ]);
}

/** Those that were edited, the latest first. */
export async function savedDrafts(): Promise<StoredDraft[]> {
  const all = await (await database()).getAll('drafts');
  return all.filter(({ untouched }) => !untouched).sort((a, b) => b.savedAt - a.savedAt);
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
