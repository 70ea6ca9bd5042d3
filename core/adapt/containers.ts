import { asArray, asObject, getOwn, isObject, type Json, type JsonObject, numberOf } from '../json/value.ts';
import { matches } from '../pattern/match.ts';
import { membersOf, partOf } from '../schema/reader.ts';
import { freeName, MAP_HINT, tupleKey } from '../schema/rewrites.ts';
import { isSupportedMinItems } from '../schema/subset.ts';
import { declaredTypes, hasType, listedValues } from '../schema/types.ts';
import { AdaptError, type ChangeLog } from './changes.ts';
import { move, moveConstraints } from './leftovers.ts';
import { namedIn, type Part } from './parts.ts';
import { isSupportedPattern } from './scalars.ts';
import { entriesShape, type Field, isNever, type Shape, scalar, unaliased, unionOf } from './shape.ts';

export type Scope = {
  /** All of these hold for the value. */
  parts: Part[];
  /** Some of these may hold, such as the arms of a conditional. They only add properties that it may have. */
  maybe: Part[];
  pointer: string;
  log: ChangeLog;
  shapeOf: (parts: Part[], maybe: Part[], pointer: string) => Shape;
};

const under = ({ schema, pointer }: Part, keyword: string): Part[] =>
  schema[keyword] === undefined ? [] : partOf(schema[keyword], `${pointer}/${keyword}`);

const tupleKeyword = ({ schema }: Part): string | undefined =>
  Array.isArray(schema.prefixItems) ? 'prefixItems' : Array.isArray(schema.items) ? 'items' : undefined;
const restOf = (part: Part): Part[] => under(part, tupleKeyword(part) === 'items' ? 'additionalItems' : 'items');

/** Where items list their properties, `contains` may name further ones. */
const containedIn = (parts: Part[]): Part[] =>
  parts.flatMap((part) =>
    asObject(part.schema.items).properties
      ? under(part, 'contains').map((held) => ({ ...held, isCondition: true }))
      : [],
  );

export function arrayShape({ parts, maybe, pointer, log, shapeOf }: Scope): Shape {
  const bounds = (keyword: string): number[] => parts.flatMap(({ schema }) => numberOf(schema[keyword]) ?? []);
  const least = Math.max(0, ...bounds('minItems'));
  const most = Math.min(...bounds('maxItems'));
  const members = parts.map((part) => membersOf(part, tupleKeyword(part) ?? 'prefixItems'));
  const declared = Math.min(Math.max(0, ...members.map((list) => list.length)), most);
  const fields: Field[] = [];
  for (let index = 0; index < declared; index++) {
    const here = parts.flatMap((part, at) => members[at]?.[index] ?? restOf(part));
    const shape = shapeOf(here, [], pointer);
    // A position that no value fits ends the list.
    if (isNever(shape)) break;
    fields.push({ name: tupleKey(index), shape, required: index < least });
  }
  const { length } = fields;
  const rest: Shape =
    length < declared
      ? { kind: 'never', pointer }
      : shapeOf(
          parts.flatMap(restOf),
          length === 0 ? [...maybe.flatMap(restOf), ...containedIn(parts)] : [],
          `${pointer}/items`,
        );
  if (isNever(rest) && least > length) return { kind: 'never', pointer };
  const list: Shape = { kind: 'array', items: rest, nonEmpty: length === 0 && least > 0, pointer };
  let shape: Shape = list;
  if (length > 0) {
    const keys = fields.map(({ name }) => name);
    if (most > length && !isNever(rest))
      fields.push({ name: 'rest', shape: { ...list, hint: 'Any further items.' }, required: false });
    shape = {
      kind: 'converted',
      conversion: { op: 'tuple', keys },
      inner: { kind: 'object', fields, pointer },
      pointer,
      hint: 'The items of a list, in order, with none skipped.',
    };
    log.add(pointer, 'reshaped', 'The tuple is sent as an object with a property for each position.');
    if (fields.filter(({ required }) => !required).length > 1)
      log.add(pointer, 'unenforced', 'That no position of the tuple is skipped is checked afterwards.');
  } else if (isNever(rest)) {
    Object.assign(list, { items: { kind: 'any', pointer }, moved: { maxItems: 0 } });
    log.add(pointer, 'unenforced', 'No item fits, so the description asks for an empty list.');
  }
  for (const part of parts) {
    const { minItems } = part.schema;
    if (minItems !== undefined && (length > 0 ? least > length : !isSupportedMinItems(minItems)))
      move(shape, part, 'minItems', log);
  }
  moveConstraints(
    shape,
    parts,
    'array',
    log,
    length > 0 && most <= length ? ['additionalItems', 'maxItems'] : ['additionalItems'],
  );
  return shape;
}

/** What a part says of a key that it does not list. */
function unlisted(part: Part, name: string): Part[] {
  const patterned = namedIn(part, 'patternProperties').filter(([pattern]) => matches(pattern, name));
  return patterned.length > 0 ? patterned.map(([, held]) => held) : under(part, 'additionalProperties');
}

function byName(parts: Part[], keyword = 'properties'): Map<string, Part[]> {
  const named = new Map<string, Part[]>();
  for (const part of parts) {
    for (const [name, held] of namedIn(part, keyword)) named.get(name)?.push(held) ?? named.set(name, [held]);
  }
  return named;
}

const STRING: JsonObject = { type: 'string' };

/** A map's keys match one of `patterns`, or with none they follow `propertyNames`. */
function keyShape({ parts, pointer, log, shapeOf }: Scope, patterns: string[]): Shape {
  const [pattern, another] = patterns;
  if (another === undefined && isSupportedPattern(pattern)) return scalar({ ...STRING, pattern }, pointer);
  const plain = scalar({ ...STRING }, pointer);
  if (pattern !== undefined) {
    log.add(pointer, 'unenforced', 'The patterns of the keys move into the description.');
    return { ...plain, moved: { pattern: patterns.join('|') } };
  }
  const naming = parts.flatMap((part) => under(part, 'propertyNames'));
  const named = naming.length === 0 ? plain : shapeOf([...naming, { schema: STRING, pointer }], [], pointer);
  return unaliased(named).kind === 'scalar' ? named : plain;
}

const othersIn = (part: Part): Part[] =>
  ['additionalProperties', 'unevaluatedProperties'].flatMap((keyword) =>
    isObject(part.schema[keyword]) ? under(part, keyword) : [],
  );

/** The keys that are not listed, as a list of entries, or undefined if the schema gives them no shape. */
function entryList(scope: Scope, isMap: boolean): Shape | undefined {
  const { parts, maybe, pointer, log, shapeOf } = scope;
  const all = maybe.length === 0 ? parts : [...parts, ...maybe];
  const patterns = all.some(({ schema }) => schema.patternProperties)
    ? [...byName(all, 'patternProperties').keys()]
    : [];
  const others = all.flatMap(othersIn);
  if (
    patterns.length + others.length === 0 ||
    (patterns.length === 0 && parts.some(({ schema }) => schema.additionalProperties === false))
  )
    return undefined;
  const other = others.length === 0 ? undefined : shapeOf(parts.flatMap(othersIn), maybe.flatMap(othersIn), pointer);
  // A bare `{}` only leaves the object open, but one that says anything, if only a description, asks for further keys.
  const isAskedFor = !isMap && others.some(({ schema }) => Object.keys(schema).length > 0);
  const isShapeless = !other || (other.kind === 'any' && !other.content && !isAskedFor);
  if (patterns.length === 0 && isShapeless) return undefined;
  const [certain, possible] = [byName(parts, 'patternProperties'), byName(maybe, 'patternProperties')];
  const values = [
    ...patterns.map((source) => shapeOf(certain.get(source) ?? [], possible.get(source) ?? [], pointer)),
    ...(other && (isMap || !isShapeless) ? [other] : []),
  ];
  const value = unionOf(values, pointer);
  if (isNever(value)) return undefined;

  const isOpen = !parts.some(({ schema }) => schema.additionalProperties === false);
  if (isOpen && values.length === patterns.length)
    log.add(pointer, 'narrowed', 'Further keys must match a pattern, although the object allows others too.');
  const key = keyShape(scope, values.length > patterns.length ? [] : patterns);
  return { ...entriesShape(key, value, pointer), hint: isMap ? MAP_HINT : 'Any further properties, each key once.' };
}

/** The names that a branch requires or a dependency mentions. Were they not listed, no answer could have them. */
const requiredAtTimes = ({ parts, maybe }: Scope): Json[] => [
  ...maybe.flatMap(({ schema }) => asArray(schema.required)),
  ...[...parts, ...maybe].flatMap(({ schema }) =>
    [schema.dependentRequired, schema.dependentSchemas, schema.dependencies].flatMap((dependencies) =>
      dependencies ? Object.entries(asObject(dependencies)).flatMap(([name, names]) => [name, ...asArray(names)]) : [],
    ),
  ),
];

/** A mistake in one property's `type` or `enum` would otherwise silently rule out the whole object around it. */
function refuseContradiction({ schema, pointer }: Part): void {
  const [values = [], types] = [listedValues(schema), declaredTypes(schema)];
  if (values.length > 0 && types.length > 0 && !values.some((value) => hasType(value, types)))
    throw new AdaptError(
      `No value can fit this required property, as none that it lists is of type ${types.join(' or ')}. Correct the type or the values.`,
      pointer,
    );
}

/** Undefined if no value fits a required property, and so none fits the object. */
function fieldsOf(scope: Scope, required: Set<Json>): Field[] | undefined {
  const { parts, maybe, pointer, log, shapeOf } = scope;
  const certain = byName(parts);
  const possible = byName(maybe);
  const limiting = parts.filter(
    ({ schema }) =>
      schema.patternProperties !== undefined || (parts.length > 1 && schema.additionalProperties !== undefined),
  );
  // A map's entries can hold a required key only if it matches one of their patterns.
  const isOutsideMap = (name: Json): boolean =>
    parts.some(({ schema }) => schema.patternProperties) &&
    parts.every((part) => unlisted(part, String(name)).length === 0);
  const names =
    certain.size + possible.size === 0 && ![...required].some(isOutsideMap)
      ? []
      : new Set([
          ...certain.keys(),
          ...possible.keys(),
          ...[...required, ...requiredAtTimes(scope)].filter((name) => typeof name === 'string'),
        ]);
  const fields: Field[] = [];
  for (const name of names) {
    const listed = certain.get(name);
    const lists = ({ schema }: Part): boolean => getOwn(asObject(schema.properties), name) !== undefined;
    const further = (listed ? limiting : parts).flatMap((part) =>
      lists(part)
        ? unlisted({ ...part, schema: { patternProperties: part.schema.patternProperties } }, name)
        : unlisted(part, name),
    );
    const shape = shapeOf(
      further.length === 0 ? (listed ?? further) : [...(listed ?? []), ...further],
      possible.get(name) ?? [],
      pointer,
    );
    if (isNever(shape)) {
      if (required.has(name)) listed?.forEach(refuseContradiction);
      log.add(listed?.[0]?.pointer ?? pointer, 'none', `No value fits \`${name}\`, so it is left out.`);
      if (required.has(name)) return undefined;
      continue;
    }
    fields.push({ name, shape, required: required.has(name), pointer: listed?.[0]?.pointer });
    if (!listed && !possible.has(name))
      log.add(
        required.has(name) ? `${pointer}/required` : pointer,
        'none',
        `\`${name}\` is ${required.has(name) ? 'required' : 'named'} but not listed, so it is added as a property.`,
      );
  }
  return fields;
}

export function objectShape(scope: Scope): Shape {
  const { parts, pointer, log } = scope;
  const required = new Set(parts.flatMap(({ schema }) => asArray(schema.required)));
  const fields = fieldsOf(scope, required);
  if (!fields) return { kind: 'never', pointer };
  const isClosed = parts.some(
    ({ schema }) => schema.additionalProperties === false || schema.unevaluatedProperties === false,
  );
  const entries = entryList(scope, fields.length === 0);
  let shape: Shape = { kind: 'object', fields, pointer };
  if (entries && fields.length === 0) {
    shape = entries;
    log.add(
      pointer,
      'reshaped',
      'The map is sent as a list of `{key, value}` entries. Duplicate keys are only validated locally.',
    );
  } else if (entries) {
    const listed = fields.map(({ name }) => name);
    const key = freeName('other_properties', (name) => listed.includes(name));
    fields.push({ name: key, shape: entries, required: false });
    shape = { kind: 'converted', conversion: { op: 'spread', key, listed }, inner: shape, pointer };
    log.add(pointer, 'reshaped', `Properties that are not listed are sent as entries under \`${key}\`.`);
  } else if (fields.length === 0 && !isClosed) {
    const content: JsonObject = required.size > 0 ? { type: 'object', required: [...required] } : { type: 'object' };
    shape = { kind: 'any', content, pointer };
    log.add(pointer, 'unenforced', 'A free-form object has no shape, so it is sent as a JSON string.');
  } else if (!isClosed) log.add(pointer, 'narrowed', 'The object is closed to properties that it does not list.');
  if (shape === entries)
    for (const part of parts) if (asArray(part.schema.required).length > 0) move(shape, part, 'required', log);
  moveConstraints(shape, parts, 'object', log, ['unevaluatedProperties']);
  return shape;
}
