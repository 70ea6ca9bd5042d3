import { entriesOf, isObject, type Json, RawJson } from '../json/value.ts';

/** Code before it is broken into lines: text, pieces side by side, or a bracketed list. */
export type Code = string | Code[] | List;
type List = { open: string; items: Code[]; close: string; padded?: boolean; broken?: boolean; separator?: string };

export const list = (open: string, items: Code[], close: string, more: Partial<List> = {}): List => ({
  open,
  items,
  close,
  ...more,
});

export const call = (name: string, ...items: Code[]): Code => list(`${name}(`, items, ')');

export const joined = (items: Code[], separator: string): Code =>
  items.flatMap((item, index) => (index === 0 ? [item] : [separator, item]));

/** The code on one line, if it takes no more than `room`. */
function flat(code: Code, room: number): string | undefined {
  if (typeof code === 'string') return code.length <= room ? code : undefined;
  if (!Array.isArray(code)) {
    if (code.items.length > room || (code.broken && code.items.length > 0)) return undefined;
    const pad = code.padded && code.items.length > 0 ? ' ' : '';
    return flat([code.open + pad, joined(code.items, ', '), pad + code.close], room);
  }
  let text = '';
  for (const piece of code) {
    const next = flat(piece, room - text.length);
    if (next === undefined) return undefined;
    text += next;
  }
  return text;
}

/** A list stays on its line if it fits, and else gets a line for each item, as Prettier and Black have it. */
export function printer(indent: string, width: number): (code: Code, margin?: string) => string {
  return (whole, outerMargin = '') => {
    const out: string[] = [];
    let column = outerMargin.length;
    function write(code: Code, margin: string): void {
      if (typeof code === 'string') {
        out.push(code);
        column += code.length;
      } else if (Array.isArray(code)) for (const piece of code) write(piece, margin);
      else {
        const line = code.items.length === 0 ? code.open + code.close : flat(code, width - column - 1);
        if (line === undefined) writeBroken(code, margin);
        else write(line, margin);
      }
    }
    function writeBroken({ open, items, close, separator = ',' }: List, margin: string): void {
      out.push(open);
      for (const item of items) {
        out.push(`\n${margin}${indent}`);
        column = margin.length + indent.length;
        write([item, separator], margin + indent);
      }
      out.push(`\n${margin}${close}`);
      column = margin.length + close.length;
    }
    write(whole, outerMargin);
    return outerMargin + out.join('');
  };
}

type Part = string | false | undefined;

export const lines = (...parts: Part[]): string => parts.filter((part) => typeof part === 'string').join('\n');
export const paragraphs = (parts: Part[], gap = '\n\n'): string => parts.filter(Boolean).join(gap);

/** Characters that an editor would hide, reorder or take for the end of a line. */
export const escapeInvisible = (text: string): string =>
  text.replace(
    /[\u007f-\u009f\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** A string literal that means the same in Python and TypeScript, and in which nothing is interpolated. */
export const quote = (text: string): string => escapeInvisible(JSON.stringify(text));

/** A text in pieces short enough for a line each, cut after line ends and spaces. */
export function piecesOf(text: string): string[] {
  if (text.length <= 72) return [text];
  return text.match(/[^\n]{0,68}(?:\n+|$)|[^\n]{1,68} |[^\n]{1,68}/gu)?.filter(Boolean) ?? [];
}

type LiteralSyntax = {
  scalar(value: Json): Code;
  key(name: string): string;
  object(entries: Code[]): Code;
};

/** Writes JSON as a language's literals. `replace` may give other code for a part, such as the name of a constant. */
export function literalWriter(
  syntax: LiteralSyntax,
): (value: Json, replace?: (part: Json) => Code | undefined) => Code {
  return function literal(value, replace): Code {
    const replaced = replace?.(value);
    if (replaced) return replaced;
    if (value instanceof RawJson) return value.text;
    const inner = (part: Json): Code => literal(part, replace);
    if (Array.isArray(value)) return list('[', value.map(inner), ']');
    if (!isObject(value)) return syntax.scalar(value);
    const entries = entriesOf(value).filter(([, member]) => member !== undefined);
    return syntax.object(entries.map(([name, member]) => [syntax.key(name), ': ', inner(member)]));
  };
}
