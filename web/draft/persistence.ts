import { Draft, newId } from '../../core/draft/draft.ts';
import { draftOf, EXAMPLES, type Example } from '../examples/gallery.ts';
import { database, type StoredDraft, storageProblem } from '../storage/database.ts';
import { notify } from '../ui/notices.ts';
import { useDraft } from './store.ts';

const TAB_KEY = 'formwork.draft';
const UNTOUCHED_KEPT_MS = 7 * 24 * 3600 * 1000;
/** On a reload, the page that is leaving may hold its lock a moment longer. */
const LOCK_PATIENCE_MS = 2000;

const lockOf = (id: string): string => `formwork.draft.${id}`;

let release: (() => void) | undefined;

/** Only the tab that holds a draft's lock writes it. Where there are no locks, every tab works on its own copy. */
function claim(id: string, waits = false): Promise<boolean> {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(false);
    const hold = (lock: Lock | null): Promise<void> | void =>
      lock
        ? new Promise((done) => {
            release?.();
            release = done;
            resolve(true);
          })
        : resolve(false);
    const options = waits ? { signal: AbortSignal.timeout(LOCK_PATIENCE_MS) } : { ifAvailable: true };
    navigator.locks.request(lockOf(id), options, hold).catch(() => resolve(false));
  });
}

let savedTable: { id: string; rows: unknown } | undefined;

async function save(): Promise<void> {
  const { id, draft, untouched } = useDraft.getState();
  try {
    sessionStorage.setItem(TAB_KEY, id);
    const transaction = (await database()).transaction(['drafts', 'tables'], 'readwrite');
    const { cases } = draft;
    const slim = cases ? { ...draft, cases: { ...cases, rows: [] } } : draft;
    const isNew = savedTable?.id !== id || savedTable.rows !== cases?.rows;
    const written = Promise.all([
      transaction.objectStore('drafts').put({ id, draft: slim, untouched, savedAt: Date.now() }),
      cases && isNew && transaction.objectStore('tables').put(cases.rows, id),
    ]);
    savedTable = { id, rows: cases?.rows };
    // Committed at once, so that the write outlives a page that closes now.
    transaction.commit();
    await Promise.all([written, transaction.done]);
    useDraft.setState({ saveProblem: undefined });
  } catch (error) {
    savedTable = undefined;
    useDraft.setState({ saveProblem: storageProblem(error) });
  }
}

/** Undefined for a draft that a newer release wrote. */
export async function readStored({ id, draft }: StoredDraft): Promise<Draft | undefined> {
  const { data } = Draft.safeParse(draft);
  if (data?.cases) data.cases.rows = (await (await database()).get('tables', id)) ?? [];
  return data;
}

/** Those that were edited, the latest first. */
export async function savedDrafts(): Promise<StoredDraft[]> {
  const all = await (await database()).getAll('drafts');
  return all.filter(({ untouched }) => !untouched).sort((a, b) => b.savedAt - a.savedAt);
}

async function show(draft: Draft, untouched: boolean, storedId?: string): Promise<void> {
  const isOurs =
    storedId !== undefined && (await claim(storedId, !release && storedId === sessionStorage.getItem(TAB_KEY)));
  const id = isOurs ? storedId : newId();
  if (!isOurs) await claim(id);
  useDraft.setState({ id, draft, untouched: untouched || (storedId !== undefined && !isOurs) });
}

/** The draft that was open stays among the saved ones. Resolves to false if it had to stay open instead. */
export async function openDraft(
  draft: Draft,
  { untouched = true, storedId }: { untouched?: boolean; storedId?: string } = {},
): Promise<boolean> {
  const before = useDraft.getState();
  if (
    before.saveProblem &&
    !before.untouched &&
    !confirm(`${before.saveProblem} Your draft is not saved. Replace it all the same?`)
  )
    return false;
  await show(draft, untouched, storedId);
  if (!before.untouched && !before.saveProblem && !storedId) {
    const back = {
      label: 'Go back',
      run: () => void openDraft(before.draft, { untouched: false, storedId: before.id }),
    };
    notify({ text: `“${before.draft.title}” is kept among your drafts.`, action: back });
  }
  return true;
}

/** False for a draft that is open in a tab, which would go on saving it without its table. */
export async function deleteDraft(id: string): Promise<boolean> {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  if (held.some(({ name }) => name === lockOf(id))) return false;
  await (await database()).delete('drafts', id);
  return true;
}

async function findOwnDraft(): Promise<StoredDraft | undefined> {
  const own = await (await database()).get('drafts', sessionStorage.getItem(TAB_KEY) ?? '');
  return own ?? (await savedDrafts())[0];
}

async function forgetUntouched(): Promise<void> {
  for (const { id, untouched, savedAt } of await (await database()).getAll('drafts')) {
    if (untouched && Date.now() - savedAt > UNTOUCHED_KEPT_MS) await deleteDraft(id);
  }
  // A deleted draft's table waits until now, so that the deletion can be undone.
  const stores = await database();
  for (const id of await stores.getAllKeys('tables'))
    if ((await stores.count('drafts', id)) === 0) await stores.delete('tables', id);
}

/** Opens this tab's draft, or else the latest, or else the first example, and from then on saves every change. */
export async function restoreDraft(): Promise<void> {
  const stored = await findOwnDraft().catch(() => undefined);
  const data = stored && (await readStored(stored));
  if (stored && !data)
    notify({ text: 'Your last draft was saved by a newer Formwork. It is left as it is.', isError: true });
  useDraft.subscribe((now, before) => now.draft !== before.draft && void save());
  if (stored && data) await show(data, stored.untouched, stored.id);
  else await show(draftOf(EXAMPLES[0] as Example), true);
  addEventListener('beforeunload', (event) => {
    const { saveProblem, untouched } = useDraft.getState();
    if (saveProblem && !untouched) event.preventDefault();
  });
  forgetUntouched().catch(() => {});
}
