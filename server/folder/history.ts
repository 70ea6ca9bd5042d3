import type { Draft } from '../../core/draft/draft.ts';
import type { Loaded } from '../../core/draft-file/loaded.ts';
import { writeDraftFile } from '../../core/draft-file/write.ts';
import { attachmentsOf, type DraftOnDisk } from '../../core/folder/protocol.ts';
import { schemasById } from '../../core/folder/schemas.ts';
import { equal } from '../../core/json/value.ts';
import type { Base } from './plan.ts';
import { isCurrent, readOnlyIn, revisionOf } from './reading.ts';

const MAX_VERSIONS = 30;

export type Version = { loaded: Loaded; shown: DraftOnDisk; stamps: Map<string, string> };

const textsOf = ({ path, text, texts }: Loaded): Map<string, string> => new Map([...texts, [path, text]]);

/** The stamps of the files that only `earlier` names. */
const droppedSince = (earlier: Version, now: Version): Map<string, string> =>
  new Map([...earlier.stamps].filter(([path]) => !now.stamps.has(path)));

/** Whether `draft` has a schema, table or attachment that `earlier` read from a file which is no longer named. */
function bringsBack(draft: Draft, { loaded }: Version, now: Version): boolean {
  const isDropped = (path: string | undefined): boolean => path !== undefined && !now.stamps.has(path);
  const isNew = (text: string | undefined): boolean =>
    [...schemasById(draft).values()].includes(text) && ![...schemasById(now.loaded.draft).values()].includes(text);
  return (
    [...schemasById(loaded.draft)].some(([id, text]) => isDropped(loaded.schemas[id]?.path) && isNew(text)) ||
    (isDropped(loaded.table?.path) && !now.loaded.draft.cases && equal(draft.cases?.rows, loaded.draft.cases?.rows)) ||
    attachmentsOf(draft).some(({ hash }) => !now.loaded.attachments.has(hash) && loaded.attachments.has(hash))
  );
}

/** A new part under a removed one's name must not be taken for it, and so be lost or overwrite its file. */
function fitsOn(draft: Draft, earlier: Version, now: Version): boolean {
  const { files, refused } = writeDraftFile(earlier.loaded, draft);
  return refused.length === 0 && ![...droppedSince(earlier, now).keys()].some((path) => files.has(path));
}

/**
 * What a draft file was before the page's latest saves. A draft holds no paths or comments, so an undone edit gets them
 * back only by being saved on top of an earlier version. Any change on disk starts the history again.
 */
export class SaveHistory {
  private versions: (Version & { revisions: string[] })[] = [];
  /** `revision` is that of the page's own draft, whose inline schemas may be spaced otherwise than when they are read. */
  private latest?: { loaded: Loaded; shown: DraftOnDisk; revision: string };

  constructor(private readonly root: string) {}

  /** The version to save `draft` on top of. */
  async baseFor(draft: Draft, now: Version): Promise<Base> {
    if (!this.isUntouched(now)) [this.versions, this.latest] = [[], undefined];
    const revisions = new Map<string, string>();
    const revisionAs = ({ shown }: Version): string => {
      const readOnly = readOnlyIn(shown, draft);
      const key = JSON.stringify(readOnly);
      if (!revisions.has(key)) revisions.set(key, revisionOf(draft, readOnly));
      return revisions.get(key) as string;
    };
    if (this.versions.length === 0 || this.revisionsOf(now).includes(revisionAs(now))) return now;
    const earlier =
      this.versions.find((version) => version.revisions.includes(revisionAs(version))) ??
      this.versions.find((version) => bringsBack(draft, version, now));
    if (!earlier || !fitsOn(draft, earlier, now)) return now;
    const dropped = droppedSince(earlier, now);
    if (!(await isCurrent(this.root, { stamps: dropped }))) return now;
    const onDisk = textsOf(now.loaded);
    return {
      loaded: { ...earlier.loaded, attachments: new Map([...now.loaded.attachments, ...earlier.loaded.attachments]) },
      stamps: new Map([...now.stamps, ...dropped]),
      restored: new Map([...textsOf(earlier.loaded)].filter(([path, text]) => (onDisk.get(path) ?? text) !== text)),
    };
  }

  record(before: Version, draft: Draft, after: Omit<Version, 'stamps'>): void {
    const { versions } = this;
    versions.unshift({ ...before, revisions: this.revisionsOf(before) });
    this.latest = { ...after, revision: revisionOf(draft, readOnlyIn(after.shown, draft)) };
    if (versions.length <= MAX_VERSIONS) return;
    // Typing makes many versions, which must not push out the last one that named a file.
    const spare = versions.findLastIndex((each, at) => droppedSince(each, versions[at - 1] ?? each).size === 0);
    versions.splice(spare > 0 ? spare : -1, 1);
  }

  private revisionsOf({ shown }: Version): string[] {
    return [shown.revision, this.latest?.revision ?? shown.revision];
  }

  private isUntouched({ loaded, shown }: Version): boolean {
    const { latest } = this;
    return (
      latest?.shown.revision === shown.revision &&
      equal([...textsOf(latest.loaded)].sort(), [...textsOf(loaded)].sort())
    );
  }
}
