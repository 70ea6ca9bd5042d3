import type { TextRange } from '../../../core/pdf/page.ts';
import type { InputMark } from './marks.ts';

const CHUNK_CHARACTERS = 4000;

/** Cuts a long text after a line or, failing that, a word, so that only the pieces in view need laying out. */
export function chunksOf(text: string): TextRange[] {
  const chunks: TextRange[] = [];
  for (let start = 0; start < text.length; ) {
    const from = start + CHUNK_CHARACTERS;
    const ahead = text.slice(from, from + CHUNK_CHARACTERS);
    const isLast = from + CHUNK_CHARACTERS >= text.length;
    const cut = ahead.indexOf('\n') + 1 || ahead.indexOf(' ') + 1 || Number(/^[\udc00-\udfff]/.test(ahead));
    const end = isLast ? text.length : from + cut;
    chunks.push({ start, end });
    start = end;
  }
  return chunks;
}

/** Splits a range at the edges of its marks. Where they overlap, the selected one shows, or else the shortest. */
export function segmentsOf(
  range: TextRange,
  marks: InputMark[],
  selected?: string,
): (TextRange & { mark?: InputMark })[] {
  const rank = ({ id, place }: InputMark): number => (id === selected ? 0 : place.end - place.start);
  const inside = marks
    .filter(({ place }) => place.start < range.end && place.end > range.start)
    .sort((a, b) => rank(a) - rank(b));
  const edges = inside
    .flatMap(({ place }) => [place.start, place.end])
    .filter((at) => at > range.start && at < range.end);
  const segments: ReturnType<typeof segmentsOf> = [];
  for (const end of new Set([...edges.sort((a, b) => a - b), range.end])) {
    const last = segments.at(-1);
    const start = last?.end ?? range.start;
    const mark = inside.find(({ place }) => place.start <= start && place.end >= end);
    if (last && last.mark === mark) last.end = end;
    else segments.push({ start, end, mark });
  }
  return segments;
}
