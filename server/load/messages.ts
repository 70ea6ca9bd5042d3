import type { FailureEnvelope } from '../../core/api/protocol.ts';
import { SMALL_BYTES } from './sizes.ts';

export type Question = { id: number; task: string; args: unknown[] };
export type Answer = { id: number } & (
  | { value: unknown }
  | { failure: FailureEnvelope['formwork'] }
  | { error: unknown }
);

/** The memory of the large byte arrays among the values, which can pass between threads without a copy. */
export const movable = (values: unknown[]): ArrayBuffer[] =>
  values.flatMap((value) =>
    value instanceof Uint8Array && value.length > SMALL_BYTES && value.length === value.buffer.byteLength
      ? [value.buffer as ArrayBuffer]
      : [],
  );

/** A `Buffer` arrives from another thread as a plain byte array. */
export const asBuffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);
