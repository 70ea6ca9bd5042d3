import { megabytes } from '../limits.ts';
import { readSnapshot, type Snapshot, type SnapshotReading } from './snapshot.ts';

/** A link's fragment never reaches the server. It holds the snapshot deflated, in URL-safe base64. */
const PREFIX = '#s=';
/** Chat and mail programs cut longer links. */
const MAX_FRAGMENT_LENGTH = 32_000;
const MAX_INFLATED_BYTES = 4 * 2 ** 20;

export const isSnapshotFragment = (fragment: string): boolean => fragment.startsWith(PREFIX);

/** Undefined if the snapshot is too large for a link. */
export async function toFragment(snapshot: Snapshot): Promise<string | undefined> {
  const json = new Blob([JSON.stringify(snapshot)]);
  if (json.size > MAX_INFLATED_BYTES) return undefined;
  const bytes = new Uint8Array(
    await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer(),
  );
  if (bytes.length > MAX_FRAGMENT_LENGTH * 0.75) return undefined;
  return (
    PREFIX +
    btoa(String.fromCharCode(...bytes))
      .replaceAll('+', '-')
      .replaceAll('/', '_')
      .replaceAll('=', '')
  );
}

export async function fromFragment(fragment: string): Promise<SnapshotReading> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  try {
    const bytes = Uint8Array.from(
      atob(fragment.slice(PREFIX.length).replaceAll('-', '+').replaceAll('_', '/')),
      (byte) => byte.charCodeAt(0),
    );
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
    let size = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      size += next.value.length;
      if (size > MAX_INFLATED_BYTES) {
        await reader.cancel();
        return {
          error: `The link unpacks to more than ${megabytes(MAX_INFLATED_BYTES)}, which is the limit. Ask for the file instead.`,
        };
      }
      chunks.push(next.value);
    }
  } catch {
    return { error: 'The link is damaged, most likely cut short on its way. Ask for it again, or for the file.' };
  }
  return readSnapshot(await new Blob(chunks).text());
}
