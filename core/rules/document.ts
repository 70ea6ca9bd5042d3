import { isLaterModel } from '../api/models.ts';
import { type Path, toPointer } from '../json/pointer.ts';
import { stringify } from '../json/stringify.ts';
import { asArray, asObject, getOwn, isObject, type Json, type JsonObject, setOwn } from '../json/value.ts';
import { LIMITS } from '../limits.ts';
import { type Merged, type MergeFailure, mergeSchemas, mergeSharing } from '../schema/merge.ts';
import { type ReferenceGraph, referenceGraph, referencePath } from '../schema/references.ts';
import { createResolver } from '../schema/resolve.ts';
import { type Site, walk } from '../schema/walk.ts';

export type SchemaUse = {
  use: 'output' | 'tool';
  /** False for a tool that is not strict, which the API does not hold to the subset. */
  strict: boolean;
  model: string;
  /** Where the schema stands in a request; empty for a schema on its own. */
  path: Path;
  /** What to call it among the request's other schemas. */
  label?: string;
};

const MERGE_ALLOWANCE = 200_000;

const breadthOf = (schema: JsonObject): number =>
  Object.keys(schema).length +
  Object.keys(asObject(schema.properties)).length +
  asArray(schema.enum).length +
  asArray(schema.required).length;

const PLAIN_REFERENCE = /^#\/(\$defs|definitions)\/([^/~%]+)$/;

/** One schema under check, with what several rules need worked out once. */
export class SchemaDocument {
  readonly sites: Site[];
  readonly isLater: boolean;
  private allowance = MERGE_ALLOWANCE;
  private copyAllowance = LIMITS.schemaBytes;
  private referredInto: Set<string> | undefined;
  private graph: ReferenceGraph | undefined;
  private resolver: ReturnType<typeof createResolver> | undefined;

  constructor(
    /** A fix may replace it. */
    public root: Json,
    readonly usage: SchemaUse,
  ) {
    this.sites = walk(root);
    this.isLater = isLaterModel(usage.model);
  }

  get references(): ReferenceGraph {
    this.graph ??= referenceGraph(this.sites);
    return this.graph;
  }

  /** Where a schema's `$ref` leads by the rules of JSON Schema, which allow more than the API's. */
  follow(schema: JsonObject): { schema: Json; pointer: string } | undefined {
    const { $ref } = schema;
    if (typeof $ref !== 'string') return undefined;
    // Nearly every reference has the one form that the API takes, which needs no index of the document.
    const [, holder = '', name = ''] = PLAIN_REFERENCE.exec($ref) ?? [];
    const definition = holder && getOwn(asObject(asObject(this.root)[holder]), name);
    if (isObject(definition)) return { schema: definition, pointer: $ref.slice(1) };
    this.resolver ??= createResolver(this.root);
    return this.resolver($ref, schema);
  }

  /** A result that is to stand at `site` cannot copy a schema that holds the site, as that would never end. */
  private targetFor(schema: JsonObject, site: Site | undefined): Json | undefined {
    const target = this.follow(schema)?.schema;
    for (let holder = site; holder; holder = holder.parent) if (holder.value === target) return undefined;
    return target;
  }

  /** Copies of copies double at each level, so the merges of one pass may together write no more than a schema can hold. */
  merge(parts: Json[], site?: Site): Merged | MergeFailure {
    if (this.copyAllowance < 0) return 'inexpressible';
    const merged = mergeSchemas(parts, (schema) => this.targetFor(schema, site));
    if (typeof merged !== 'string') this.copyAllowance -= stringify(merged.schema).length;
    return merged;
  }

  /** Whether a reference to something other than a definition leads to this place, or inside it. */
  isReferredInto(pointer: string): boolean {
    this.referredInto ??= new Set(
      this.sites.flatMap((site) => {
        if (typeof site.reference !== 'string' || this.references.targets.has(site)) return [];
        const path = referencePath(site.reference).slice(0, LIMITS.schemaDepth);
        return path.map((_, index) => toPointer(path.slice(0, index + 1)));
      }),
    );
    return this.referredInto.has(pointer);
  }

  /** What `merge` would give, to be read only. Many uses of one large schema run out of allowance, and get no fix. */
  previewMerge(parts: Json[], site?: Site): Merged | MergeFailure {
    const charge = (schema: Json | undefined): Json | undefined => {
      if (this.allowance >= 0) this.allowance -= breadthOf(asObject(schema));
      return this.allowance >= 0 ? schema : undefined;
    };
    if (parts.some((part) => charge(part) === undefined)) return 'inexpressible';
    return mergeSharing(parts, (schema) => charge(this.targetFor(schema, site)));
  }

  replace({ parent, keyword = '', name }: Site, value: Json): void {
    const holder = parent?.schema[keyword];
    if (!parent) this.root = value;
    else if (name === undefined) parent.schema[keyword] = value;
    else if (Array.isArray(holder)) holder[Number(name)] = value;
    else setOwn(asObject(holder), String(name), value);
  }
}
