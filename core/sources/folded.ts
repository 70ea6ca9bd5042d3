import { inAscii } from '../spellings/reading.ts';

/** What a character is to the search. 0 means that it has not been met yet. */
const SEPARATOR = 1;
const IGNORED = 2;
const LETTER = 3;
/** Chinese, Japanese and Thai have no spaces, so a word may begin or end at any of their characters. */
const UNSPACED = 4;
/** A ligature, or `ß`. */
const SEVERAL = 5;
/** Tool results are often JSON, which writes `\n` and `\u00fc`. */
const BACKSLASH = 6;

const ESCAPE = /\\(?:u[\da-fA-F]{4}|[nrt])/y;

function escapeAt(text: string, offset: number): string | undefined {
  ESCAPE.lastIndex = offset;
  return ESCAPE.exec(text)?.[0];
}

export const unescaped = (text: string): string =>
  text.includes('\\') ? text.replace(new RegExp(ESCAPE, 'g'), (written) => JSON.parse(`"${written}"`)) : text;

const kinds = new Uint8Array(0x10000);
kinds['\\'.charCodeAt(0)] = BACKSLASH;
const foldedCodes = new Uint16Array(0x10000);

const foldCharacter = (character: string): string =>
  inAscii(character)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toUpperCase()
    .toLowerCase();

function classify(code: number): number {
  const character = String.fromCharCode(code);
  const folded = foldCharacter(character);
  let kind = folded.length > 1 ? SEVERAL : LETTER;
  if (folded === '' || /\p{Cf}/u.test(character)) kind = IGNORED;
  else if (
    /[\p{sc=Han}\p{scx=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Hang}]/u.test(character) &&
    /[\p{L}\p{M}\p{N}]/u.test(character)
  )
    kind = UNSPACED;
  else if (/\p{Cs}/u.test(character)) kind = UNSPACED;
  // A raised digit is most often a footnote's mark.
  else if (!/[\p{L}\p{M}\p{Nd}]/u.test(character)) kind = SEPARATOR;
  foldedCodes[code] = folded.charCodeAt(0);
  kinds[code] = kind;
  return kind;
}

/** A text's letters and digits alone, in lower case and without accents, so that spacing and punctuation do not count. */
export type Folded = {
  text: string;
  length: number;
  codes: Uint16Array;
  /** For each code, the offset of its character in `text`. */
  offsets: Int32Array;
  /** 1 where a word begins, and just past the last. */
  wordStarts: Uint8Array;
};

export function fold(text: string, capacity = text.length + 16): Folded {
  const codes = new Uint16Array(capacity);
  const offsets = new Int32Array(capacity);
  const wordStarts = new Uint8Array(capacity + 1);
  let length = 0;
  wordStarts[0] = 1;
  for (let offset = 0; offset < text.length; offset++) {
    let code = text.charCodeAt(offset);
    let kind = kinds[code] || classify(code);
    const start = offset;
    if (kind === BACKSLASH) {
      const written = escapeAt(text, offset);
      code = (written ? unescaped(written) : ' ').charCodeAt(0);
      kind = kinds[code] || classify(code);
      offset += (written?.length ?? 1) - 1;
    }
    if (kind === LETTER) {
      codes[length] = foldedCodes[code] as number;
      offsets[length++] = start;
    } else if (kind === SEPARATOR) wordStarts[length] = 1;
    else if (kind === UNSPACED) {
      wordStarts[length] = 1;
      codes[length] = foldedCodes[code] as number;
      offsets[length++] = start;
      wordStarts[length] = 1;
    } else if (kind === SEVERAL)
      for (const letter of foldCharacter(String.fromCharCode(code))) {
        codes[length] = letter.charCodeAt(0);
        offsets[length++] = start;
      }
  }
  if (length > capacity) return fold(text, length);
  wordStarts[length] = 1;
  return { text, length, codes, offsets, wordStarts };
}

/** The folded form of a short text, as a string. */
export function foldedText(text: string): string {
  if (!/[^ -[\]-~\n]/.test(text)) return text.replace(/[^a-z\d]+/gi, '').toLowerCase();
  const folded = fold(text);
  return sliceOf(folded, 0, folded.length);
}

export function sliceOf({ codes }: Folded, from: number, to: number): string {
  let slice = '';
  for (let at = from; at < to; at += 4096)
    slice += Reflect.apply(String.fromCharCode, null, codes.subarray(at, Math.min(at + 4096, to)));
  return slice;
}

/** The range of the text that these codes came from, with any accent that follows the last. */
export function rangeOf({ text, offsets }: Folded, from: number, to: number): { start: number; end: number } {
  const last = offsets[to - 1] as number;
  let end = last + (text[last] === '\\' ? '\\u0000'.length : 1);
  while (text.charCodeAt(end) >= 0x300 && text.charCodeAt(end) <= 0x36f) end++;
  return { start: offsets[from] as number, end };
}

export function isAt({ codes }: Folded, from: number, phrase: string): boolean {
  for (let at = 0; at < phrase.length; at++) if (codes[from + at] !== phrase.charCodeAt(at)) return false;
  return true;
}
