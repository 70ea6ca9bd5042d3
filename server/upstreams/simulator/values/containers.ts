import { identityOf } from '../../../../core/json/identity.ts';
import { asText } from '../../../../core/json/stringify.ts';
import {
  asArray,
  asObject,
  asString,
  entriesOf,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  objectFrom,
} from '../../../../core/json/value.ts';
import { matches } from '../../../../core/pattern/match.ts';
import { tupleOf } from '../../../../core/schema/reader.ts';
import { MAP_HINT } from '../../../../core/schema/rewrites.ts';
import { MAX_VALUES, SampleTooLarge } from './limits.ts';
import { declaredKeys, numbersOf, type Parts, sizeRange, valuesOf } from './parts.ts';
import type { Random } from './random.ts';

export type Sample = { value: Json; valid: boolean };

/** What a container needs from the sampler in order to fill itself. */
export type Filler = {
  random: Random;
  /** How many tries at this container have failed. */
  attempt: number;
  /** Whether there is room for a member that could be left out. */
  hasRoomFor(schemas: Json[]): boolean;
  member(schemas: Json[], key: string): Sample;
  key(schemas: Json[]): Sample;
  item(schemas: Json[], serial: number): Sample;
};

const MAX_REPEATS = 12;

function schemasForKey(parts: Parts, key: string): Json[] {
  return parts.flatMap((part) => {
    const patterned = Object.entries(asObject(part.patternProperties)).filter(([pattern]) => matches(pattern, key));
    const own = [getOwn(asObject(part.properties), key), ...patterned.map(([, schema]) => schema)];
    const declared = own.filter((schema) => schema !== undefined);
    return declared.length > 0 ? declared : valuesOf([part], 'additionalProperties');
  });
}

function requiredKeys(parts: Parts): Set<Json> {
  const keys = new Set(valuesOf(parts, 'required').flatMap(asArray));
  const rules = [...valuesOf(parts, 'dependentRequired'), ...valuesOf(parts, 'dependencies')].map(asObject);
  for (const key of keys)
    for (const rule of rules) for (const need of asArray(getOwn(rule, asText(key)))) keys.add(need);
  return keys;
}

function inventKey(parts: Parts, filler: Filler): string {
  const patterns = valuesOf(parts, 'patternProperties').flatMap((map) => Object.keys(asObject(map)));
  const shape = { type: 'string', pattern: patterns.length > 0 ? filler.random.pick(patterns) : undefined };
  return String(filler.key([shape, ...valuesOf(parts, 'propertyNames')]).value);
}

export function sampleObject(parts: Parts, filler: Filler): JsonObject {
  const [least, most] = sizeRange(parts, 'Properties');
  if (least > MAX_VALUES) throw new SampleTooLarge();
  const required = requiredKeys(parts);
  const keys = new Set([...declaredKeys(parts), ...[...required].map(String)]);
  const members = new Map<string, Json>();
  let owed = required.size;
  const add = (key: string): void => {
    const schemas = schemasForKey(parts, key);
    const isRequired = required.has(key);
    // After a failure, try fewer optional members: `oneOf`, `not` and dependencies often rule some out.
    const wanted = filler.random.between(1, 4) > filler.attempt && filler.hasRoomFor(schemas);
    const size = members.size + owed;
    if (!isRequired && (size >= most || (size >= least && !wanted))) return;
    const { value, valid } = filler.member(schemas, key);
    if (valid || isRequired) members.set(key, value);
    if (isRequired) owed--;
  };
  for (const key of keys) add(key);
  const closed = valuesOf(parts, 'additionalProperties').includes(false);
  const isMap = keys.size === 0 && (!closed || parts.some((part) => isObject(part.patternProperties)));
  const size = Math.max(least, isMap ? 2 : 0);
  for (let repeats = 0; members.size < size && repeats < MAX_REPEATS; ) {
    const before = members.size;
    const key = inventKey(parts, filler);
    add(members.has(key) && least > before ? `${key}${before}` : key);
    repeats = members.size > before ? 0 : repeats + 1;
  }
  return objectFrom(members);
}

/** Fit sends an object's fields as a list of entries, and describes the fields on that list. */
export function sampleFold(parts: Parts, filler: Filler): Json[] {
  const entry = valuesOf(parts, 'items').map((items) => asObject(asObject(items).properties));
  const ofValue = valuesOf(entry, 'value');
  const listed = valuesOf(valuesOf(entry, 'key').map(asObject), 'enum').flatMap(asArray);
  const keys = { properties: objectFrom(listed.map((key) => [asText(key), true])) };
  const fields = sampleObject([...parts, keys], {
    ...filler,
    member(told, key) {
      const sample = filler.member([...ofValue, ...told], key);
      // What is told has the original form, which may not be the form on the wire.
      return sample.valid ? sample : { ...filler.member(ofValue, key), valid: false };
    },
  });
  return entriesOf(fields).map(([key, value]) => ({ key, value }));
}

const schemasForIndex = (parts: Parts, index: number): Json[] =>
  parts
    .map(tupleOf)
    .map(({ positions, rest }) => positions[index] ?? rest ?? true)
    .filter((schema) => schema !== true);

export function sampleArray(parts: Parts, filler: Filler): Json[] {
  // Adapt sends a map as a list of entries, and describes the map's constraints on that list.
  const ofMap = parts.some(({ description }) => asString(description)?.includes(MAP_HINT)) ? parts : [];
  const [minItems, maxItems] = sizeRange(parts, 'Items');
  const [minEntries, maxEntries] = sizeRange(ofMap, 'Properties');
  const most = Math.min(maxItems, maxEntries);
  const entries = [...requiredKeys(ofMap)].map((key) => ({ properties: { key: { const: key } } }));
  const contained = [...valuesOf(parts, 'contains'), ...entries];
  const containedCount = contained.length * Math.max(1, ...numbersOf(parts, 'minContains'));
  const least = Math.max(minItems, minEntries, containedCount);
  const usual = Math.max(0, ...parts.map((part) => tupleOf(part).positions.length)) || filler.random.between(2, 3);
  const unique = ofMap.length > 0 || valuesOf(parts, 'uniqueItems').includes(true);
  const items: Json[] = [];
  const seen = new Set<string>();
  for (let repeats = 0; items.length < Math.min(Math.max(least, usual), most); ) {
    const index = items.length;
    const schemas = schemasForIndex(parts, index);
    if (index < containedCount) schemas.push(contained[index % contained.length] as Json);
    const optional = index >= least;
    if (optional && !filler.hasRoomFor(schemas)) break;
    const { value, valid } = filler.item(schemas, repeats > 2 ? index : 0);
    // Entries of a map differ in their keys.
    const { key, ...rest } = asObject(value);
    const identity = identityOf(key !== undefined && 'value' in rest ? key : value);
    const repeated =
      seen.has(identity) && (unique || (optional && !parts.some((part) => index < tupleOf(part).positions.length)));
    if (repeated && valid && ++repeats < (optional ? 3 : MAX_REPEATS)) continue;
    if (optional && (repeated || !valid)) break;
    repeats = 0;
    seen.add(identity);
    items.push(value);
  }
  return items;
}
