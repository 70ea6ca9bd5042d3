import { asArray, type Json, type JsonObject, numberOf, typeOf } from '../json/value.ts';

const NONE: readonly string[] = [];

export function declaredTypes({ type }: JsonObject): readonly string[] {
  if (typeof type === 'string') return [type];
  return Array.isArray(type) ? type.filter((name) => typeof name === 'string') : NONE;
}

/** The narrowest type name that holds a value. */
export function typeNameOf(value: Json): string {
  return Number.isInteger(numberOf(value)) ? 'integer' : typeOf(value);
}

export function hasType(value: Json, types: readonly string[]): boolean {
  return types.includes(typeOf(value)) || types.includes(typeNameOf(value));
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
