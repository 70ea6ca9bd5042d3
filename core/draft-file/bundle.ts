import { unzipSync, zipSync } from 'fflate';
import type { Draft } from '../draft/draft.ts';
import { listed } from '../import/notes.ts';
import { LIMITS, megabytes } from '../limits.ts';
import { decode, loadDraftFile } from './load.ts';
import { describeProblem } from './loaded.ts';
import { DRAFT_FILE_EXTENSION, isDraftFileName, isZipName } from './name.ts';
import { writeDraftFile } from './write.ts';

/** Contents by path. */
export type Files = Map<string, Uint8Array>;

/** `attachments` has contents by hash, and `problem` names documents of the table that were not read. */
export type Opened = { draft: Draft; attachments: Map<string, Uint8Array>; problem: string; notes: string[] };

const MAX_UNPACKED_BYTES = 16 * LIMITS.snapshotBytes;
const MAX_PROBLEMS = 5;

const baseName = (path: string): string => path.replace(/^.*\//, '');

const schemasOf = ({ output, tools, variants = [] }: Draft): string =>
  JSON.stringify([output, ...tools, ...variants].map(({ schema }) => schema));

/** A draft as new files. `attachments` has the content of each of its own, by hash. */
export async function draftAsFiles(stem: string, draft: Draft, attachments: Map<string, Uint8Array>): Promise<Files> {
  const path = stem + DRAFT_FILE_EXTENSION;
  async function write(inlinesSchemas: boolean): Promise<Files> {
    const { files: texts, added } = writeDraftFile({ path }, draft, { inlinesSchemas });
    const files: Files = new Map([...texts].map(([name, text]) => [name, new TextEncoder().encode(text)]));
    for (const { path: name, hash } of added) files.set(name, attachments.get(hash) as Uint8Array);
    return files;
  }
  const files = await write(false);
  // In a file of its own, text that looks like a tool or a request would be unwrapped.
  const again = await loadDraftFile(path, decode(files.get(path) as Uint8Array), async (name) => files.get(name));
  return again.draft && schemasOf(again.draft) === schemasOf(draft) ? files : write(true);
}

/** A draft as one download: a zip, or the draft file alone where that is all. */
export async function packDraft(
  stem: string,
  draft: Draft,
  attachments: Map<string, Uint8Array>,
): Promise<{ name: string; bytes: Uint8Array; type: string }> {
  const files = await draftAsFiles(stem, draft, attachments);
  const name = stem + DRAFT_FILE_EXTENSION;
  const bytes = files.get(name);
  if (bytes && files.size === 1) return { name, bytes, type: 'application/yaml' };
  return { name: `${stem}.formwork.zip`, bytes: zipSync(Object.fromEntries(files)), type: 'application/zip' };
}

function unzip(bytes: Uint8Array): Files {
  let total = 0;
  const entries = unzipSync(bytes, {
    filter({ name, originalSize }) {
      total += originalSize;
      if (total > MAX_UNPACKED_BYTES) throw new Error(`it holds over ${megabytes(MAX_UNPACKED_BYTES)}`);
      return !/\/$|^__MACOSX\//.test(name);
    },
  });
  return new Map(Object.entries(entries).map(([name, content]) => [name.replaceAll('\\', '/'), content]));
}

/** The draft among some files. Throws an error that says what is missing or wrong. */
export async function draftFromFiles(files: Files): Promise<Opened> {
  const drafts = [...files.keys()].filter(isDraftFileName);
  const [path] = drafts;
  if (path === undefined)
    throw new Error(`None of the files is a draft file, whose name ends in ${DRAFT_FILE_EXTENSION}.`);
  if (drafts.length > 1) throw new Error(`There are several draft files: ${listed(drafts)}. Open one at a time.`);
  // Files that are dropped together have lost their folders. Each can stand for only one path.
  const standsFor = new Map<string, string>();
  function find(wanted: string): Uint8Array | undefined {
    const name = files.has(wanted) ? wanted : baseName(wanted);
    if ((standsFor.get(name) ?? wanted) !== wanted) return undefined;
    standsFor.set(name, wanted);
    return files.get(name);
  }
  const loaded = await loadDraftFile(path, decode(files.get(path) as Uint8Array), async (name) => find(name));
  const missing = loaded.problems.flatMap((problem) => problem.missing ?? []);
  const others = loaded.problems.filter((problem) => !problem.missing).slice(0, MAX_PROBLEMS);
  const problems = [
    ...(missing.length > 0
      ? [`${path} needs files that are not here: ${listed(missing)}. Open them together with it, or as one zip.`]
      : []),
    ...others.map(describeProblem),
  ];
  if (!loaded.draft) throw new Error(problems.join(' '));
  const attachments = new Map([...loaded.attachments].map(([hash, name]) => [hash, find(name) as Uint8Array]));
  return { draft: loaded.draft, attachments, problem: problems.join(' '), notes: loaded.notes };
}

/** The draft among files that were picked or dropped, of which any may be a zip. */
export async function openDraftFiles(picked: File[]): Promise<Opened> {
  if (picked.reduce((sum, { size }) => sum + size, 0) > MAX_UNPACKED_BYTES)
    throw new Error(`The files are over the limit of ${megabytes(MAX_UNPACKED_BYTES)}.`);
  const files: Files = new Map();
  for (const file of picked) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    try {
      for (const [name, content] of isZipName(file.name) ? unzip(bytes) : new Map([[file.name, bytes]]))
        files.set(name, content);
    } catch (error) {
      throw new Error(`Cannot unpack \`${file.name}\`: ${(error as Error).message}.`);
    }
  }
  return draftFromFiles(files);
}
