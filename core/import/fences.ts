import type { Range } from '../json/tree.ts';

const FENCE = /^\ufeff?([ \t]*)(`{3,}|~{3,})([^`\r\n]*)$/gm;
const MAX_FENCES = 40;

/** The insides of a text's Markdown fences. One that is never closed runs to the end. */
export function fencesIn(text: string): (Range & { isIndented: boolean })[] {
  const fences: ReturnType<typeof fencesIn> = [];
  let opener: string | undefined;
  for (const { 0: line, 1: indent, 2: mark = '', 3: info = '', index } of text.matchAll(FENCE)) {
    if (opener === undefined) {
      if (fences.length === MAX_FENCES) break;
      fences.push({ start: index + line.length, end: text.length, isIndented: indent !== '' });
      opener = mark;
    } else if (mark.startsWith(opener) && info.trim() === '') {
      Object.assign(fences.at(-1) ?? {}, { end: index });
      opener = undefined;
    }
  }
  return fences;
}
