import { entriesOf, isObject, type Json, RawJson } from '../../json/value.ts';
import { type Code, list, piecesOf, printer, quote } from '../layout.ts';

export const print = printer('  ', 100);

/** Written plainly, `__proto__` would set the prototype. */
export function key(name: string): string {
  if (name === '__proto__') return '["__proto__"]';
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : quote(name);
}

export const record = (entries: Code[], broken = false): Code => list('{', entries, '}', { padded: true, broken });

export function text(value: string): Code {
  const pieces = piecesOf(value).map(quote);
  return pieces.length === 1 ? pieces : list('[', pieces, '].join("")', { broken: true });
}

/** `replace` may give other code for a part, such as the name of a constant. */
export function literal(value: Json, replace?: (part: Json) => Code | undefined): Code {
  const replaced = replace?.(value);
  if (replaced) return replaced;
  if (value instanceof RawJson) return value.text;
  const inner = (part: Json): Code => literal(part, replace);
  if (Array.isArray(value)) return list('[', value.map(inner), ']');
  if (!isObject(value)) return typeof value === 'string' ? text(value) : String(value);
  const entries = entriesOf(value).filter(([, member]) => member !== undefined);
  return record(entries.map(([name, member]) => [key(name), ': ', inner(member)]));
}
