import { readJson } from '../json/parse.ts';
import type { Json } from '../json/value.ts';

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const WORDS = new Map(Object.entries({ True: 'true', False: 'false', None: 'null', undefined: 'null' }));

/** Removes one level of escaping. A run of `\x` escapes is UTF-8 where Python printed bytes, and else Latin-1. */
export function withoutEscapes(text: string, isBytes = false): string {
  return text.replace(
    /\\(?:u([\da-fA-F]{4})|(x[\da-f]{2}(?:\\x[\da-f]{2})*)|([\\'"/nrtbf]))/g,
    (_, unit, run, other) => {
      if (unit) return String.fromCharCode(Number.parseInt(unit, 16));
      if (!run) return ESCAPES[other] ?? other;
      const codes = (run as string).split('\\').map((code) => Number.parseInt(code.slice(1), 16));
      if (isBytes) return new TextDecoder().decode(Uint8Array.from(codes));
      return codes.map((code) => String.fromCharCode(code)).join('');
    },
  );
}

/** The offset after the string that opens at `start`, or -1 if its line ends first. */
export function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length && text[at] !== '\n'; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === text[start]) return at + 1;
  }
  return -1;
}

/** Reads the object at `start`, as JSON or as Python or Node prints it. `end` is as far as it was read. */
export function readPrinted(text: string, start: number): { value?: Json; json: string; end: number } {
  const token = /\s*(?:([{}[\],:'"`])|([\w.+-]+)(\s*:)?)/y;
  let [json, depth, end] = ['', 0, start];
  do {
    token.lastIndex = end;
    const [whole, mark = '', word, colon] = token.exec(text) ?? [];
    if (!whole) return { json, end };
    end += whole.length;
    if (word) json += colon ? `"${word}":` : (WORDS.get(word) ?? word);
    else if (/['"`]/.test(mark)) {
      const close = endOfString(text, end - 1);
      if (close < 0) return { json, end };
      json += JSON.stringify(withoutEscapes(text.slice(end, close - 1)));
      end = close;
    } else {
      json += mark;
      depth += /[{[]/.test(mark) ? 1 : /[}\]]/.test(mark) ? -1 : 0;
    }
  } while (depth > 0);
  return { value: readJson(json), json, end };
}
