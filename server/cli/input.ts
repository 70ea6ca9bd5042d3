import { readFile, stat, writeFile } from 'node:fs/promises';
import { text as readStream } from 'node:stream/consumers';
import { isLocation, isModelId } from '../../core/request/endpoint.ts';
import { UsageError } from '../usage-error.ts';

export const WHERE_OPTIONS = { model: { type: 'string' }, location: { type: 'string' } } as const;

export function checkWhere({ model, location }: { model?: string; location?: string }): void {
  if (model !== undefined && !isModelId(model)) throw new UsageError(`--model "${model}" is not a model id.`);
  if (location !== undefined && !isLocation(location))
    throw new UsageError(`--location "${location}" is not global, us, eu or a region.`);
}

const MOST_BYTES = 32 * 2 ** 20;
const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it as UTF-8',
};

function fileError(verb: string, file: string, error: unknown): UsageError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new UsageError(`Cannot ${verb} ${file}: ${REASONS[code] ?? message}.`);
}

/** A file's text, with its byte order mark if it has one. `-` is standard input. */
export async function readInput(file: string): Promise<string> {
  if (file === '-') return readStream(process.stdin);
  try {
    if ((await stat(file)).size > MOST_BYTES) throw new Error(`it is over the limit of ${MOST_BYTES / 2 ** 20} MB`);
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(await readFile(file));
  } catch (error) {
    throw fileError('read', file, error);
  }
}

export const writeOutput = (file: string, text: string): Promise<void> =>
  writeFile(file, text).catch((error) => Promise.reject(fileError('write', file, error)));

/** Names from a file or a reply must not move the terminal's cursor or pose as further lines of output. */
export const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
