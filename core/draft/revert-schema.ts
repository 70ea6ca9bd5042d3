import { parseJson, readJson } from '../json/parse.ts';
import { reprint } from '../json/reprint.ts';
import { entriesOf, equal, getOwn, isObject, type Json, replaceEntries } from '../json/value.ts';

/** Puts back what `after` lacks, each after its old neighbour. */
export function withRemoved<Item>(before: Item[], after: Item[], now: Item[], keyOf: (item: Item) => unknown): Item[] {
  const kept = new Set(after.map(keyOf));
  const items = [...now];
  let place = 0;
  for (const item of before) {
    const at = items.findIndex((other) => keyOf(other) === keyOf(item));
    if (at >= 0) place = at + 1;
    else if (!kept.has(keyOf(item))) items.splice(place++, 0, item);
  }
  return items;
}

const isNames = (value: Json | undefined): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

/** Changes `now` in place. False if the edit did more than remove, or if what it removed has no place any more. */
function putBack(before: Json | undefined, after: Json | undefined, now: Json | undefined): boolean {
  if (equal(before, after)) return true;
  if (isNames(before) && isNames(after) && isNames(now)) {
    now.splice(0, now.length, ...withRemoved(before, after, now, (name) => name));
    return after.every((name) => before.includes(name));
  }
  if (Array.isArray(before) && Array.isArray(after) && Array.isArray(now))
    return before.length === after.length && after.every((item, at) => putBack(before[at], item, now[at]));
  if (!isObject(before) || !isObject(after) || !isObject(now)) return false;
  const isTaken = Object.keys(before).some((key) => !Object.hasOwn(after, key) && Object.hasOwn(now, key));
  const isPutBack = entriesOf(after).every(([key, value]) => putBack(getOwn(before, key), value, getOwn(now, key)));
  replaceEntries(
    now,
    withRemoved(entriesOf(before), entriesOf(after), entriesOf(now), ([key]) => key),
  );
  return isPutBack && !isTaken;
}

/** A schema's text with a removal, such as a field's, undone. Undefined for any other edit. */
export function revertRemoval(before: string, after: string, now: string): string | undefined {
  const [was, became] = [before, after].map((text) => readJson(text));
  const { root } = parseJson(now);
  if (!root || readJson(now) === undefined || equal(was, became) || !putBack(was, became, root.value)) return undefined;
  return reprint(now, root, root.value);
}
