import { toPath } from '../json/pointer.ts';
import {
  asArray,
  asObject,
  asString,
  entriesOf,
  isObject,
  isScalar,
  type Json,
  type JsonObject,
  numberOf,
  pick,
} from '../json/value.ts';
import { mergeSchemas } from '../schema/merge.ts';
import { constrains, SchemaReader, tupleOf } from '../schema/reader.ts';
import { KEYWORDS } from '../schema/subset.ts';
import { allowedTypes, allowedValues, impliedTypes } from '../schema/types.ts';
import { createValidityTest } from '../schema/validate/validate.ts';
import { typeName } from './names.ts';

/** A schema as a type of a programming language. `keywords` is the schema that it came from, for its constraints. */
export type Type = Form & { description?: string; default?: Json };
export type Field = { name: string; type: Type; required: boolean };
type Form =
  | { kind: 'any' | 'never' | 'null' | 'boolean' }
  | { kind: 'string' | 'number' | 'integer'; keywords: JsonObject }
  | { kind: 'literal'; values: Json[] }
  | { kind: 'array'; items: Type; keywords: JsonObject }
  /** The first `least` positions must be there. */
  | { kind: 'tuple'; positions: Type[]; least: number; rest: Type }
  | { kind: 'object'; fields: Field[]; rest: Type; hint: string }
  | { kind: 'union'; members: Type[] }
  /** `isAhead`: it is part of a cycle, and defined only further down. */
  | { kind: 'reference'; name: string; isAhead: boolean };
export type TypeOf<K extends Form['kind']> = Type & { kind: K };

export type Definition = { name: string; type: Type; isRecursive: boolean };
/** Each definition comes after those that it uses, and the root last. `unchecked` is the keywords that were left out. */
export type Model = { definitions: Definition[]; unchecked: Set<string> };

const ANY: Type = { kind: 'any' };
const NEVER: Type = { kind: 'never' };
const MAX_TYPES = 200_000;
const MAX_TYPE_DEPTH = 400;
const BEYOND_TYPES = `not if contains minProperties maxProperties propertyNames patternProperties dependencies
  dependentRequired dependentSchemas unevaluatedProperties unevaluatedItems`.split(/\s+/);

function unionOf(types: Type[]): Type {
  const members = types.filter(({ kind }) => kind !== 'never');
  return members.length > 1 ? { kind: 'union', members } : (members[0] ?? NEVER);
}

/** A literal type has no constraints, so the values that break one are left out. */
function literalOf(listed: Json[], schema: JsonObject): Type {
  const isValid = createValidityTest(pick(schema, (key) => KEYWORDS.get(key)?.type !== undefined));
  const values = listed.filter((value) => isValid(value));
  return values.length > 0 ? { kind: 'literal', values } : NEVER;
}

/** Draft 4 marks a bound as exclusive with a flag beside it. */
export function boundsOf(keywords: JsonObject): [name: 'gte' | 'gt' | 'lte' | 'lt' | 'multipleOf', value: Json][] {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = keywords;
  const bounds = [
    [exclusiveMinimum === true ? 'gt' : 'gte', minimum],
    ['gt', exclusiveMinimum],
    [exclusiveMaximum === true ? 'lt' : 'lte', maximum],
    ['lt', exclusiveMaximum],
    ['multipleOf', multipleOf],
  ];
  return bounds.filter(([, value]) => numberOf(value) !== undefined) as ReturnType<typeof boundsOf>;
}

export function modelOf(root: Json, rootName: string, newName: (wanted: string) => string): Model {
  const reader = new SchemaReader(root);
  const model: Model = { definitions: [], unchecked: new Set() };
  const known = new Map<string, { name: string; isOpen: boolean; isRecursive: boolean }>();
  let merging: JsonObject[] = [];
  let count = 0;
  let depth = 0;

  function skip(keyword: string, instead: Type = ANY): Type {
    model.unchecked.add(keyword);
    return instead;
  }

  function define(pointer: string, schema: Json): Type {
    let entry = known.get(pointer);
    if (entry) entry.isRecursive ||= entry.isOpen;
    else {
      const name = pointer ? newName(typeName(toPath(pointer).at(-1) ?? '', 'Part')) : rootName;
      entry = { name, isOpen: true, isRecursive: false };
      known.set(pointer, entry);
      const outer = merging;
      merging = [];
      const type = typeOf(schema, name);
      merging = outer;
      entry.isOpen = false;
      model.definitions.push({ name, type, isRecursive: entry.isRecursive });
    }
    return { kind: 'reference', name: entry.name, isAhead: entry.isOpen };
  }

  /** A merge writes references out, so one that meets its own `source` again would never end. */
  function merged(source: JsonObject, parts: Json[], hint: string, keyword: string): Type {
    if (merging.includes(source) || merging.length > 16) return skip(keyword);
    const result = mergeSchemas(parts, reader);
    if (typeof result === 'string') return result === 'conflict' ? NEVER : skip(keyword);
    merging.push(source);
    const type = formOf(result.schema, hint);
    merging.pop();
    return type;
  }

  function objectOf(schema: JsonObject, hint: string): Type {
    const properties = asObject(schema.properties);
    const required = new Set(asArray(schema.required).filter((name) => typeof name === 'string'));
    const further = schema.additionalProperties ?? true;
    const patterned = Object.values(asObject(schema.patternProperties));
    const rest =
      further === true && patterned.length > 0
        ? ANY
        : unionOf([...patterned, further].map((each) => typeOf(each, `${hint}Value`)));
    const unlisted = [...required].filter((name) => !Object.hasOwn(properties, name));
    const fields = [...entriesOf(properties), ...unlisted.map((name) => [name, true] as const)].map(
      ([name, each]): Field => ({ name, type: typeOf(each, typeName(name, 'Part')), required: required.has(name) }),
    );
    return { kind: 'object', fields, rest, hint: typeName(asString(schema.title) ?? '', hint) };
  }

  function arrayOf(schema: JsonObject, hint: string): Type {
    const { positions: listed, rest: others } = tupleOf(schema);
    const itemOf = (each: Json | undefined): Type => typeOf(each, `${hint}Item`);
    if (listed.length === 0) return { kind: 'array', items: itemOf(others), keywords: schema };
    const [least, most] = [numberOf(schema.minItems) ?? 0, numberOf(schema.maxItems) ?? Number.POSITIVE_INFINITY];
    if (least > listed.length) skip('minItems');
    if (most > listed.length && Number.isFinite(most)) skip('maxItems');
    if (schema.uniqueItems) skip('uniqueItems');
    const rest = most <= listed.length ? NEVER : itemOf(others);
    return { kind: 'tuple', positions: listed.slice(0, most).map(itemOf), least, rest };
  }

  function formOf(written: JsonObject, hint: string): Type {
    const schema = reader.effective(written);
    const reference = reader.reference(written);
    const all = asArray(schema.allOf);
    if (all.length + (reference ? 1 : 0) === 1 && !constrains(schema)) {
      if (!reference) return typeOf(all[0], hint);
      return reference.target ? define(reference.target.pointer, reference.target.schema) : skip(reference.keyword);
    }
    if (reference || all.length > 0) return merged(written, [written], hint, 'allOf');
    for (const keyword of ['anyOf', 'oneOf']) {
      if (!Array.isArray(schema[keyword])) continue;
      if (keyword === 'oneOf') skip('oneOf');
      const branchOf = (branch: Json): Type =>
        !constrains(schema, [keyword])
          ? typeOf(branch, hint)
          : merged(asObject(branch), [pick(schema, (key) => key !== keyword), branch], hint, keyword);
      return unionOf(schema[keyword].map(branchOf));
    }
    for (const keyword of BEYOND_TYPES) if (schema[keyword] !== undefined) skip(keyword);
    const values = allowedValues([{ schema }]);
    if (values?.every(isScalar)) return literalOf(values, schema);
    if (values) skip('enum');
    const types = [...new Set(allowedTypes([{ schema }]) ?? impliedTypes([{ schema }]))].map((kind): Type => {
      if (kind === 'object') return objectOf(schema, hint);
      return kind === 'array' ? arrayOf(schema, hint) : ({ kind, keywords: schema } as Type);
    });
    return types.length > 0 ? unionOf(types) : ANY;
  }

  function typeOf(schema: Json | undefined, hint: string): Type {
    if (++count > MAX_TYPES || depth > MAX_TYPE_DEPTH)
      throw new Error('The schema is too large to write as types. Choose the plain variant.');
    if (!isObject(schema)) return schema === false ? NEVER : ANY;
    depth++;
    const type = formOf(schema, hint);
    depth--;
    return { ...type, description: asString(schema.description) ?? type.description, default: schema.default };
  }

  define('', root);
  return model;
}

export function uncheckedNote(library: string, models: Model[]): string[] {
  const keywords = [...new Set(models.flatMap(({ unchecked }) => [...unchecked]))];
  const named = keywords.map((key) => (key === 'oneOf' ? 'that only one branch of `oneOf` fits' : `\`${key}\``));
  return named.length > 0
    ? [`The ${library} types do not check ${named.join(', ')}. The plain variant validates with the schema itself.`]
    : [];
}
