import { compareNumbers, isNumber } from '../json/numbers.ts';
import { asText } from '../json/stringify.ts';
import {
  asArray,
  asObject,
  entriesOf,
  equal,
  getOwn,
  type Json,
  type JsonObject,
  keysOf,
  objectFrom,
  pick,
  setOwn,
} from '../json/value.ts';
import { constrains, NEVER, type Part, partOf, type Reference, type SchemaReader } from './reader.ts';
import { isConstraining, TOGETHER } from './subset.ts';
import { allowedValues, commonTypes, commonValues, declaredTypes } from './types.ts';
import { fits } from './well-formed.ts';

export type Merged = {
  schema: JsonObject;
  /**
   * It says what the author probably meant, but not what the parts said: a closed object gained properties, or ignored
   * keywords beside a `$ref` took effect.
   */
  changesMeaning: boolean;
};

/** `conflict`: no value fits them all. `inexpressible`: one schema cannot say what they say together. */
export type MergeFailure = 'conflict' | 'inexpressible';

type Options = {
  /** Keeps the keywords that the dialect ignores, so that a fix loses nothing that the author wrote. */
  asWritten?: boolean;
  mayCopy?: (target: JsonObject) => boolean;
};

const MAX_STEPS = 2000;
const MAX_NESTING = 32;

/** Keywords that read each other within one schema, and so mean something else when joined from two. */
const COUPLED = [...TOGETHER, ['prefixItems', 'items', 'additionalItems']];

const COUPLED_KEYS = new Set(COUPLED.flat());

/** Whether a part has some of the group's keywords, but not all that the merged schema has. */
function isSplit(group: string[], parts: JsonObject[], keys: string[]): boolean {
  const joined = keys.filter((key) => group.includes(key));
  return (
    joined.length > 1 && parts.some((part) => joined.some((key) => key in part) && !joined.every((key) => key in part))
  );
}

/** In draft 04, `exclusiveMinimum: true` is a switch on the part's own `minimum`, and must not pass to another's. */
const movesSwitch = (part: JsonObject, merged: JsonObject): boolean =>
  (part.exclusiveMinimum === true && part.minimum !== merged.minimum) ||
  (part.exclusiveMaximum === true && part.maximum !== merged.maximum);

class Stop {
  constructor(readonly failure: MergeFailure) {}
}

/** Writes the schema that holds exactly when all the given ones do. It shares values with them, so clone it to change it. */
export function mergeSchemas(
  given: Json[],
  reader: SchemaReader,
  { asWritten, mayCopy }: Options = {},
): Merged | MergeFailure {
  let changesMeaning = false;
  let steps = 0;

  /** The keywords of each schema and of all that it inherits, without those that it inherits by. */
  function flatten(schemas: Json[], depth: number): JsonObject[] {
    const flat: JsonObject[] = [];
    const visit = ({ schema }: Part, reference: Reference | undefined): undefined => {
      if (schema === NEVER) throw new Stop('conflict');
      const own = asWritten ? schema : reader.effective(schema);
      const isBlocked = reference && (!reference.target || mayCopy?.(reference.target.schema) === false);
      const isMalformed =
        (own.type !== undefined && !fits('type', own.type)) || (own.$ref !== undefined && !fits('$ref', own.$ref));
      if (++steps > MAX_STEPS || depth > MAX_NESTING || isBlocked || isMalformed) throw new Stop('inexpressible');
      changesMeaning ||= reader.ignoresSiblings(own) && (constrains(own) || own.allOf !== undefined);
      flat.push(
        reference || own.allOf !== undefined ? pick(own, (key) => key !== reference?.keyword && key !== 'allOf') : own,
      );
    };
    reader.expand(
      schemas.flatMap((schema) => partOf(schema)),
      { visit, asWritten },
    );
    return flat;
  }

  function combine(key: string, a: Json, b: Json, depth: number): Json {
    if (equal(a, b)) return a;
    if (!isConstraining(key)) return key === 'description' ? `${asText(a)}\n${asText(b)}` : a;
    // A malformed value would be lost in the merge.
    if (!fits(key, a) || !fits(key, b)) throw new Stop('inexpressible');
    if (isNumber(a) && isNumber(b)) {
      if (/^(?:min|exclusiveMin)/.test(key)) return compareNumbers(a, b) > 0 ? a : b;
      if (/^(?:max|exclusiveMax)/.test(key)) return compareNumbers(a, b) < 0 ? a : b;
    }
    switch (key) {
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
    const flat = flatten(schemas, depth);
    const merged: JsonObject = {};
    for (const part of flat) {
      for (const key of keysOf(part)) {
        const earlier = getOwn(merged, key);
        const value = part[key] as Json;
        setOwn(merged, key, earlier === undefined ? value : combine(key, earlier, value, depth));
      }
    }
    const coupled = Object.keys(merged).filter((key) => COUPLED_KEYS.has(key));
    const isSplitUp = coupled.length > 1 && COUPLED.some((group) => isSplit(group, flat, coupled));
    if (isSplitUp || flat.some((part) => movesSwitch(part, merged))) throw new Stop('inexpressible');
    const count = ({ properties }: JsonObject): number => keysOf(asObject(properties)).length;
    const limitsOthers = ({ additionalProperties }: JsonObject): boolean => (additionalProperties ?? true) !== true;
    changesMeaning ||= flat.some((part) => limitsOthers(part) && count(part) < count(merged));
    if ((merged.enum !== undefined || merged.const !== undefined) && allowedValues([{ schema: merged }])?.length === 0)
      throw new Stop('conflict');
    return merged;
  }

  try {
    const schema = merge(given, 0);
    return { schema, changesMeaning };
  } catch (thrown) {
    if (thrown instanceof Stop) return thrown.failure;
    throw thrown;
  }
}
