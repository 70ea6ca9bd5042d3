import type { JsonObject } from '../json/value.ts';
import { byteLength, LIMITS, megabytes } from '../limits.ts';

/**
 * A stored request names each attachment by its hash, and the content is put in as it is sent. Inside a prompt the
 * quotes would be escaped, so typed text can never look like this.
 */
const FILE_PREFIX = 'formwork-file:';
export const FILE_SLOT = new RegExp(`(?<="data": ?")${FILE_PREFIX}([0-9a-f]{64})(?=")`, 'g');

type FileInfo = { hash: string; mediaType: string; size: number };

export const PDF_TYPE = 'application/pdf';
/** What can be attached, by file extension. */
export const MEDIA_TYPES: Record<string, string> = {
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.png': 'image/png',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.pdf': PDF_TYPE,
};
export const ATTACHABLE = [...new Set(Object.values(MEDIA_TYPES))];
export const IMAGE_TYPES = ATTACHABLE.filter((type) => type !== PDF_TYPE);

const SIGNATURES: [mediaType: string, start: RegExp][] = [
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/png', /^\x89PNG/],
  ['image/gif', /^GIF8[79]a/],
  ['image/webp', /^RIFF.{4}WEBP/s],
  [PDF_TYPE, /^%PDF-/],
];
export const SIGNATURE_BYTES = 12;

/** The type that a file's first bytes show. The API goes by these, whatever the file is called. */
export function mediaTypeOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES));
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}

export function mediaTypeOfBase64(data: string): string | undefined {
  const start = /^[A-Za-z0-9+/]{16}/.exec(data)?.[0];
  return start && mediaTypeOf(Uint8Array.from(atob(start), (character) => character.charCodeAt(0)));
}

const base64Length = (bytes: number): number => Math.ceil(bytes / 3) * 4;

/** Why Vertex would refuse a file of this size, as the end of a sentence about it. */
export function sizeProblem(mediaType: string, bytes: number): string | undefined {
  const limit = mediaType === PDF_TYPE ? LIMITS.requestBytes : LIMITS.imageBytes;
  return base64Length(bytes) > limit ? `is over ${megabytes(limit)} as base64, which is Vertex’s limit` : undefined;
}

export function fileBlock({ hash, mediaType }: FileInfo): JsonObject {
  return {
    type: mediaType === PDF_TYPE ? 'document' : 'image',
    source: { type: 'base64', media_type: mediaType, data: FILE_PREFIX + hash },
  };
}

function hashesIn(request: string): string[] {
  return request.includes(FILE_PREFIX) ? Array.from(request.matchAll(FILE_SLOT), (match) => match[1] as string) : [];
}

/** The bytes to send. `read` gives an attachment as base64. */
export async function withFiles(request: string, read: (hash: string) => Promise<string | undefined>): Promise<string> {
  const contents = new Map<string, string>();
  for (const hash of new Set(hashesIn(request))) {
    const content = await read(hash);
    if (content === undefined)
      throw new Error('An attachment’s content is not here. Remove it and attach the file again.');
    contents.set(hash, content);
  }
  return contents.size === 0 ? request : request.replace(FILE_SLOT, (_, hash: string) => contents.get(hash) ?? '');
}

export function sentSize(request: string, files: FileInfo[]): number {
  return files.reduce(
    (sum, { size, hash }) => sum + base64Length(size) - FILE_PREFIX.length - hash.length,
    byteLength(request),
  );
}
