import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Draft } from '../../core/draft/draft.ts';
import { decode, type LoadOptions, loadDraftFile } from '../../core/draft-file/load.ts';
import type { Loaded, NotLoaded, ReadFile } from '../../core/draft-file/loaded.ts';
import type { DraftOnDisk, UnreadableDraft } from '../../core/folder/protocol.ts';
import { schemaIds, withSchemas } from '../../core/folder/schemas.ts';
import { isObject } from '../../core/json/value.ts';
import { confinedReader } from './paths.ts';

/** A draft file as it was read, with a stamp of each file that was asked for, whether or not it was there. */
export type Reading = { loaded: Loaded | NotLoaded; shown: DraftOnDisk | UnreadableDraft; stamps: Map<string, string> };

export const MISSING = 'missing';

export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** Polled rather than watched: this also sees a rename over the file, a replaced folder and a mounted disk. */
export const stampOf = (root: string, path: string): Promise<string> =>
  stat(resolve(root, path), { bigint: true }).then(
    ({ ino, size, mtimeNs, ctimeNs }) => `${ino} ${size} ${mtimeNs} ${ctimeNs}`,
    () => MISSING,
  );

export async function isCurrent(root: string, { stamps }: Pick<Reading, 'stamps'>): Promise<boolean> {
  const matches = await Promise.all([...stamps].map(async ([path, stamp]) => (await stampOf(root, path)) === stamp));
  return matches.every(Boolean);
}

/** Leaves out what the page cannot edit or the files do not hold: read-only schemas, ids and the order of keys. */
export function revisionOf(draft: Draft, readOnly: Record<string, string>): string {
  const editable = withSchemas(draft, new Map(Object.entries(readOnly)));
  const withoutUnread = ({ unread: _, ...part }: { unread?: string[] }): object => part;
  const parts = {
    ...editable,
    output: withoutUnread(editable.output),
    tools: editable.tools.map(withoutUnread),
    cases: draft.cases && { ...draft.cases, selected: 0 },
  };
  const ordered = (value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return sha256(
    JSON.stringify(parts, (key, value) => (key === 'id' && typeof value === 'string' ? undefined : ordered(value))),
  );
}

/** A file's read-only schemas, by the ids that they have in a page's draft. */
export function readOnlyIn({ draft, readOnly }: DraftOnDisk, inPage: Draft): Record<string, string> {
  const [diskIds, pageIds] = [schemaIds(draft), schemaIds(inPage)];
  return Object.fromEntries(Object.entries(readOnly).map(([id, source]) => [pageIds[diskIds.indexOf(id)], source]));
}

export function describe(path: string, loaded: Loaded | NotLoaded): DraftOnDisk | UnreadableDraft {
  const problems = loaded.problems.map(({ file, line, message }) => ({ path: file, line, message }));
  if (!loaded.draft) return { path, problems, version: sha256(JSON.stringify(problems)) };
  const { draft, schemas } = loaded;
  const sources = Object.entries(schemas).filter(([, { isWritable }]) => !isWritable);
  const readOnly = Object.fromEntries(sources.map(([id, { path, name }]) => [id, name ? `${path}#${name}` : path]));
  const version = sha256(JSON.stringify([draft, readOnly]));
  return { path, draft, readOnly, version, revision: revisionOf(draft, readOnly) };
}

export async function load(path: string, read: ReadFile, options: LoadOptions): Promise<Loaded | NotLoaded> {
  const text = await read(path)
    .then((bytes) => bytes && decode(bytes))
    .catch(() => null);
  if (text === undefined) return { problems: [{ file: path, code: 'missing-file', message: 'The file is gone.' }] };
  if (text === null)
    return { problems: [{ file: path, code: 'unreadable-file', message: 'It cannot be read as UTF-8 text.' }] };
  return loadDraftFile(path, text, read, options);
}

export async function readDraftFile(root: string, path: string, options: LoadOptions): Promise<Reading> {
  const stamps = new Map<string, string>();
  const read = confinedReader(root);
  const stampAndRead: ReadFile = async (file) => {
    // Stamped first, so that a change during the reading is noticed later.
    if (!stamps.has(file)) stamps.set(file, await stampOf(root, file));
    return read(file);
  };
  const loaded = await load(path, stampAndRead, options);
  return { loaded, shown: describe(path, loaded), stamps };
}
