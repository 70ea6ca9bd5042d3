import { parseJson, readJson } from '../json/parse.ts';
import { pretty } from '../json/stringify.ts';
import {
  asObject,
  entriesOf,
  equal,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  objectFrom,
} from '../json/value.ts';

type Fields = Record<string, unknown>;

/** The keys that the file has stay in its order, and a new one follows its neighbour. A default is not added. */
export function arranged(fields: Fields, old: object | undefined, defaults: Fields = {}): JsonObject {
  const had = (old ?? {}) as JsonObject;
  const entries = new Map(entriesOf(fields as JsonObject).filter(([, value]) => value !== undefined));
  const keys = keysOf(had).filter((key) => entries.has(key));
  let at = 0;
  for (const [key, value] of entries) {
    if (Object.hasOwn(had, key)) at = keys.indexOf(key) + 1;
    else if (!(Object.hasOwn(defaults, key) && equal(value, defaults[key]))) keys.splice(at++, 0, key);
  }
  return objectFrom(keys.map((key) => [key, entries.get(key) as Json]));
}

/** For values in which the order of keys means nothing. */
export function deeplyArranged(fields: Fields, old: unknown, defaults?: Fields): JsonObject {
  const members = entriesOf(fields as JsonObject).map(([key, value]): [string, Json] => [
    key,
    isObject(value) ? deeplyArranged(value, getOwn(asObject(old), key)) : value,
  ]);
  return arranged(objectFrom(members), asObject(old), defaults);
}

/** The value of JSON text, unless writing it as YAML would drop a repeated key. */
export const exactJson = (text: string): Json | undefined =>
  parseJson(text).duplicates.length > 0 ? undefined : readJson(text);

/** JSON text as YAML where that gives the same text again, or the file already has it so. */
export function jsonField(text: string | undefined, old: unknown, fits: (value: unknown) => boolean): unknown {
  const value = text === undefined || typeof old === 'string' ? undefined : exactJson(text);
  return fits(value) && (old !== undefined || pretty(value) === text) ? value : text;
}
