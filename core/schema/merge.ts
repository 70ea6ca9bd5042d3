import { identityOf } from '../json/identity.ts';
import { asText } from '../json/stringify.ts';
import {
  asArray,
  asObject,
  clone,
  entriesOf,
  equal,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  type JsonType,
  keysOf,
  numberOf,
  objectFrom,
  setOwn,
  typeOf,
} from '../json/value.ts';
import { isDescriptive, isTypeName, KEYWORDS, TOGETHER } from './subset.ts';
import { commonTypes, declaredTypes, hasType, listedValues } from './types.ts';

export type Merged = {
  schema: JsonObject;
  /** A closed object gained properties: what the author surely meant, but not what the schema said. */
  widened: boolean;
};

/** `conflict`: no value fits them all. `inexpressible`: one schema cannot say what they say together. */
export type MergeFailure = 'conflict' | 'inexpressible';

type Follow = (schema: JsonObject) => Json | undefined;

const MOST_STEPS = 2000;
const DEEPEST = 32;

/** Keywords that read each other within one schema, and so mean something else when joined from two. */
const COUPLED = [...TOGETHER, ['prefixItems', 'items', 'additionalItems']];

/** Whether a part has some of the group's keywords, but not all that the merged schema has. */
function isSplit(group: string[], parts: JsonObject[], merged: JsonObject): boolean {
  const joined = group.filter((key) => key in merged);
  return (
    joined.length > 1 && parts.some((part) => joined.some((key) => key in part) && !joined.every((key) => key in part))
  );
}

const JOINED_AS: Record<string, JsonType> = { required: 'array', enum: 'array', properties: 'object' };

class Stop {
  constructor(readonly failure: MergeFailure) {}
}

export function commonValues(a: Json[], b: Json[]): Json[] {
  const others = new Set(b.map(identityOf));
  return a.filter((value) => others.has(identityOf(value)));
}

/** Writes the schema that holds exactly when all the given ones do. The parts are left as they are. */
export function mergeSchemas(parts: Json[], follow: Follow): Merged | MergeFailure {
  const merged = mergeSharing(parts, follow);
  return typeof merged === 'string' ? merged : { ...merged, schema: clone(merged.schema) };
}

/** As `mergeSchemas`, but cheaper: the result shares values with the parts, so it must be cloned to be changed. */
export function mergeSharing(parts: Json[], follow: Follow): Merged | MergeFailure {
  let widened = false;
  let steps = 0;

  /** Adds a part to `flat`, and then all that it inherits. */
  function flatten(part: Json | undefined, depth: number, flat: JsonObject[]): void {
    if (++steps > MOST_STEPS || depth > DEEPEST || part === undefined) throw new Stop('inexpressible');
    if (part === false) throw new Stop('conflict');
    if (!isObject(part)) return;
    if (part.type !== undefined && ![part.type].flat().every(isTypeName)) throw new Stop('inexpressible');
    flat.push(part);
    if (part.$ref !== undefined) flatten(follow(part), depth + 1, flat);
    for (const member of asArray(part.allOf)) flatten(member, depth + 1, flat);
  }

  function combine(key: string, a: Json, b: Json, depth: number): Json {
    if (equal(a, b) || (key !== 'description' && (isDescriptive(key) || !KEYWORDS.has(key)))) return a;
    // A malformed value would be lost in the merge.
    if (key in JOINED_AS && [a, b].some((value) => typeOf(value) !== JOINED_AS[key])) throw new Stop('inexpressible');
    if (/^(?:min|exclusiveMin)/.test(key)) return (numberOf(a) ?? 0) > (numberOf(b) ?? 0) ? a : b;
    if (/^(?:max|exclusiveMax)/.test(key)) return (numberOf(a) ?? 0) < (numberOf(b) ?? 0) ? a : b;
    switch (key) {
      case 'description':
        return `${asText(a)}\n${asText(b)}`;
      case 'required':
        return [...new Set([...asArray(a), ...asArray(b)])];
      case 'type':
      case 'enum': {
        const common =
          key === 'type'
            ? commonTypes(declaredTypes({ type: a }), declaredTypes({ type: b }))
            : commonValues(asArray(a), asArray(b));
        if (common.length === 0) throw new Stop('conflict');
        return key === 'type' && common.length === 1 ? (common[0] as Json) : common;
      }
      case 'const':
        throw new Stop('conflict');
      case 'additionalProperties':
        return a === false || b === false ? false : merge([a, b], depth + 1);
      case 'items':
        if (Array.isArray(a) || Array.isArray(b)) break;
        return merge([a, b], depth + 1);
      case 'properties': {
        const properties = objectFrom(entriesOf(asObject(a)));
        for (const [name, schema] of entriesOf(asObject(b))) {
          const earlier = getOwn(properties, name);
          setOwn(
            properties,
            name,
            earlier === undefined || equal(earlier, schema) ? schema : merge([earlier, schema], depth + 1),
          );
        }
        return properties;
      }
    }
    throw new Stop('inexpressible');
  }

  function merge(schemas: Json[], depth: number): JsonObject {
    const flat: JsonObject[] = [];
    for (const schema of schemas) flatten(schema, depth, flat);
    const merged: JsonObject = {};
    for (const part of flat) {
      for (const key of keysOf(part)) {
        if (key === '$ref' || key === 'allOf') continue;
        const earlier = getOwn(merged, key);
        const value = part[key] as Json;
        setOwn(merged, key, earlier === undefined ? value : combine(key, earlier, value, depth));
      }
    }
    if (COUPLED.some((group) => isSplit(group, flat, merged))) throw new Stop('inexpressible');
    const count = ({ properties }: JsonObject): number => keysOf(asObject(properties)).length;
    const limitsOthers = ({ additionalProperties }: JsonObject): boolean => (additionalProperties ?? true) !== true;
    widened ||= flat.some((part) => limitsOthers(part) && count(part) < count(merged));
    const types = declaredTypes(merged);
    if (types.length > 0 && listedValues(merged)?.some((value) => hasType(value, types)) === false)
      throw new Stop('conflict');
    return merged;
  }

  try {
    const schema = merge(parts, 0);
    return { schema, widened };
  } catch (thrown) {
    if (thrown instanceof Stop) return thrown.failure;
    throw thrown;
  }
}
