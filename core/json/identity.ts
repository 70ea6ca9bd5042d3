import { canonicalNumber } from './numbers.ts';
import { isObject, RawJson } from './value.ts';

/** A text that two values share exactly when JSON Schema calls them equal, so that a set can hold them. */
export function identityOf(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (value instanceof RawJson) return canonicalNumber(value);
  if (Array.isArray(value)) return `[${value.map(identityOf).join()}]`;
  if (!isObject(value)) return String(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${identityOf(value[key])}`).join()}}`;
}
