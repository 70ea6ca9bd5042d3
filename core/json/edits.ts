import type { Range } from './tree.ts';

export type TextEdit = Range & { text: string };

/** The one edit that turns a text into another. */
export function editBetween(before: string, after: string): TextEdit {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before[start] === after[start]) start++;
  let kept = 0;
  while (kept < shortest - start && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}

/** Deletes ranges, and with each the line that it leaves blank. */
export function deleteRanges(text: string, ranges: Range[]): string {
  let out = '';
  let at = 0;
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    if (start < at) continue;
    let kept = start;
    if (/^(?:\r?\n|$)/.test(text.slice(end, end + 2))) {
      while (kept > at && /[ \t]/.test(text.charAt(kept - 1))) kept--;
      if (kept > at && text[kept - 1] === '\n') kept -= text[kept - 2] === '\r' ? 2 : 1;
    }
    out += text.slice(at, kept);
    at = end;
  }
  return out + text.slice(at);
}
