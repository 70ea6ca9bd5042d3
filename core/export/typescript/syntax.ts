import type { Json } from '../../json/value.ts';
import { type Code, list, literalWriter, piecesOf, printer, quote } from '../layout.ts';

export const print = printer('  ', 100);

/** Written plainly, `__proto__` would set the prototype. */
export function key(name: string): string {
  if (name === '__proto__') return '["__proto__"]';
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : quote(name);
}

export const record = (entries: Code[], broken = false): Code => list('{', entries, '}', { padded: true, broken });

export function text(value: string, write = quote): Code {
  const pieces = piecesOf(value).map((piece) => write(piece));
  return pieces.length === 1 ? pieces : list('[', pieces, '].join("")', { broken: true });
}

const scalar = (value: Json): Code => (typeof value === 'string' ? text(value) : String(value));

export const literal = literalWriter({ scalar, key, object: record });
