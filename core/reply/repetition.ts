import type { Content } from './content.ts';

/** The end of a text that says the same thing again and again. */
export type Repetition = { unit: string; times: number };

const MAX_TAIL_LENGTH = 200_000;

/** A few equal rows or a line of dashes are ordinary, so a short repetition must be frequent and much of the text. */
function isLoop(length: number, times: number, whole: number): boolean {
  return length >= 2000 ? times >= 4 : length >= 200 && times >= 8 && length >= whole / 2;
}

/** Finds the longest ending with a short period, by the prefix function of Knuth, Morris and Pratt run from the end. */
function repetitionAtEnd(text: string): Repetition | undefined {
  const fromEnd = (index: number): number => text.charCodeAt(text.length - 1 - index);
  const borders = new Int32Array(Math.min(text.length, MAX_TAIL_LENGTH));
  let found: { length: number; period: number } | undefined;
  for (let index = 1, border = 0; index < borders.length; index++) {
    while (border > 0 && fromEnd(index) !== fromEnd(border)) border = borders[border - 1] as number;
    if (fromEnd(index) === fromEnd(border)) border++;
    borders[index] = border;
    const length = index + 1;
    const period = length - border;
    if (isLoop(length, length / period, text.length)) found = { length, period };
  }
  if (!found) return undefined;
  const start = text.length - found.length;
  return { unit: text.slice(start, start + found.period), times: Math.floor(found.length / found.period) };
}

/** Rows of data differ only in their numbers too, so this holds only for a sentence with one counter in it. */
function countedRepetitionAtEnd(text: string): Repetition | undefined {
  const found = repetitionAtEnd(text.replace(/\d+/g, '#'));
  const isSentence =
    found && found.times >= 50 && /^[^#"]*#[^#"]*$/.test(found.unit) && found.unit.split(' ').length > 4;
  return isSentence ? found : undefined;
}

/** What a reply was repeating when it was cut off, if anything. */
export function repetitionIn({ calls, json, text, thinking }: Content): Repetition | undefined {
  // A reply that is not streamed has its cut tool input closed by the API.
  const input = calls.at(-1)?.json.replace(/["}\]]{1,32}$/, '');
  return [input, json, text, thinking].reduce<Repetition | undefined>(
    (found, part) => found ?? (part ? (repetitionAtEnd(part) ?? countedRepetitionAtEnd(part)) : undefined),
    undefined,
  );
}
