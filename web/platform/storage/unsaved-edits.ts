import { type Draft, newId } from '../../../core/draft/draft.ts';
import type { EditedFile } from './database.ts';
import { claim, type Release } from './draft-locks.ts';
import { deleteStored, putStored, readStored, savedDrafts, withoutRows } from './drafts.ts';

/** Holds a draft file's edits in the browser until they are on disk. It is an ordinary stored draft, so backups have it. */
export class UnsavedEdits {
  private rows: unknown;

  private constructor(
    readonly id: string,
    readonly release: Release | undefined,
  ) {}

  static async start(): Promise<UnsavedEdits> {
    const id = newId();
    return new UnsavedEdits(id, await claim(id));
  }

  /** Takes over the edits that a closed or reloaded tab left for this file. */
  static async recover(
    folder: string,
    path: string,
  ): Promise<{ edits: UnsavedEdits; draft: Draft; file: EditedFile } | undefined> {
    for (const stored of await savedDrafts()) {
      if (stored.file?.folder !== folder || stored.file.path !== path) continue;
      const release = await claim(stored.id, true);
      const draft = release && (await readStored(stored));
      if (draft) return { edits: new UnsavedEdits(stored.id, release), draft, file: stored.file };
      release?.();
    }
    return undefined;
  }

  async keep(draft: Draft, file: EditedFile): Promise<void> {
    const rows = draft.cases?.rows ?? null;
    const isTableKept = rows === this.rows;
    this.rows = rows;
    const stored = { id: this.id, draft: withoutRows(draft), untouched: false, savedAt: Date.now(), file };
    await putStored(stored, isTableKept ? undefined : rows).catch((error: unknown) => {
      this.rows = undefined;
      throw error;
    });
  }

  async clear(): Promise<void> {
    this.rows = undefined;
    await deleteStored(this.id);
  }
}
