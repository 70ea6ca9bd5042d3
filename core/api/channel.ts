/**
 * Over HTTP/1.1 a browser opens six connections to a host. A channel is one long response that carries the replies of many
 * calls, so that a call needs a connection only while its request is sent.
 */

/** On a channel's response, its id. On a call, `ID/NUMBER`, which the server repeats if the reply will go that way. */
export const CHANNEL_HEADER = 'x-formwork-channel';

/** `head` holds a `ReplyHead` as JSON, and `data` the reply's bytes. `broken` ends a reply that was cut off. */
const FRAME_TYPES = ['ping', 'head', 'data', 'end', 'broken'] as const;
export type Frame = { type: (typeof FRAME_TYPES)[number]; call: number; bytes: Uint8Array };
export type ReplyHead = { status: number; headers: Record<string, string> };

/** The type in one byte, then the call's number and the length of the rest in four each. */
const PREFIX_BYTES = 9;

export function encodeFrame(type: Frame['type'], call: number, bytes: Uint8Array = new Uint8Array()): Uint8Array {
  const frame = new Uint8Array(PREFIX_BYTES + bytes.length);
  const prefix = new DataView(frame.buffer);
  prefix.setUint8(0, FRAME_TYPES.indexOf(type));
  prefix.setUint32(1, call);
  prefix.setUint32(5, bytes.length);
  frame.set(bytes, PREFIX_BYTES);
  return frame;
}

export async function* framesIn(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Frame> {
  let unread = new Uint8Array();
  for await (const chunk of chunks) {
    const joined = new Uint8Array(unread.length + chunk.length);
    joined.set(unread);
    joined.set(chunk, unread.length);
    unread = joined;
    while (unread.length >= PREFIX_BYTES) {
      const prefix = new DataView(unread.buffer, unread.byteOffset);
      const end = PREFIX_BYTES + prefix.getUint32(5);
      if (unread.length < end) break;
      const type = FRAME_TYPES[prefix.getUint8(0)] ?? 'ping';
      yield { type, call: prefix.getUint32(1), bytes: unread.subarray(PREFIX_BYTES, end) };
      unread = unread.subarray(end);
    }
  }
}
