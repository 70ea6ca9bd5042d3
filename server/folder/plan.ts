import type { Draft } from '../../core/draft/draft.ts';
import type { LoadOptions } from '../../core/draft-file/load.ts';
import { describeProblem, type Loaded, type ReadFile } from '../../core/draft-file/loaded.ts';
import { DRAFT_FILE_EXTENSION } from '../../core/draft-file/name.ts';
import { safeName } from '../../core/draft-file/paths.ts';
import { writeDraftFile } from '../../core/draft-file/write.ts';
import type { DraftOnDisk, SaveResult } from '../../core/folder/protocol.ts';
import { Failure } from '../failure.ts';
import { confinedReader, isTaken } from './paths.ts';
import { describe, load, MISSING } from './reading.ts';

/** The files that a save starts from. `restored` has the texts of those that have been rewritten since. */
export type Base = { loaded: Loaded; stamps: Map<string, string>; restored?: Map<string, string> };

type Save = {
  root: string;
  /** Undefined for a new draft file. */
  before?: Base;
  draft: Draft;
  asCsv: boolean;
  received: Map<string, Uint8Array>;
  options: LoadOptions;
};

export type Plan = {
  /** The draft file is last, so that it never names a file that is not there yet. */
  files: Map<string, string | Uint8Array>;
  /** What must still be true of the disk when they are written. */
  stamps: Map<string, string>;
  after: { loaded: Loaded; shown: DraftOnDisk };
};

function newDraftPath(root: string, title: string): string {
  const stem = safeName(
    title
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 60) ?? 'untitled',
  );
  let path = stem + DRAFT_FILE_EXTENSION;
  for (let number = 2; isTaken(root, path); number++) path = `${stem}-${number}${DRAFT_FILE_EXTENSION}`;
  return path;
}

/** Loads the draft as it would be after the save, which must open and must name no file that it did not name before. */
async function loadAsSaved(
  { root, before, options }: Save,
  path: string,
  files: Plan['files'],
): Promise<Plan['after']> {
  const readDisk = confinedReader(root);
  let newlyNamed: string | undefined;
  const read: ReadFile = async (file) => {
    const content = files.get(file);
    if (content !== undefined) return typeof content === 'string' ? Buffer.from(content) : content;
    if (before?.stamps.has(file)) return readDisk(file);
    if (isTaken(root, file)) newlyNamed ??= file;
    return undefined;
  };
  const loaded = await load(path, read, options);
  if (newlyNamed) {
    const advice = 'Attach that file here, or name it on disk';
    throw new Failure('forbidden', `The page cannot make a draft read \`${newlyNamed}\`. ${advice}.`);
  }
  const wrapped =
    loaded.draft && Object.values(loaded.schemas).find(({ path, isWritable }) => !isWritable && files.has(path));
  if (wrapped) {
    const advice = 'Remove what is around it, or paste it into Import';
    throw new Failure('bad-request', `\`${wrapped.path}\` must hold only a JSON Schema to stay editable. ${advice}.`);
  }
  const shown = describe(path, loaded);
  if (loaded.draft && 'draft' in shown) return { loaded, shown };
  const [problem] = loaded.problems.map(describeProblem);
  throw new Failure('bad-request', `This was not saved, as the draft file would no longer open. ${problem}`);
}

/** Works out and checks what a save would write, or says what it needs first. It changes nothing. */
export async function planSave(save: Save): Promise<Plan | SaveResult> {
  const { root, before, draft, asCsv, received } = save;
  const from = before?.loaded ?? { path: newDraftPath(root, draft.title) };
  const written = writeDraftFile(from, draft, { exists: (path) => isTaken(root, path), replacesWorkbook: asCsv });
  // A read-only schema is refused only when the page has yet to hear of a change to its source.
  const workbook = written.refused.find(({ code }) => code === 'workbook');
  if (workbook) return { status: 'workbook', path: workbook.path };
  const hashes = written.added.map(({ hash }) => hash).filter((hash) => !received.has(hash));
  if (hashes.length > 0) return { status: 'needs-attachments', hashes };

  const files: Plan['files'] = new Map([
    ...written.added.map(({ path, hash }) => [path, received.get(hash) as Uint8Array] as const),
    ...[...(before?.restored ?? []), ...written.files].sort(
      ([a], [b]) => Number(a === from.path) - Number(b === from.path),
    ),
  ] as [string, string | Uint8Array][]);
  const stamps = new Map([...[...files.keys()].map((path) => [path, MISSING] as const), ...(before?.stamps ?? [])]);
  return { files, stamps, after: await loadAsSaved(save, from.path, files) };
}
