import { equal } from '../json/value.ts';
import type { Draft } from './draft.ts';
import { revertRemoval, withRemoved } from './revert-schema.ts';

class Conflict extends Error {}

type Members = Record<string, unknown>;

const hasMembers = (value: unknown): value is Members => typeof value === 'object' && value !== null;
const keyOf = (item: unknown): unknown => (hasMembers(item) ? (item.id ?? item.hash) : undefined);
const hasKeys = (list: unknown[]): boolean => new Set([undefined, ...list.map(keyOf)]).size > list.length;

/** Tools, messages, variants and files are found by their keys. A removed one is put back after its old neighbour. */
function revertByKey(before: unknown[], after: unknown[], now: unknown[]): unknown[] {
  const [was, became] = [before, after].map((list) => new Map(list.map((item) => [keyOf(item), item])));
  const items = now
    .map((item) => (became?.has(keyOf(item)) ? revert(was?.get(keyOf(item)), became.get(keyOf(item)), item) : item))
    .filter((item) => item !== undefined);
  return withRemoved(before, after, items, keyOf);
}

/** Rows, columns and cells have no keys. Their indexes stay valid while they are only edited or appended. */
function revertByIndex(before: unknown[], after: unknown[], now: unknown[]): unknown[] {
  if (before.length === after.length && after.length === now.length)
    return now.map((item, at) => revert(before[at], after[at], item));
  let start = 0;
  while (start < after.length && equal(before[start], after[start])) start++;
  const end = start + before.length - after.length;
  if (end <= start || now.length < after.length || !equal(before.slice(end), after.slice(start))) throw new Conflict();
  return [...now.slice(0, start), ...before.slice(start, end), ...now.slice(start)];
}

function revert(before: unknown, after: unknown, now: unknown, name?: string): unknown {
  if (equal(before, after) || equal(now, before)) return now;
  if (equal(now, after)) return before;
  if (Array.isArray(before) && Array.isArray(after) && Array.isArray(now))
    return ([before, after, now].every(hasKeys) ? revertByKey : revertByIndex)(before, after, now);
  if (hasMembers(before) && hasMembers(after) && hasMembers(now)) {
    const keys = Object.keys({ ...before, ...after, ...now });
    return Object.fromEntries(keys.map((key) => [key, revert(before[key], after[key], now[key], key)]));
  }
  if (typeof now === 'number') return now;
  const schema = name === 'schema' && revertRemoval(String(before), String(after), String(now));
  if (!schema) throw new Conflict();
  return schema;
}

/** Undoes the edit from `before` to `after`, and keeps all later ones. Undefined if they conflict. */
export function revertEdit(before: Draft, after: Draft, now: Draft): Draft | undefined {
  try {
    const draft = revert(before, after, now) as Draft;
    const { cases } = draft;
    return cases?.selected && cases.selected >= cases.rows.length
      ? { ...draft, cases: { ...cases, selected: 0 } }
      : draft;
  } catch (error) {
    if (error instanceof Conflict) return undefined;
    throw error;
  }
}
