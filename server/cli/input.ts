import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { stat, truncate, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isLocation, isModelId } from '../../core/api/endpoint.ts';
import type { Found, FoundSchema, ImportOptions } from '../../core/import/found.ts';
import { listed } from '../../core/import/notes.ts';
import { recognise } from '../../core/import/recognise.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { UsageError } from '../usage-error.ts';

export const WHERE_OPTIONS = { model: { type: 'string' }, location: { type: 'string' } } as const;

export function checkWhere({ model, location }: { model?: string; location?: string }): void {
  if (model !== undefined && !isModelId(model)) throw new UsageError(`--model "${model}" is not a model id.`);
  if (location !== undefined && !isLocation(location))
    throw new UsageError(`--location "${location}" is not global, us, eu or a region.`);
}

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'part of its path is not a folder',
  EROFS: 'the disk is read-only',
  EACCES: 'permission was denied',
};

export function reasonOf(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
}

const fileError = (verb: string, file: string, error: unknown): UsageError =>
  new UsageError(`Cannot ${verb} ${file}: ${reasonOf(error)}.`);

const nameOf = (file: string): string => (file === '-' ? 'standard input' : file);

/** `-` is standard input. */
export async function readBytes(file: string): Promise<Buffer> {
  try {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > LIMITS.snapshotBytes) throw new Error(`it is over the limit of ${megabytes(LIMITS.snapshotBytes)}`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw fileError('read', nameOf(file), error);
  }
}

/** A file's text, with its byte order mark if it has one. */
export async function readInput(file: string, advice = 'Save it as UTF-8'): Promise<string> {
  const bytes = await readBytes(file);
  if (!isUtf8(bytes)) throw new UsageError(`Cannot read ${nameOf(file)}: it is not UTF-8 text. ${advice}.`);
  return bytes.toString();
}

/** Writes in place, which keeps links and permissions. It truncates last, so that the old text still fits if the disk fills up. */
export async function rewriteFile(file: string, before: string, after: string): Promise<void> {
  const overwrite = (text: string): Promise<void> =>
    writeFile(file, text, { flag: 'r+' }).then(() => truncate(file, Buffer.byteLength(text)));
  await overwrite(after).catch(async (error: unknown) => {
    await overwrite(before).catch(() => {});
    throw fileError('write', file, error);
  });
}

/** Names from a file or a reply must not move the terminal's cursor or pose as further lines of output. */
export const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const printError = (line: string): void => console.error(printable(line));

export const FORM_OPTIONS = { as: { type: 'string' }, name: { type: 'string' }, python: { type: 'string' } } as const;

export function checkForm({ as }: { as?: string }): void {
  if (as !== undefined && as !== 'schema' && as !== 'sample') throw new UsageError('--as takes schema or sample.');
}

export const fileProblem = (file: string, message: string, line?: number): UsageError =>
  new UsageError(printable(`${file}${line ? `:${line}` : ''}: ${message}`));

/** A file that another imports. One that cannot be read is reported where it is needed. */
const readImported = (file: string): Promise<string | undefined> =>
  stat(file)
    .then((found) => (found.isFile() ? readInput(file) : undefined))
    .catch(() => undefined);

/** What `--python` turns on. */
export const pythonFrom = async (path: string | undefined, folder?: string): Promise<ImportOptions['runPython']> =>
  path === undefined ? undefined : (await import('./python.ts')).pythonRunner(path, folder);

/** What a file holds. A text that could be read in two ways is a usage error that names the flag. */
export async function recogniseFile(
  file: string,
  text: string,
  as?: string,
  python?: string,
): Promise<Exclude<Found, { kind: 'ambiguous' | 'reply' }>> {
  const found = await recognise(text, {
    fileName: file,
    as: as as ImportOptions['as'],
    runPython: await pythonFrom(python),
    readFile: file === '-' ? undefined : (path) => readImported(join(dirname(file), path)),
  });
  if (found.kind === 'ambiguous') throw fileProblem(file, `${found.message} Say which: --as schema or --as sample.`);
  if (found.kind === 'reply') throw (await import('./explain-print.ts')).notASchema(file, found, printable);
  if (found.kind === 'error' && found.other)
    throw fileProblem(file, `${found.message} If it is a sample answer after all, give --as sample.`);
  return found;
}

export function printNotes(file: string, notes: string[]): void {
  for (const note of new Set(notes)) printError(`${file}: note: ${note}`);
}

/** Those that `--name` picks, or all of them. */
export function pickByName<T extends Pick<FoundSchema, 'name'>>(file: string, all: T[], name: string | undefined): T[] {
  const picked = all.filter((each) => name === undefined || each.name === name);
  if (picked.length > 0 || name === undefined) return picked;
  throw fileProblem(file, `There is no schema "${name}". It has ${listed(all.map((each) => each.name)) || 'none'}.`);
}
