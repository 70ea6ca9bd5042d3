import { MEDIA_TYPES } from '../api/files.ts';
import type { Cases, FileRef } from '../draft/draft.ts';
import { fileNameIn } from '../draft/placeholders.ts';
import { keysOf } from '../json/value.ts';
import { arranged } from './arrange.ts';
import type { Attachment } from './format.ts';
import type { FreePaths } from './free-paths.ts';
import type { Loaded } from './loaded.ts';
import { stemOf } from './name.ts';
import { extensionOf, relativePath, resolvePath, safeName } from './paths.ts';

const keyOf = ({ hash, name, mediaType }: FileRef): string => JSON.stringify([hash, name, mediaType]);

/** Decides where a draft's attachments are kept, and how the draft file names them. */
export class AttachmentPaths {
  /** Those that have no file yet. */
  readonly added: { path: string; hash: string }[] = [];
  private readonly byHash: Map<string, string>;

  constructor(
    private readonly draftPath: string,
    private readonly loaded: Loaded | undefined,
    private readonly paths: FreePaths,
  ) {
    this.byHash = new Map(loaded?.attachments);
  }

  /** `before` is what was loaded from the entries `old`, which are kept as they were written. */
  entries(files: FileRef[], old: Attachment[] = [], before: FileRef[] = []): Attachment[] {
    const kept = new Map(before.map((file, index) => [keyOf(file), old[index]] as const).reverse());
    return files.map((file) => kept.get(keyOf(file)) ?? this.newEntry(file));
  }

  /** A document that a row names goes beside the table under that name, if it can. The others are listed. */
  documents(cases: Cases, tablePath: string, old: Attachment[] | undefined): Attachment[] {
    const before = this.loaded?.draft.cases?.files ?? [];
    const listed = old?.length ? before.slice(-old.length) : [];
    const beside = new Map(before.slice(0, before.length - listed.length).map(({ name, hash }) => [name, hash]));
    const named = new Set(cases.rows.map((row) => fileNameIn(cases, row)));
    const counts = new Map<string, number>();
    for (const { name } of cases.files) counts.set(name.toLowerCase(), (counts.get(name.toLowerCase()) ?? 0) + 1);
    const elsewhere: FileRef[] = [];
    for (const file of cases.files) {
      const { name, hash, mediaType } = file;
      if (beside.get(name) === hash) continue;
      const path = resolvePath(tablePath, name);
      const isSafe =
        name.split('/').every((step) => step === safeName(step)) && MEDIA_TYPES[extensionOf(name)] === mediaType;
      const isNew = !this.loaded?.attachments.has(hash) && counts.get(name.toLowerCase()) === 1;
      if (named.has(name) && isSafe && isNew && this.paths.claim(path)) this.added.push({ path, hash });
      else elsewhere.push(file);
    }
    return this.entries(elsewhere, old, listed);
  }

  private newEntry(file: FileRef): Attachment {
    const path = this.byHash.get(file.hash) ?? this.newPath(file);
    const entry = { path: relativePath(this.draftPath, path), name: file.name, mediaType: file.mediaType };
    const short = arranged(entry, undefined, {
      name: path.replace(/^.*\//, ''),
      mediaType: MEDIA_TYPES[extensionOf(path)],
    });
    return keysOf(short).length > 1 ? (short as Attachment) : entry.path;
  }

  private newPath({ hash, name, mediaType }: FileRef): string {
    const own = extensionOf(name);
    const extension = MEDIA_TYPES[own]
      ? own
      : (Object.keys(MEDIA_TYPES).find((each) => MEDIA_TYPES[each] === mediaType) ?? '.pdf');
    const stem = safeName(MEDIA_TYPES[own] ? name.slice(0, -own.length) : name);
    const path = this.paths.claimNumbered(`${safeName(stemOf(this.draftPath))}.files/${stem}`, extension);
    this.byHash.set(hash, path);
    this.added.push({ path, hash });
    return path;
  }
}
