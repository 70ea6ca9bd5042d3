import { MB, MEDIUM_BYTES, SMALL_BYTES } from './sizes.ts';

/** glibc keeps freed blocks of up to 32 MB for later use, and gives larger ones back to the system. */
const RETURNED_BLOCK_BYTES = 33 * MB;

/** Uninitialised memory for a body. The part of a block that is never written takes no memory. */
export const allocate = (bytes: number): Buffer =>
  Buffer.allocUnsafeSlow(bytes > 4 * MEDIUM_BYTES ? Math.max(bytes, RETURNED_BLOCK_BYTES) : bytes).subarray(0, bytes);

export function copyOf(body: Buffer): Buffer {
  const copy = allocate(body.length);
  body.copy(copy);
  return copy;
}

/** The memory of the large byte arrays among the values, which can pass between threads without a copy. */
export const movable = (values: unknown[]): ArrayBuffer[] =>
  values.flatMap((value) =>
    value instanceof Uint8Array && value.length > SMALL_BYTES ? [value.buffer as ArrayBuffer] : [],
  );

/** A `Buffer` arrives from another thread as a plain byte array. */
export const asBuffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);
