import { Draft, newId } from '../../core/draft/draft.ts';
import { draftOf, EXAMPLES, type Example } from '../examples/gallery.ts';
import { database, type StoredDraft, storageProblem } from '../storage/database.ts';
import { ofTab } from '../storage/preferences.ts';
import { notify, notifyError } from '../ui/notices.ts';
import { claim, isClaimed, type Release } from './locks.ts';
import { useDraft } from './store.ts';

const TAB_KEY = 'formwork.draft';
const UNTOUCHED_KEPT_MS = 7 * 24 * 3600 * 1000;

let release: Release | undefined;
let savedTable: { id: string; rows: unknown } | undefined;

async function save(): Promise<void> {
  const { id, draft, untouched, copyOf } = useDraft.getState();
  try {
    ofTab.setItem(TAB_KEY, id);
    const transaction = (await database()).transaction(['drafts', 'tables'], 'readwrite');
    const tables = transaction.objectStore('tables');
    const { cases } = draft;
    const slim = cases ? { ...draft, cases: { ...cases, rows: [] } } : draft;
    const isNew = savedTable?.id !== id || savedTable.rows !== cases?.rows;
    const written = Promise.all([
      transaction.objectStore('drafts').put({ id, draft: slim, untouched, copyOf, savedAt: Date.now() }),
      isNew && (cases ? tables.put(cases.rows, id) : tables.delete(id)),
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
async function readStored({ id, draft }: StoredDraft): Promise<Draft | undefined> {
  const { data } = Draft.safeParse(draft);
  if (data?.cases) data.cases.rows = (await (await database()).get('tables', id)) ?? [];
  return data;
}

/** Those that were edited, the latest first. */
export async function savedDrafts(): Promise<StoredDraft[]> {
  const all = await (await database()).getAll('drafts');
  return all.filter(({ untouched }) => !untouched).sort((a, b) => b.savedAt - a.savedAt);
}

function show(
  state: { id: string; draft: Draft; untouched: boolean; copyOf?: string },
  lock: Release | undefined,
): void {
  release?.();
  release = lock;
  useDraft.setState({ copyOf: undefined, ...state });
}

async function showAsNew(draft: Draft, untouched: boolean, copyOf?: string): Promise<void> {
  const id = newId();
  show({ id, draft, untouched, copyOf }, await claim(id));
}

/** The draft is read only once it is claimed, since until then another tab may be writing it. False if it cannot be read. */
async function showStored(id: string, waits = false): Promise<boolean> {
  const lock = await claim(id, waits);
  const stored = await (await database()).get('drafts', id);
  const draft = stored && (await readStored(stored));
  if (!stored || !draft) lock?.();
  else if (lock) show({ id, draft, untouched: stored.untouched, copyOf: stored.copyOf }, lock);
  else await showAsNew(draft, true, (stored.untouched && stored.copyOf) || id);
  return draft !== undefined;
}

function mayReplace(): boolean {
  const { saveProblem, untouched } = useDraft.getState();
  return !saveProblem || untouched || confirm(`${saveProblem} Your draft is not saved. Replace it all the same?`);
}

export async function openSaved(id: string): Promise<void> {
  if (mayReplace() && !(await showStored(id))) notifyError('That draft has been deleted.');
}

/** The draft that was open stays among the saved ones. Resolves to false if it had to stay open instead. */
export async function openDraft(draft: Draft, { untouched = true } = {}): Promise<boolean> {
  if (!mayReplace()) return false;
  const before = useDraft.getState();
  await showAsNew(draft, untouched);
  if (!before.untouched && !before.saveProblem) {
    const back = { label: 'Go back', run: () => void openSaved(before.id).catch(notifyError) };
    notify({ text: `“${before.draft.title}” is kept among your drafts.`, action: back });
  }
  return true;
}

/** False for a draft that is open in a tab, which would go on saving it without its table. */
async function discard(id: string): Promise<boolean> {
  if (await isClaimed(id)) return false;
  await (await database()).delete('drafts', id);
  return true;
}

/** Its unedited copies go with it. False if it is open in a tab. */
export async function deleteDraft(id: string): Promise<boolean> {
  if (!(await discard(id))) return false;
  for (const other of await (await database()).getAll('drafts'))
    if (other.untouched && other.copyOf === id) await discard(other.id);
  return true;
}

async function findOwnDraft(): Promise<StoredDraft | undefined> {
  const own = await (await database()).get('drafts', ofTab.getItem(TAB_KEY) ?? '');
  return own ?? (await savedDrafts())[0];
}

async function forgetUntouched(): Promise<void> {
  for (const { id, untouched, savedAt } of await (await database()).getAll('drafts')) {
    if (untouched && Date.now() - savedAt > UNTOUCHED_KEPT_MS) await discard(id);
  }
  // A deleted draft's table waits until now, so that the deletion can be undone.
  const stores = await database();
  for (const id of await stores.getAllKeys('tables'))
    if ((await stores.count('drafts', id)) === 0) await stores.delete('tables', id);
}

/** Opens this tab's draft, or else the latest, or else the first example, and from then on saves every change. */
export async function restoreDraft(): Promise<void> {
  const stored = await findOwnDraft().catch(() => undefined);
  useDraft.subscribe((now, before) => now.draft !== before.draft && void save());
  const isShown = stored && (await showStored(stored.id, stored.id === ofTab.getItem(TAB_KEY)));
  if (stored && !isShown) notifyError('Your last draft was saved by a newer Formwork. It is left as it is.');
  if (!isShown) await showAsNew(draftOf(EXAMPLES[0] as Example), true);
  addEventListener('beforeunload', (event) => {
    const { saveProblem, untouched } = useDraft.getState();
    if (saveProblem && !untouched) event.preventDefault();
  });
  forgetUntouched().catch(() => {});
}
