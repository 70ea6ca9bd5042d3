import { type Draft, newId } from '../../core/draft/draft.ts';
import { draftOf, EXAMPLES, type Example } from '../../core/examples/gallery.ts';
import { queryClient } from '../platform/config.ts';
import { type StoredDraft, storageProblem } from '../platform/storage/database.ts';
import { claim, isClaimed, type Release } from '../platform/storage/draft-locks.ts';
import {
  freeTitle,
  listStored,
  loadRows,
  loadStored,
  putStored,
  readStored,
  removeExpired,
  removeStored,
  savedDrafts,
  withoutRows,
} from '../platform/storage/drafts.ts';
import { hintAtOtherAddress, requestPersistence } from '../platform/storage/origin.ts';
import { tabStorage } from '../platform/storage/preferences.ts';
import { freeAttachments, freeWaitingAttachments } from '../platform/storage/unused-files.ts';
import { notify, notifyError } from '../ui/notices.ts';
import { currentDraft, type DraftState, useDraft } from './draft.ts';
import { recordStep } from './undo.ts';

const TAB_KEY = 'formwork.draft';
const FOLLOW_DELAY_MS = 200;

/** Carries the id of each draft that is saved to the other tabs. */
let saves: BroadcastChannel | undefined;
let release: Release | undefined;
let savedTable: { id: string; rows: unknown } | undefined;

/** Saves drafts as the files of a served folder, in place of the browser. */
type FileSaver = {
  /** False if the open draft is left to the browser. */
  save(isEdit: boolean): boolean;
  close(): void;
  /** A way back to the open file, if there is one. */
  reopener(): (() => Promise<void>) | undefined;
};
let files: FileSaver | undefined;

export function shareSavingWith(saver: FileSaver): void {
  files = saver;
}

async function save(): Promise<void> {
  const { id, draft, untouched, copyOf, typedResults } = useDraft.getState();
  try {
    tabStorage.setItem(TAB_KEY, id);
    const rows = draft.cases?.rows ?? null;
    const isTableSaved = savedTable?.id === id && savedTable.rows === rows;
    savedTable = { id, rows };
    const stored = { id, draft: withoutRows(draft), untouched, copyOf, typedResults, savedAt: Date.now() };
    await putStored(stored, isTableSaved ? undefined : rows);
    useDraft.setState({ saveProblem: undefined });
    saves?.postMessage(id);
    if (!untouched) requestPersistence();
  } catch (error) {
    savedTable = undefined;
    useDraft.setState({ saveProblem: storageProblem(error) });
  }
}

type Shown = Omit<DraftState, 'saveProblem'>;

/** While another draft takes the open one's place, which is no edit. */
let showing: 'stored' | 'file' | undefined;

function show(state: Shown, lock: Release | undefined, kind: typeof showing = 'stored'): void {
  release?.();
  release = lock;
  files?.close();
  showing = kind;
  useDraft.setState({ copyOf: undefined, copyTitle: undefined, typedResults: undefined, ...state });
  showing = undefined;
}

export const showFileDraft = (id: string, draft: Draft): void =>
  show({ id, draft, untouched: false }, undefined, 'file');

function saveChange(now: DraftState, before: DraftState): void {
  if (showing === 'file' || (now.draft === before.draft && now.typedResults === before.typedResults)) return;
  if (!files?.save(!showing && !now.untouched)) void save();
}

async function showAsNew(state: Omit<Shown, 'id'>): Promise<void> {
  const id = newId();
  show({ ...state, id }, await claim(id));
}

/** Undefined if it is gone or cannot be read. */
async function read(id: string): Promise<Shown | undefined> {
  const stored = await loadStored(id);
  const draft = stored && (await readStored(stored));
  return draft && { id, draft, untouched: stored.untouched, copyOf: stored.copyOf, typedResults: stored.typedResults };
}

async function copyOf(original: Shown): Promise<Omit<Shown, 'id'>> {
  const { id, draft, untouched, typedResults } = original;
  const copyTitle = await freeTitle(draft.title, 'copy');
  return { draft, typedResults, untouched: true, copyOf: (untouched && original.copyOf) || id, copyTitle };
}

/** The draft is read only once it is claimed, since until then another tab may be writing it. False if it cannot be read. */
async function showStored(id: string, waits = false): Promise<boolean> {
  const lock = await claim(id, waits);
  const found = await read(id);
  if (!found) lock?.();
  else if (lock) show(found, lock);
  else await showAsNew(await copyOf(found));
  return found !== undefined;
}

/** The id of the draft that the open one is an unedited copy of. */
function followedId(): string | undefined {
  const { untouched, copyOf } = useDraft.getState();
  return untouched ? copyOf : undefined;
}

/** Until it is edited, a copy shows what the other tab last saved. */
async function followOriginal(): Promise<void> {
  const id = followedId();
  const original = id && (await read(id));
  const copy = original && (await copyOf(original));
  if (copy && followedId() === id) useDraft.setState(copy);
}

/** Opens the original in place of an unedited copy, once no other tab has it open. */
async function resumeOriginal(): Promise<void> {
  const id = followedId();
  if (!id) return;
  if (navigator.locks && !(await isClaimed(id))) await showStored(id);
  else await followOriginal();
}

function followSaves(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  saves = new BroadcastChannel('formwork.saves');
  saves.onmessage = ({ data: id }) => {
    if (id !== followedId()) return;
    clearTimeout(timer);
    timer = setTimeout(() => followOriginal().catch(() => {}), FOLLOW_DELAY_MS);
  };
}

function hasUnsavedEdits(): boolean {
  const { saveProblem, untouched } = useDraft.getState();
  return saveProblem !== undefined && !untouched;
}

export function mayReplace(): boolean {
  const { saveProblem } = useDraft.getState();
  return !hasUnsavedEdits() || confirm(`${saveProblem} Your draft is not saved. Replace it anyway?`);
}

export async function openSaved(id: string): Promise<void> {
  if (mayReplace() && !(await showStored(id))) notifyError('That draft has been deleted.');
}

/** The draft that was open stays among the saved ones. Resolves to false if it had to stay open instead. */
export async function openDraft({ inputOmitted: _, ...draft }: Draft, { untouched = true } = {}): Promise<boolean> {
  if (!mayReplace()) return false;
  const before = useDraft.getState();
  const reopen = files?.reopener() ?? (() => openSaved(before.id));
  await showAsNew({ draft, untouched });
  if (!before.untouched && !before.saveProblem) {
    const back = { label: 'Go back', run: () => void reopen().catch(notifyError) };
    notify({ text: `“${before.draft.title}” is saved in your drafts.`, action: back });
  }
  return true;
}

const refreshDrafts = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['drafts'] });

/** Its unedited copies go with it. */
export async function deleteDraft(id: string): Promise<void> {
  const [stored, rows] = await Promise.all([loadStored(id), loadRows(id)]);
  if (!stored) return;
  if (!(await removeStored(id))) throw new Error('That draft is open in another tab. Close it there first.');
  recordStep({
    text: `Deleted the draft “${(stored.draft as Partial<Draft>).title || 'Untitled'}”.`,
    drafts: [stored.draft],
    async undo(): Promise<undefined> {
      // A backup may have brought it back already.
      if (!(await loadStored(id))) await putStored(stored, rows);
      await refreshDrafts();
    },
  });
  for (const other of await listStored()) if (other.untouched && other.copyOf === id) await removeStored(other.id);
  await refreshDrafts();
  freeAttachments(currentDraft);
}

const findOwnDraft = async (): Promise<StoredDraft | undefined> =>
  (await loadStored(tabStorage.getItem(TAB_KEY) ?? '')) ?? (await savedDrafts()).find(({ file }) => !file?.path);

/** Opens this tab's draft, or else the latest, or else the first example, and from then on saves every change. */
export async function restoreDraft(): Promise<void> {
  const stored = await findOwnDraft().catch(() => undefined);
  useDraft.subscribe(saveChange);
  const isShown = stored && (await showStored(stored.id, stored.id === tabStorage.getItem(TAB_KEY)));
  if (stored && !isShown) notifyError('Your last draft was saved by a newer Formwork. It was not changed.');
  if (isShown) await resumeOriginal();
  else await showAsNew({ draft: draftOf(EXAMPLES[0] as Example), untouched: true });
  if (!stored) hintAtOtherAddress();
  followSaves();
  addEventListener('beforeunload', (event) => hasUnsavedEdits() && event.preventDefault());
  removeExpired().catch(() => {});
  freeWaitingAttachments(currentDraft);
}
