import { realpath, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { parseDocument } from 'yaml';
import type { Draft } from '../../core/draft/draft.ts';
import type { LoadOptions } from '../../core/draft-file/load.ts';
import { stemOf } from '../../core/draft-file/name.ts';
import {
  attachmentsOf,
  type DraftOnDisk,
  type ListedDraft,
  type SaveRequest,
  type SaveResult,
  type UnreadableDraft,
} from '../../core/folder/protocol.ts';
import { Failure } from '../failure.ts';
import { UsageError } from '../usage-error.ts';
import { SaveHistory, type Version } from './history.ts';
import { findDraftFiles } from './list.ts';
import { deleteDraftFile, renameDraftFile } from './manage.ts';
import { confinedReader } from './paths.ts';
import { planSave } from './plan.ts';
import { isCurrent, type Reading, readDraftFile, readOnlyIn, revisionOf, sha256 } from './reading.ts';
import { writeFiles } from './write.ts';

/** The answer for a page whose draft is on disk, in that page's own ids. */
function savedAs(shown: DraftOnDisk, inPage: Draft): SaveResult & { status: 'saved' } {
  return { status: 'saved', path: shown.path, revision: shown.revision, readOnly: readOnlyIn(shown, inPage) };
}

/** The folder of `formwork serve FOLDER`. */
export class ServedFolder {
  readonly id: string;
  readonly name: string;
  /** Every draft file that was ever listed, so that one that goes away is reported and not refused. */
  private readonly known = new Set<string>();
  private readonly readings = new Map<string, Reading>();
  private readonly histories = new Map<string, SaveHistory>();
  /** The paths of every attachment that a draft file has named, by hash, since the page can undo a removal. */
  private readonly named = new Map<string, Set<string>>();
  /** Attachments from the page, by hash, until a save gives them a file. */
  private readonly received = new Map<string, Uint8Array>();
  private turn: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly root: string,
    private readonly options: LoadOptions,
  ) {
    this.id = sha256(root).slice(0, 16);
    this.name = basename(root);
  }

  static async open(path: string, options: LoadOptions = {}): Promise<ServedFolder> {
    const found = await stat(path).catch(() => undefined);
    if (!found?.isDirectory()) throw new UsageError(`${path} is not a folder.`);
    return new ServedFolder(await realpath(path), options);
  }

  async list(): Promise<ListedDraft[]> {
    const read = confinedReader(this.root);
    const listed: ListedDraft[] = [];
    for (const path of await this.findPaths()) {
      const bytes = await read(path).catch(() => undefined);
      const title = bytes && parseDocument(Buffer.from(bytes).toString()).get('title');
      listed.push({ path, title: typeof title === 'string' ? title : stemOf(path) });
    }
    return listed;
  }

  read(path: string): Promise<DraftOnDisk | UnreadableDraft> {
    return this.inTurn(async () => (await this.reading(path)).shown);
  }

  async attachment(hash: string): Promise<Uint8Array> {
    for (const path of this.named.get(hash) ?? []) {
      const bytes = await confinedReader(this.root)(path).catch(() => undefined);
      if (bytes && sha256(bytes) === hash) return bytes;
    }
    throw new Failure('not-found', 'No draft file names this attachment.');
  }

  receive(bytes: Uint8Array): void {
    this.received.set(sha256(bytes), bytes);
  }

  save(request: SaveRequest): Promise<SaveResult> {
    return this.inTurn(() => this.saveNow(request));
  }

  rename(path: string, name: string): Promise<string> {
    return this.inTurn(async () => {
      await this.reading(path);
      return renameDraftFile(this.root, path, name);
    });
  }

  /** Only at the revision that the page has seen, and has a copy of. */
  delete(path: string, revision: string): Promise<void> {
    return this.inTurn(async () => {
      const { shown } = await this.reading(path);
      if ('problems' in shown || shown.revision !== revision)
        throw new Failure('bad-request', `\`${path}\` has changed on disk, so it was not deleted.`);
      await deleteDraftFile(this.root, path);
    });
  }

  private async saveNow({ path, revision, draft, asCsv = false }: SaveRequest): Promise<SaveResult> {
    const { root, options, received } = this;
    let now: Version | undefined;
    if (path !== undefined) {
      const { loaded, shown, stamps } = await this.reading(path);
      if (!loaded.draft || 'problems' in shown) return { status: 'changed' };
      // The disk may hold this very draft, if the answer to an earlier save was lost.
      if (revision !== shown.revision) {
        const result = savedAs(shown, draft);
        return revisionOf(draft, result.readOnly) === shown.revision ? result : { status: 'changed' };
      }
      now = { loaded, shown, stamps };
    }
    const history = this.histories.get(path ?? '') ?? new SaveHistory(root);
    const before = now && (await history.baseFor(draft, now));
    const plan = await planSave({ root, before, draft, asCsv, received, options });
    if ('status' in plan) return plan;
    if (!(await writeFiles(root, plan.files, () => isCurrent(root, plan)))) return { status: 'changed' };
    const { shown } = plan.after;
    this.known.add(shown.path);
    this.histories.set(shown.path, history);
    if (now) history.record(now, draft, plan.after);
    for (const { hash } of attachmentsOf(draft)) received.delete(hash);
    return savedAs(shown, draft);
  }

  private async findPaths(): Promise<string[]> {
    const paths = await findDraftFiles(this.root);
    for (const path of paths) this.known.add(path);
    return paths;
  }

  private async reading(path: string): Promise<Reading> {
    if (!this.known.has(path) && !(await this.findPaths()).includes(path))
      throw new Failure('not-found', `\`${path}\` is not a draft file of this folder.`);
    const last = this.readings.get(path);
    if (last && (await isCurrent(this.root, last))) return last;
    const reading = await readDraftFile(this.root, path, this.options);
    this.readings.set(path, reading);
    for (const [hash, file] of reading.loaded.draft ? reading.loaded.attachments : [])
      this.named.set(hash, (this.named.get(hash) ?? new Set<string>()).add(file));
    return reading;
  }

  /** One at a time, so that two tabs cannot both pass the check of a revision, and none reads a save half done. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => {});
    return done;
  }
}
