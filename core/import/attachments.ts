import { fileBlock } from '../api/files.ts';
import type { FileRef } from '../draft/draft.ts';
import { asObject, equal, type Json } from '../json/value.ts';
import { bytesOf, hashOf } from './bytes.ts';

const BASE64 = /^[A-Za-z0-9+/]+={0,2}$/;

/** The file in an image or PDF block, if attaching that file would give the same block again. */
export async function attachmentIn(
  block: Json,
  number: number,
): Promise<{ file: FileRef; content: string } | undefined> {
  const source = asObject(asObject(block).source);
  const { data: content, media_type: mediaType } = source;
  if (typeof content !== 'string' || typeof mediaType !== 'string') return undefined;
  if (content.length % 4 !== 0 || !BASE64.test(content)) return undefined;
  const bytes = bytesOf(content);
  const hash = await hashOf(bytes);
  const file = { hash, name: `attachment-${number}.${mediaType.split('/').at(-1)}`, mediaType, size: bytes.length };
  const again = fileBlock(file);
  return equal(block, { ...again, source: { ...asObject(again.source), data: content } })
    ? { file, content }
    : undefined;
}
