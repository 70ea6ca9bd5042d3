import { isObject, isScalar, type JsonObject, keysOf, RawJson } from './value.ts';

/**
 * `JSON.stringify` that keeps key order and exact numbers. With an `indent`, lines after the first start with `margin`,
 * and a short list of scalars stays on one line.
 */
export function stringify(value: unknown, indent = '', margin = ''): string {
  if (value instanceof RawJson) return value.text.replace(/\r\n?|\n/g, `\n${margin}`);
  if (isScalar(value)) return JSON.stringify(value) ?? 'null';
  const inner = margin + indent;
  const parts = isObject(value)
    ? members(value, indent, inner)
    : (value as unknown[]).map((item) => stringify(item, indent, inner));
  const [open, close] = isObject(value) ? '{}' : '[]';
  if (!indent || parts.length === 0) return `${open}${parts.join(',')}${close}`;
  if (Array.isArray(value) && value.every(isScalar)) {
    const line = parts.join(', ');
    if (line.length <= 72) return `[${line}]`;
  }
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${margin}${close}`;
}

function members(object: JsonObject, indent: string, margin: string): string[] {
  return keysOf(object)
    .filter((key) => object[key] !== undefined)
    .map((key) => `${JSON.stringify(key)}:${indent && ' '}${stringify(object[key], indent, margin)}`);
}

export const pretty = (value: unknown): string => stringify(value, '  ');

/** A value short enough to quote in a message. */
export function brief(value: unknown, length = 60): string {
  const text = stringify(value);
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** A value that should be a string, as text. `String` would throw on an object that has a key called `toString`. */
export const asText = (value: unknown): string => (typeof value === 'string' ? value : brief(value));
