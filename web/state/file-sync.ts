import type { Draft } from '../../core/draft/draft.ts';
import { attachmentsOf, type DraftOnDisk } from '../../core/folder/protocol.ts';
import { schemaIds, schemasById, withSchemas } from '../../core/folder/schemas.ts';
import type { FolderClient } from '../platform/folder.ts';
import { type EditedFile, storageProblem } from '../platform/storage/database.ts';
import { saveAside } from '../platform/storage/drafts.ts';
import { readFile } from '../platform/storage/files.ts';
import { UnsavedEdits } from '../platform/storage/unsaved-edits.ts';
import { messageOf } from '../ui/notices.ts';
import type { Obstacle, OpenFile } from './folder.ts';

const POLL_MS = 250;
const RETRY_MS = 1000;

export type SyncListener = {
  onDraft(draft: Draft): void;
  onStatus(file: OpenFile): void;
  /** Why the browser could not keep the edits, or undefined once it can. */
  onStorageProblem(problem: string | undefined): void;
};

/** With its own copy of the attachments. Gives the name that it is kept under. */
async function keepInBrowser(draft: Draft, note: string): Promise<string> {
  for (const { hash } of attachmentsOf(draft)) await readFile(hash);
  return saveAside(draft, note);
}

/** Keeps one draft and its files in step. Reads, saves and the user's choices take turns, so none sees another half done. */
export class FileSync {
  private version?: string;
  private revision?: string;
  /** The page's ids for the schemas at `revision`, in order. Files hold none. */
  private ids?: string[];
  private readOnly: Record<string, string> = {};
  /** The page's draft when it last matched the disk. */
  private saved?: Draft;
  private isBlank = false;
  private obstacle?: Obstacle;
  private conflicting?: DraftOnDisk;
  /** The draft that could not be saved because its table is a workbook. */
  private refused?: Draft;
  private listener?: SyncListener;
  private timer?: ReturnType<typeof setTimeout>;
  private turn: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly folder: FolderClient,
    private readonly edits: Promise<UnsavedEdits>,
    public draft: Draft,
    public path?: string,
  ) {}

  static forNewFile(folder: FolderClient, draft: Draft): FileSync {
    return new FileSync(folder, UnsavedEdits.start(), draft);
  }

  /** `blank` stands in while the file cannot be read. */
  static async open(folder: FolderClient, path: string, blank: Draft): Promise<FileSync> {
    const left = await UnsavedEdits.recover(folder.id, path).catch(() => undefined);
    const edits = left ? Promise.resolve(left.edits) : UnsavedEdits.start();
    const sync = new FileSync(folder, edits, left?.draft ?? blank, path);
    if (left) Object.assign(sync, { revision: left.file.revision, ids: left.file.ids });
    else Object.assign(sync, { saved: blank, isBlank: true });
    // Edits that were left are saved first, as only the server can tell whether they had already reached it.
    await sync.inTurn(() => sync.step());
    return sync;
  }

  get isSaved(): boolean {
    return this.draft === this.saved;
  }

  follow(listener: SyncListener): void {
    this.listener = listener;
    this.report();
    const tick = async (): Promise<void> => {
      await this.inTurn(() => this.step());
      if (this.listener) this.timer = setTimeout(tick, this.obstacle?.kind === 'failed' ? RETRY_MS : POLL_MS);
    };
    this.timer = setTimeout(tick, POLL_MS);
  }

  edit(draft: Draft): void {
    this.draft = draft;
    this.report();
    void this.keepEdits();
  }

  /** Resolves after a last try at saving. What that could not save stays in the browser. */
  async close(): Promise<void> {
    this.listener = undefined;
    clearTimeout(this.timer);
    await this.inTurn(async () => (this.isSaved ? undefined : this.step()));
    (await this.edits).release?.();
  }

  /** Ends a conflict. The other version becomes a draft in the browser, whose name is given. */
  choose(side: 'page' | 'disk'): Promise<string | undefined> {
    return this.inTurn(async () => {
      const disk = this.conflicting;
      if (!disk) return undefined;
      const other = side === 'page' ? disk.draft : this.draft;
      const title = await keepInBrowser(other, side === 'page' ? 'from disk' : 'my edits');
      this.conflicting = this.obstacle = undefined;
      if (side === 'disk') await this.take(disk);
      else {
        this.revision = disk.revision;
        // A schema that has moved into source code is not written, and would otherwise be lost.
        const sources = Object.values(this.readOnly);
        if (Object.values(disk.readOnly).some((source) => !sources.includes(source)))
          await saveAside(this.draft, 'my edits');
        this.ids = schemaIds(this.draft);
        await this.push();
      }
      return title;
    });
  }

  saveTableAsCsv(): Promise<void> {
    return this.inTurn(() => this.push(true));
  }

  saveAsNewFile(): Promise<void> {
    return this.inTurn(() => {
      this.path = this.revision = this.ids = this.saved = undefined;
      return this.push();
    });
  }

  rename(name: string): Promise<void> {
    return this.onceSaved(async (path) => {
      this.path = await this.folder.rename(path, name);
      // A file without a title is called by its name.
      await this.pull();
    });
  }

  /** The draft is kept in the browser, under the name that is given. */
  delete(): Promise<string> {
    return this.onceSaved(async (path, revision) => {
      const title = await keepInBrowser(this.draft, 'deleted file');
      await this.folder.delete(path, revision);
      this.path = undefined;
      return title;
    });
  }

  /** A failure of `work` goes to the caller, as it does not stand in the way of saving. */
  private onceSaved<T>(work: (path: string, revision: string) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.inTurn(async () => {
        await this.step();
        const { path, revision } = this;
        if (path && revision && this.isSaved && !this.obstacle) await work(path, revision).then(resolve, reject);
      }).then(() => reject(new Error('The draft and its file differ. Resolve that first.')));
    });
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T | undefined> {
    const done = this.turn
      .then(work)
      .catch((error: unknown) => {
        this.obstacle = { kind: 'failed', message: messageOf(error) };
        // The next read then gives the whole state again.
        this.version = undefined;
        return undefined;
      })
      .finally(() => this.report());
    this.turn = done;
    return done;
  }

  private report(): void {
    const { path, isSaved, isBlank, readOnly, obstacle } = this;
    this.listener?.onStatus({ path, isSaved, isBlank, readOnly, obstacle });
  }

  private async step(): Promise<void> {
    const isWaiting = this.obstacle?.kind === 'conflict' || this.obstacle?.kind === 'unreadable';
    const isRefused = this.obstacle?.kind === 'workbook' && this.refused === this.draft;
    await (this.isSaved || isWaiting || isRefused ? this.pull() : this.push());
  }

  private async pull(): Promise<void> {
    const disk = this.path === undefined ? undefined : await this.folder.read(this.path, this.version);
    if (!disk) return;
    this.version = disk.version;
    this.conflicting = this.obstacle = undefined;
    if ('problems' in disk) this.obstacle = { kind: 'unreadable', problems: disk.problems };
    else if (disk.revision === this.revision) this.takeReadOnly(disk);
    else if (this.isSaved) await this.take(disk);
    else {
      this.conflicting = disk;
      this.obstacle = { kind: 'conflict', onDisk: disk.draft };
    }
  }

  private async take({ draft, revision, readOnly }: DraftOnDisk): Promise<void> {
    const { cases } = draft;
    const selected = cases && this.draft.cases && Math.min(this.draft.cases.selected, cases.rows.length - 1);
    this.draft = this.saved =
      cases && selected ? { ...draft, cases: { ...cases, selected: Math.max(selected, 0) } } : draft;
    Object.assign(this, { revision, readOnly, ids: schemaIds(draft), isBlank: false });
    this.listener?.onDraft(this.draft);
    await this.keepEdits();
  }

  /** Source code has changed, at most. Its schemas cannot have been edited here, so that is no conflict. */
  private takeReadOnly(disk: DraftOnDisk): void {
    const wasSaved = this.isSaved;
    const texts = new Map<string, string | undefined>();
    this.readOnly = {};
    for (const [index, [diskId, text]] of [...schemasById(disk.draft)].entries()) {
      const [id, source] = [this.ids?.[index], disk.readOnly[diskId]];
      if (!id || !source) continue;
      this.readOnly[id] = source;
      texts.set(id, text);
    }
    const inPage = schemasById(this.draft);
    if ([...texts].some(([id, text]) => inPage.has(id) && inPage.get(id) !== text))
      this.draft = withSchemas(this.draft, texts);
    if (wasSaved) this.saved = this.draft;
    this.listener?.onDraft(this.draft);
  }

  private async push(asCsv = false): Promise<void> {
    const { path, revision, draft } = this;
    const request = { path, revision, draft, asCsv };
    let result = await this.folder.save(request);
    if (result.status === 'needs-attachments') {
      for (const hash of result.hashes) await this.folder.upload((await readFile(hash)) ?? '');
      result = await this.folder.save(request);
    }
    if (result.status === 'needs-attachments') throw new Error('An attachment is missing. Attach it again.');
    if (result.status === 'workbook') {
      this.refused = draft;
      this.obstacle = { kind: 'workbook', path: result.path };
      return;
    }
    this.version = undefined;
    if (result.status === 'saved') {
      Object.assign(this, { path: result.path, revision: result.revision, readOnly: result.readOnly });
      Object.assign(this, { saved: draft, ids: schemaIds(draft), obstacle: undefined, conflicting: undefined });
      await this.keepEdits();
    } else await this.pull();
  }

  private async keepEdits(): Promise<void> {
    const edits = await this.edits;
    const file: EditedFile = { folder: this.folder.id, path: this.path, revision: this.revision, ids: this.ids };
    const problem = await (this.isSaved ? edits.clear() : edits.keep(this.draft, file)).then(
      () => undefined,
      storageProblem,
    );
    this.listener?.onStorageProblem(this.isSaved ? undefined : problem);
  }
}
