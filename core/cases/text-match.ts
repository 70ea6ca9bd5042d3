const SEPARATORS = /(?:(?![%‰@])[\p{P}\s\p{Cf}])+/gu;
const DIGIT = /\p{N}/u;
const LETTER = /[\p{L}\p{M}]/u;
/** The share of its characters in which a text may differ and still be similar. */
const MAX_EDIT_SHARE = 0.2;

/** What of a run of spaces and punctuation carries meaning: in a number, as its sign, or as in "C#" and "A-". */
function meaningOf(run: string, at: number, text: string): string {
  const before = text.charAt(at - 1);
  const after = text.charAt(at + run.length);
  if (!DIGIT.test(after)) return before && (run.startsWith('#') || (run === '-' && !after)) ? run.charAt(0) : '';
  if (DIGIT.test(before) && /^[.,:/]$/.test(run)) return run;
  const sign = /(?:^|[\s(:])(-?\.|-)$/.exec(`${LETTER.test(before) || DIGIT.test(before) ? '_' : ''}${run.slice(-3)}`);
  return (DIGIT.test(before) ? ' ' : '') + (sign?.[1] ?? '');
}

/** A text without its letter case, and without the spacing and punctuation between its words. */
export function looseText(text: string): string {
  const plain = text
    .trim()
    .toUpperCase()
    .toLowerCase()
    .normalize('NFC')
    .replace(/[\p{Pd}−]/gu, '-');
  return plain.replace(SEPARATORS, meaningOf) || plain;
}

/** The numbers and symbols of a loose text, which similar texts have in common. */
export const figuresIn = (loose: string): string => loose.replace(/[\p{L}\p{M}]+/gu, ' ').trim();

/** Whether a few insertions, deletions and replacements turn one loose text into the other. */
export function isFewEditsApart(a: string, b: string): boolean {
  const limit = Math.floor(Math.max(a.length, b.length) * MAX_EDIT_SHARE);
  const goal = b.length - a.length;
  if (Math.abs(goal) > limit) return false;
  // Ukkonen's method: how far along each diagonal so many edits reach. Unlike a full table, it ends early.
  const reach = new Array<number>(2 * limit + 3).fill(-2);
  reach[limit + 1] = -1;
  for (let edits = 0; edits <= limit; edits++) {
    let left = -2;
    for (let diagonal = -edits; diagonal <= edits; diagonal++) {
      const slot = diagonal + limit + 1;
      const here = reach[slot] as number;
      let at = Math.min(Math.max(here + 1, left, (reach[slot + 1] as number) + 1), a.length, b.length - diagonal);
      while (at < a.length && a[at] === b[at + diagonal]) at++;
      if (diagonal === goal && at === a.length) return true;
      left = here;
      reach[slot] = at;
    }
  }
  return false;
}

export const asTyped = (text: string): string => text.trim().normalize('NFC');
export const caseless = (text: string): string => asTyped(text).toLowerCase();

const OFFSET = /(?:Z|[+-]\d\d:\d\d)$/i;
export const hasOffset = (time: string): boolean => OFFSET.test(time);
export const instant = (text: string): string =>
  (hasOffset(text) && new Date(/^\d\d:/.test(text) ? `2000-01-01T${text}` : text).toJSON()) || text;
/** A cell with no offset says what the clock shows, whichever offset the answer gives. */
export const clockTime = (text: string): string => instant(`${text.replace(OFFSET, '')}Z`);
