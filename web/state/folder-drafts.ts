import { shallow } from 'zustand/shallow';
import { newDraft, newId } from '../../core/draft/draft.ts';
import type { ListedDraft } from '../../core/folder/protocol.ts';
import { FolderClient } from '../platform/folder.ts';
import { fetchMissingFilesWith } from '../platform/storage/files.ts';
import { browserStorage, tabStorage } from '../platform/storage/preferences.ts';
import { notify, notifyError } from '../ui/notices.ts';
import { useDraft } from './draft.ts';
import { FileSync } from './file-sync.ts';
import { useFolder } from './folder.ts';
import { mayReplace, shareSavingWith, showFileDraft } from './saved-drafts.ts';

let folder: FolderClient;
let open: FileSync | undefined;
let closing: Promise<void> = Promise.resolve();
let latestOpening = 0;

const lastOpenKey = (): string => `formwork.folder.${folder.id}`;
/** Batches belong to a draft's id, so a file keeps the one that it first had. */
const draftIdKey = (path: string): string => `formwork.folder.${folder.id}/${path}`;

function follow(sync: FileSync): void {
  open = sync;
  sync.follow({
    onDraft: (draft) => useDraft.setState({ draft }),
    onStorageProblem: (saveProblem) => useDraft.setState({ saveProblem }),
    onStatus(file) {
      const before = useFolder.getState().file;
      if (!shallow(file, before)) useFolder.setState({ file });
      if (!file.path || file.path === before?.path) return;
      browserStorage.setItem(draftIdKey(file.path), useDraft.getState().id);
      for (const storage of [tabStorage, browserStorage]) storage.setItem(lastOpenKey(), file.path);
    },
  });
}

function closeFile(): void {
  const sync = open;
  open = undefined;
  useFolder.setState({ file: undefined });
  // A reload then stays with the draft that took the file's place.
  tabStorage.setItem(lastOpenKey(), '');
  if (!sync) return;
  closing = sync.close().then(() => {
    if (!sync.isSaved)
      notifyError(`Your edits to “${sync.draft.title}” are not on disk. They are kept in this browser.`);
  });
}

/** Takes every change of a file's draft, and the first edit of any other, which makes it a file. */
function saveToFile(isEdit: boolean): boolean {
  const { draft } = useDraft.getState();
  if (open) {
    if (open.draft !== draft) open.edit(draft);
  } else if (isEdit) {
    const sync = FileSync.forNewFile(folder, draft);
    follow(sync);
    sync.edit(draft);
  }
  return open !== undefined;
}

export const listFiles = (): Promise<ListedDraft[]> => folder.list();

export async function openFile(path: string): Promise<void> {
  if (path === open?.path || !mayReplace()) return;
  const opening = ++latestOpening;
  await closing;
  const sync = await FileSync.open(folder, path, newDraft({ title: path }));
  if (opening !== latestOpening) return sync.close();
  showFileDraft(browserStorage.getItem(draftIdKey(path)) ?? newId(), sync.draft);
  follow(sync);
}

export async function chooseVersion(side: 'page' | 'disk'): Promise<void> {
  const title = await open?.choose(side);
  if (title) notify({ text: `The other version is kept in this browser as “${title}”.` });
}

export const saveTableAsCsv = async (): Promise<void> => open?.saveTableAsCsv();
export const saveAsNewFile = async (): Promise<void> => open?.saveAsNewFile();

export async function renameFile(name: string): Promise<void> {
  const [sync, before] = [open, open?.path];
  await sync?.rename(name);
  if (before && sync?.path !== before) browserStorage.removeItem(draftIdKey(before));
}

export async function deleteFile(): Promise<void> {
  const [sync, path] = [open, open?.path];
  if (!sync || !path) return;
  const title = await sync.delete();
  const [next] = await listFiles();
  if (next) await openFile(next.path);
  else showFileDraft(newId(), newDraft());
  notify({ text: `Deleted \`${path}\`. A copy is kept in this browser as “${title}”.` });
}

/** Opens this tab's draft file, or else the latest, or else the first. */
export async function startFolder({ id, name }: { id: string; name: string }): Promise<void> {
  folder = new FolderClient(id);
  useFolder.setState({ name });
  fetchMissingFilesWith((hash) => folder.download(hash));
  shareSavingWith({
    save: saveToFile,
    close: closeFile,
    reopener() {
      const sync = open;
      return sync && (() => closing.then(() => (sync.path ? openFile(sync.path) : undefined)));
    },
  });
  addEventListener('beforeunload', (event) => open && !open.isSaved && event.preventDefault());

  const own = tabStorage.getItem(lastOpenKey());
  if (own === '') return;
  const paths = (await listFiles()).map(({ path }) => path);
  const path = [own, browserStorage.getItem(lastOpenKey())].find((last) => last && paths.includes(last)) ?? paths[0];
  if (path && !open) await openFile(path);
}
