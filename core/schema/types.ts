import { identityOf } from '../json/identity.ts';
import { isInteger, isNumber } from '../json/numbers.ts';
import { asArray, type Json, type JsonObject, typeOf } from '../json/value.ts';
import { FORMATS, isTypeName, KEYWORDS } from './subset.ts';

/** Schemas that all apply to one value. */
type Parts = readonly { schema: JsonObject }[];

const NONE: readonly string[] = [];

export function declaredTypes({ type }: JsonObject): readonly string[] {
  if (typeof type === 'string') return [type];
  return Array.isArray(type) ? type.filter((name) => typeof name === 'string') : NONE;
}

/** The narrowest type name that holds a value. */
export function typeNameOf(value: Json): string {
  return isInteger(value) ? 'integer' : typeOf(value);
}

export function hasType(value: unknown, types: readonly string[]): boolean {
  const type = typeOf(value);
  if (type !== 'number') return types.includes(type);
  return types.includes('number') ? isNumber(value) : types.includes('integer') && isInteger(value);
}

export function commonTypes(a: readonly string[], b: readonly string[]): string[] {
  const within = (types: readonly string[]) => (type: string) =>
    types.includes(type) || (type === 'integer' && types.includes('number'));
  return [...new Set([...a.filter(within(b)), ...b.filter(within(a))])];
}

/** The values that `const` or `enum` lists, if either is there. */
export function listedValues(schema: JsonObject): Json[] | undefined {
  if (schema.const !== undefined) return [schema.const];
  return schema.enum === undefined ? undefined : asArray(schema.enum);
}

export function commonValues(a: Json[], b: Json[]): Json[] {
  const others = new Set(b.map(identityOf));
  return a.filter((value) => others.has(identityOf(value)));
}

/** The types that every part allows, or undefined if none names any. An unknown name, such as `any`, rules out nothing. */
export function allowedTypes(parts: Parts): readonly string[] | undefined {
  let allowed: readonly string[] | undefined;
  for (const { schema } of parts) {
    const named = declaredTypes(schema);
    const isUsable = Array.isArray(schema.type) ? schema.type.every(isTypeName) : isTypeName(schema.type);
    if (named.length > 0 && isUsable) allowed = allowed ? commonTypes(allowed, named) : named;
  }
  return allowed;
}

/** The values that every `const`, `enum` and `type` allows, or undefined if no part lists any. */
export function allowedValues(parts: Parts): Json[] | undefined {
  const lists: Json[][] = [];
  for (const { schema } of parts) {
    if (Array.isArray(schema.enum)) lists.push(schema.enum);
    if (schema.const !== undefined) lists.push([schema.const]);
  }
  if (lists.length === 0) return undefined;
  const types = allowedTypes(parts);
  return lists.reduce(commonValues).filter((value) => !types || hasType(value, types));
}

/**
 * The types that the keywords suggest: a schema with `properties` and no `type` allows strings too, but its author meant
 * an object. A format of the author's own, such as `positiveInteger`, suggests nothing.
 */
export function impliedTypes(parts: Parts): string[] {
  const suggested = parts.flatMap(({ schema }) =>
    Object.keys(schema).flatMap((keyword) =>
      keyword === 'format' && !FORMATS.has(schema.format) ? [] : (KEYWORDS.get(keyword)?.type ?? []),
    ),
  );
  return [...new Set(suggested)];
}
