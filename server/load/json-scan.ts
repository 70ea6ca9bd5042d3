import type { JsonObject } from '../../core/json/value.ts';

// Parsed JSON can take sixty times the memory of its text. These read the bytes and build nothing.

const [QUOTE, BACKSLASH, COMMA, COLON] = [0x22, 0x5c, 0x2c, 0x3a];
const opens = (byte: number | undefined): boolean => byte === 0x7b || byte === 0x5b;
const closes = (byte: number | undefined): boolean => byte === 0x7d || byte === 0x5d;

/** The offset of the quote that closes the string that opens at `start`, or the length if none does. */
function stringEnd(json: Buffer, start: number): number {
  let at = start + 1;
  while (at < json.length && json[at] !== QUOTE) at += json[at] === BACKSLASH ? 2 : 1;
  return at;
}

/** `values` counts an empty array or object as two. */
export function countJson(json: Buffer): { values: number; containers: number } {
  let [commas, containers] = [0, 0];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) at = stringEnd(json, at);
    else if (byte === COMMA) commas++;
    else if (opens(byte)) containers++;
  }
  return { values: 1 + commas + containers, containers };
}

/** No name or value that is looked for is longer, even if all of it is escaped. */
const SHORT_BYTES = 1024;

/** What is long, or is not JSON, reads as an empty object. */
function shortValue(json: Buffer, start: number, end: number): JsonObject[string] {
  const text = json.toString('utf8', start, end).trim();
  try {
    return text.length > SHORT_BYTES ? {} : JSON.parse(text);
  } catch {
    return {};
  }
}

/** The named top-level fields of an object. As in `JSON.parse`, the last of a name counts. The syntax is not checked. */
export function scanFields(json: Buffer, names: string[]): JsonObject {
  const spellings = names.map((name) => Buffer.from(JSON.stringify(name)));
  const ranges = new Map<string, [number, number]>();
  const nameAt = (start: number, end: number): string | undefined => {
    let isEscaped = false;
    for (let at = start; at < end; at++) isEscaped ||= json[at] === BACKSLASH && json[at + 1] === 0x75;
    if (!isEscaped && !spellings.some(({ length }) => length === end - start)) return undefined;
    const key = shortValue(json, start, end);
    return names.find((name) => name === key);
  };
  let [depth, keyStart, keyEnd, valueStart] = [0, 0, 0, 0];
  let name: string | undefined;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) {
      keyStart = at;
      at = stringEnd(json, at);
      keyEnd = at + 1;
    } else if (opens(byte)) depth++;
    else if (byte === COLON && depth === 1) {
      name = nameAt(keyStart, keyEnd);
      keyStart = keyEnd;
      valueStart = at + 1;
    } else if (byte === COMMA || closes(byte)) {
      if (depth === 1 && name) ranges.set(name, [valueStart, at]);
      if (depth === 1) name = undefined;
      if (byte !== COMMA) depth--;
    }
  }
  return Object.fromEntries([...ranges].map(([key, [start, end]]) => [key, shortValue(json, start, end)]));
}
