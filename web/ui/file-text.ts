import { LIMITS, megabytes } from '../../core/limits.ts';

export async function fileBytes(file: File): Promise<Uint8Array> {
  if (file.size > LIMITS.snapshotBytes)
    throw new Error(`\`${file.name}\` is over the limit of ${megabytes(LIMITS.snapshotBytes)}.`);
  if (file.size === 0) throw new Error(`\`${file.name}\` is empty.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** A picked or dropped file as text. `advice` says what to do with one that is not UTF-8. */
export async function fileText(file: File, advice: string): Promise<string> {
  const bytes = await fileBytes(file);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`\`${file.name}\` is not UTF-8 text. ${advice}`);
  }
}
