/** Widths are in em, and estimated on the wide side, so that rows need not be drawn to know what they take. */
const PROSE_WIDTH = 9;
/** Fits the longest word of a note on a value's source. */
const MIN_COLUMN = 4.5;
const CELL_PADDING = 1.4;
const MAX_MEASURED = 400;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

function characterWidth(character: string): number {
  if (character > '\u07ff' && character !== '€') return 1.05;
  if ('MWmw@%'.includes(character)) return 0.98;
  if (" .,:;'|ijlI".includes(character)) return 0.32;
  if ('frt-/()'.includes(character)) return 0.45;
  if (character >= 'a' && character <= 'z') return 0.61;
  return character <= '9' ? 0.66 : 0.74;
}

/** The width of the widest word, and of the whole text on one line. */
export function widthsOf(text: string): { word: number; line: number } {
  let [word, current, line] = [0, 0, 0];
  for (const character of text.slice(0, MAX_MEASURED)) {
    const width = characterWidth(character);
    line += width;
    current = character <= ' ' || (character > '\u07ff' && UNSPACED.test(character)) ? 0 : current + width;
    word = Math.max(word, current);
  }
  return { word, line };
}

/** The least that a column needs to break no word, and to keep prose from running down a word a line. */
export function columnWidth(heading: string, texts: string[]): number {
  let widest = Math.max(MIN_COLUMN, widthsOf(heading).word * 0.9);
  for (const text of texts) {
    const { word, line } = widthsOf(text);
    widest = Math.max(widest, word, Math.min(line, PROSE_WIDTH));
  }
  return widest + CELL_PADDING;
}
