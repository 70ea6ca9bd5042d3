import { asArray, isObject, type Json, type JsonObject, pick } from '../json/value.ts';
import { createResolver, type Dialect, dialectOf, type Resolver } from './resolve.ts';
import { isConstraining } from './subset.ts';

/** One of the schemas that together apply to a value. */
export type Part = { schema: JsonObject; pointer: string };

/** A schema's reference, with the schema that it leads to, if any. */
export type Reference = { keyword: string; target: Part | undefined };

/** The schema `false`, as an object. */
export const NEVER: JsonObject = { enum: [] };

export const REFERENCE_KEYWORDS = ['$ref', '$dynamicRef', '$recursiveRef'];

const since = (dialect: Dialect, names: string): [string, Dialect][] => names.split(' ').map((name) => [name, dialect]);
const INTRODUCED = new Map([
  ...since(6, 'const contains propertyNames'),
  ...since(7, 'if then else'),
  ...since(2019, '$recursiveRef dependentRequired dependentSchemas minContains maxContains'),
  ...since(2019, 'unevaluatedItems unevaluatedProperties'),
  ...since(2020, '$dynamicRef prefixItems'),
]);

/** Empty for `true` and for what is no schema, as neither limits a value. */
export function partOf(schema: Json | undefined, pointer = ''): Part[] {
  if (schema === false) return [{ schema: NEVER, pointer }];
  return isObject(schema) ? [{ schema, pointer }] : [];
}

export function membersOf({ schema, pointer }: Part, keyword: string): Part[] {
  return asArray(schema[keyword]).flatMap((member, index) =>
    partOf(member === true ? {} : member, `${pointer}/${keyword}/${index}`),
  );
}

/** Whether a schema limits values by keywords of its own, apart from its reference, its `allOf` and those `ignored`. */
export function constrains(schema: JsonObject, ignored?: readonly string[]): boolean {
  for (const keyword in schema)
    if (keyword !== '$ref' && keyword !== 'allOf' && isConstraining(keyword) && !ignored?.includes(keyword))
      return true;
  return false;
}

/** The schemas of an array's first positions, and of its other items, in either spelling of a tuple. */
export function tupleOf({ prefixItems, items, additionalItems }: JsonObject): { positions: Json[]; rest?: Json } {
  return Array.isArray(items)
    ? { positions: items, rest: additionalItems }
    : { positions: asArray(prefixItems), rest: items };
}

type Expansion = {
  /** Called once for each part. The parts that it returns are gathered too. */
  visit?: (part: Part, reference: Reference | undefined) => Part[] | undefined;
  /** Schemas that are neither gathered nor followed. */
  except?: { has(schema: JsonObject): boolean };
  /** Also follows an `allOf` that the dialect ignores. */
  asWritten?: boolean;
};

/** What the schemas of one document mean: which keywords count, where references lead, and what applies together. */
export class SchemaReader {
  /** With none declared it is the latest, in which the older spellings still count. */
  readonly dialect: Dialect;
  readonly resolve: Resolver;

  constructor(
    readonly root: Json,
    mayHaveIds?: boolean,
  ) {
    this.dialect = dialectOf(root);
    this.resolve = createResolver(root, mayHaveIds);
  }

  knows(keyword: string): boolean {
    return this.dialect === 2020 || this.dialect >= (INTRODUCED.get(keyword) ?? 4);
  }

  /** Up to draft 07, a reference replaces the schema that holds it. */
  ignoresSiblings(schema: JsonObject): boolean {
    return this.dialect <= 7 && typeof schema.$ref === 'string';
  }

  /** The schema without the constraints that its dialect ignores. It is the same object if there are none. */
  effective(schema: JsonObject): JsonObject {
    if (this.dialect === 2020) return schema;
    const onlyRefers = this.ignoresSiblings(schema);
    const counts = (key: string): boolean => this.knows(key) && !(onlyRefers && key !== '$ref' && isConstraining(key));
    return Object.keys(schema).every(counts) ? schema : pick(schema, counts);
  }

  /** `schema` must be the document's own object, because its place decides what a relative reference means. */
  reference(schema: JsonObject): Reference | undefined {
    if (schema.$ref === undefined && schema.$dynamicRef === undefined && schema.$recursiveRef === undefined)
      return undefined;
    const keyword = REFERENCE_KEYWORDS.find((name) => typeof schema[name] === 'string' && this.knows(name));
    if (!keyword) return undefined;
    const found = this.resolve(schema[keyword] as string, schema, keyword);
    return { keyword, target: found && partOf(found.schema === true ? {} : found.schema, found.pointer)[0] };
  }

  /** The parts, each followed by what it refers to and by its `allOf` members. Each comes once, so cycles end. */
  expand(parts: Part[], { visit, except, asWritten }: Expansion = {}): Part[] {
    const found = new Map<JsonObject, Part>();
    const pending = parts.toReversed();
    for (let part = pending.pop(); part; part = pending.pop()) {
      const { schema } = part;
      if (found.has(schema) || except?.has(schema)) continue;
      found.set(schema, part);
      const reference = this.reference(schema);
      const added = visit?.(part, reference);
      if (added) pending.push(...added.toReversed());
      if (schema.allOf && (asWritten || !this.ignoresSiblings(schema)))
        pending.push(...membersOf(part, 'allOf').reverse());
      if (reference?.target) pending.push(reference.target);
    }
    return [...found.values()];
  }
}
