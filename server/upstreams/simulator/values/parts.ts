import { asText } from '../../../../core/json/stringify.ts';
import {
  asArray,
  asObject,
  asString,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  numberOf,
} from '../../../../core/json/value.ts';
import { movedConstraints } from '../../../../core/schema/description.ts';
import { NEVER, type Part, partOf, SchemaReader } from '../../../../core/schema/reader.ts';
import { SLOTS_HINT } from '../../../../core/schema/rewrites.ts';
import { allowedTypes, impliedTypes } from '../../../../core/schema/types.ts';
import { withDefinitionsLinked } from './local-definitions.ts';

/** Schemas that all apply to one value. Reading keywords across them does the work of merging `allOf`. */
export type Parts = JsonObject[];

export const valuesOf = (parts: Parts, keyword: string): Json[] =>
  parts.map((part) => part[keyword]).filter((value) => value !== undefined);

export const numbersOf = (parts: Parts, keyword: string): number[] =>
  valuesOf(parts, keyword).flatMap((value) => numberOf(value) ?? []);

export const declaredKeys = (parts: Parts): string[] =>
  valuesOf(parts, 'properties').flatMap((properties) => keysOf(asObject(properties)));

export function sizeRange(parts: Parts, suffix: string): [least: number, most: number] {
  return [Math.max(0, ...numbersOf(parts, `min${suffix}`)), Math.min(...numbersOf(parts, `max${suffix}`))];
}

/** Large enough to be avoided, without making the whole sample count as too large. */
const IMPOSSIBLE = 1000;
const CHARACTERS_A_VALUE = 100;

/** The types that every part allows, null last; where none names a type, the one that the keywords suggest. */
export function typesOf(schemas: Parts): string[] {
  const parts = schemas.map((schema) => ({ schema }));
  const allowed = allowedTypes(parts);
  if (allowed) return allowed.toSorted((a, b) => Number(a === 'null') - Number(b === 'null'));
  const implied = impliedTypes(parts);
  return [['object', 'array', 'number'].find((type) => implied.includes(type)) ?? 'string'];
}

/** What Adapt says in words of a union that it sends as a list for each branch. */
const oneSlotFilled = (keys: string[]): JsonObject => ({
  anyOf: keys.map((key) => ({
    properties: { [key]: { minItems: 1, maxItems: 1 } },
    additionalProperties: { maxItems: 0 },
  })),
});

/** Reads a document for sampling: which branches to aim for, and how small a value can be. */
export class SampleReader extends SchemaReader {
  private readonly described = new Map<JsonObject, Json[]>();
  private readonly sizes = new Map<JsonObject, number>();
  private readonly settled = new Set<JsonObject>();

  /** `choose` picks among a union's branches; `assume` says whether to aim for the `then` of a conditional. */
  gather(schemas: Json[], choose: (branches: Json[]) => Json | undefined, assume: boolean): Parts {
    const asParts = (list: (Json | undefined)[]): Part[] => list.flatMap((schema) => partOf(schema));
    const visit = (part: Part): Part[] => {
      const schema = this.effective(part.schema);
      const branches = [schema.anyOf, schema.oneOf].filter(Array.isArray).map(choose);
      return asParts([...this.inDescription(part.schema), ...branches, ...(assume ? [schema.if, schema.then] : [])]);
    };
    return this.expand(asParts(schemas), { visit }).map(({ schema }) => schema);
  }

  /** About how many values the smallest sample holds; Infinity where recursion has no way out. */
  smallest(schema: Json | undefined): number {
    // Around a cycle, sizes start infinite and fall with each pass until they hold.
    for (let falling = true; ; ) {
      const seen = new Set<JsonObject>();
      const visit = (inner: Json | undefined): number => {
        if (inner === false || inner === NEVER) return IMPOSSIBLE;
        if (!isObject(inner)) return 1;
        const known = this.sizes.get(inner) ?? Infinity;
        if (seen.has(inner) || this.settled.has(inner)) return known;
        seen.add(inner);
        const size = this.measure(inner, visit);
        falling ||= size < known;
        this.sizes.set(inner, size);
        return size;
      };
      falling = false;
      const size = visit(schema);
      if (falling) continue;
      for (const inner of seen) this.settled.add(inner);
      return size;
    }
  }

  private measure(written: JsonObject, sizeOf: (inner: Json | undefined) => number): number {
    const schema = this.effective(written);
    if (schema.nullable === true) return 1;
    const types = typesOf([schema]);
    let size = 1;
    if (types.length === 1 && types[0] === 'object') {
      for (const key of asArray(schema.required)) size += sizeOf(getOwn(asObject(schema.properties), asText(key)));
    } else if (types.length === 1 && types[0] === 'array') {
      const count = numberOf(schema.minItems) ?? 0;
      if (count > 0) size += count * sizeOf(schema.prefixItems ? true : schema.items);
    } else if (types.length === 1 && types[0] === 'string') {
      size += Math.floor((numberOf(schema.minLength) ?? 0) / CHARACTERS_A_VALUE);
    }
    for (const branches of [schema.anyOf, schema.oneOf].filter(Array.isArray)) {
      if (branches.length > 0) size = Math.max(size, Math.min(...branches.map(sizeOf)));
    }
    const inherited = [this.reference(written)?.target?.schema, ...asArray(schema.allOf)];
    return Math.max(size, ...[...inherited, ...this.inDescription(written)].map(sizeOf));
  }

  /** The constraints that Adapt and the fixes put into words. */
  private inDescription(schema: JsonObject): Json[] {
    let found = this.described.get(schema);
    if (!found) {
      const moved = withDefinitionsLinked(movedConstraints(schema.description));
      if (isObject(moved.contentSchema)) moved.contentSchema = withDefinitionsLinked(moved.contentSchema);
      found = [];
      if (Object.keys(moved).length > 0) found.push(moved);
      if (asString(schema.description)?.includes(SLOTS_HINT)) found.push(oneSlotFilled(declaredKeys([schema])));
      this.described.set(schema, found);
    }
    return found;
  }
}
