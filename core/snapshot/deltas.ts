const DATA_LINE = /^(data: ?)(\{.*"content_block_delta".*)$/gm;
const PIECE_FIELDS = ['text', 'thinking', 'partial_json'];

type Piece = { offset: number; text: string; lineWith: (text: string) => string };

function piecesByBlock(stream: string): Piece[][] {
  const blocks = new Map<unknown, Piece[]>();
  for (const { 1: head, 2: data = '', index: offset } of stream.matchAll(DATA_LINE)) {
    let event: { index?: unknown; delta?: Record<string, unknown> };
    try {
      event = JSON.parse(data);
    } catch {
      continue;
    }
    const { index, delta } = event;
    const field = PIECE_FIELDS.find((name) => typeof delta?.[name] === 'string');
    if (!delta || !field) continue;
    const lineWith = (text: string): string => head + JSON.stringify({ ...event, delta: { ...delta, [field]: text } });
    const piece = { offset, text: String(delta[field]), lineWith };
    blocks.get(index)?.push(piece) ?? blocks.set(index, [piece]);
  }
  return [...blocks.values()];
}

/**
 * Changes the text of each block of an event stream as a whole, since a word may be split across its deltas. Every event
 * stays, with a piece as long as before, so the stream's timings still fit.
 */
export function mapStreamedText(stream: string, change: (text: string) => string): string {
  const lines = new Map<number, string>();
  for (const pieces of piecesByBlock(stream)) {
    const changed = change(pieces.map(({ text }) => text).join(''));
    let start = 0;
    for (const [index, { offset, text, lineWith }] of pieces.entries()) {
      const now = changed.slice(start, index === pieces.length - 1 ? undefined : start + text.length);
      if (now !== text) lines.set(offset, lineWith(now));
      start += text.length;
    }
  }
  return lines.size === 0
    ? stream
    : stream.replace(DATA_LINE, (line, _head, _data, at: number) => lines.get(at) ?? line);
}
