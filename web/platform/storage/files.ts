import { ATTACHABLE, mediaTypeOf, PDF_TYPE, SIGNATURE_BYTES, sizeProblem, withFiles } from '../../../core/api/files.ts';
import type { FileRef } from '../../../core/draft/draft.ts';
import { bytesOf, hashOf } from '../../../core/import/bytes.ts';
import { LIMITS } from '../../../core/limits.ts';
import { database, storageProblem } from './database.ts';
import { holdFiles } from './file-locks.ts';

const NOT_ATTACHABLE = 'is not a JPEG, PNG, GIF, WebP or PDF file';
const SETTLING_MS = 60_000;

async function put(hash: string, base64: string): Promise<void> {
  // A file is stored a moment before a draft names it.
  setTimeout(holdFiles([hash]), SETTLING_MS);
  await (await database()).put('files', base64, hash);
}

async function refusal(file: File, mediaType: string, isRecognised: boolean): Promise<string | undefined> {
  if (!ATTACHABLE.includes(mediaType)) return NOT_ATTACHABLE;
  const tooLarge = sizeProblem(mediaType, file.size);
  if (tooLarge) return tooLarge;
  if (mediaType === PDF_TYPE)
    return (await file.slice(0, 1024).text()).includes('%PDF') ? undefined : 'is not a readable PDF';
  const image = await createImageBitmap(file).catch(() => undefined);
  if (!image) return 'is not a readable image';
  if (!isRecognised) return NOT_ATTACHABLE;
  return Math.max(image.width, image.height) > LIMITS.imagePixels
    ? `is over ${LIMITS.imagePixels} pixels on a side, which is the limit`
    : undefined;
}

function base64Of(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** For content from someone else, which must not pose as an attachment of the user's own. */
export async function storeContent(hash: string, base64: string): Promise<void> {
  if ((await hashOf(bytesOf(base64))) !== hash) throw new Error('An attachment in the snapshot is damaged.');
  await put(hash, base64);
}

export async function storeFile(file: File): Promise<FileRef> {
  // The API rejects an image whose bytes are of another type than its name says.
  const sniffed = mediaTypeOf(new Uint8Array(await file.slice(0, SIGNATURE_BYTES).arrayBuffer()));
  const mediaType = sniffed ?? file.type;
  const reason = await refusal(file, mediaType, sniffed !== undefined);
  if (reason) throw new Error(`\`${file.name}\` ${reason}.`);
  const hash = await hashOf(await file.arrayBuffer());
  const content = await base64Of(file);
  await put(hash, content).catch((error: unknown) => {
    throw new Error(`\`${file.name}\` was not attached. ${storageProblem(error)}`);
  });
  return { hash, name: file.name, mediaType, size: file.size };
}

let fetchMissing: ((hash: string) => Promise<string>) | undefined;

/** A served folder's attachments are fetched when they are first needed, and then kept for the runs that used them. */
export function fetchMissingFilesWith(fetchFile: (hash: string) => Promise<string>): void {
  fetchMissing = fetchFile;
}

export async function readFile(hash: string): Promise<string | undefined> {
  const stored = await (await database()).get('files', hash);
  if (stored !== undefined) return stored;
  const fetched = await fetchMissing?.(hash).catch(() => undefined);
  if (fetched !== undefined) await put(hash, fetched).catch(() => {});
  return fetched;
}

/** A kept request as the bytes to send. */
export const toSend = (request: string): Promise<string> => withFiles(request, readFile);
