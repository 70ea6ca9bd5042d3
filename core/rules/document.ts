import { isLaterModel } from '../api/models.ts';
import { childPointer, type Path, toPointer } from '../json/pointer.ts';
import { stringify } from '../json/stringify.ts';
import { asArray, asObject, clone, type Json, type JsonObject, setOwn } from '../json/value.ts';
import { LIMITS } from '../limits.ts';
import { type Merged, type MergeFailure, mergeSchemas } from '../schema/merge.ts';
import { SchemaReader } from '../schema/reader.ts';
import { type ReferenceGraph, referenceGraph, referencePath } from '../schema/references.ts';
import type { Resolved } from '../schema/resolve.ts';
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

/** A merge that is to stand at `site` cannot copy a schema that holds the site, as that would never end. */
const holds = (schema: JsonObject, site: Site | undefined): boolean =>
  site !== undefined && (site.value === schema || holds(schema, site.parent));

const hasNestedId = ({ parent, keys }: Site): boolean => !!parent && (keys.includes('$id') || keys.includes('id'));

/** One schema under check, with what several rules need worked out once. */
export class SchemaDocument {
  readonly sites: Site[];
  readonly isLater: boolean;
  private allowance = MERGE_ALLOWANCE;
  private copyAllowance = LIMITS.schemaBytes;
  private referredInto: Set<string> | undefined;
  private readonly workedOut = new Map<unknown, unknown>();
  private graph: ReferenceGraph | undefined;
  private cachedReader: SchemaReader | undefined;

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

  get reader(): SchemaReader {
    if (this.cachedReader?.root !== this.root)
      this.cachedReader = new SchemaReader(this.root, this.sites.some(hasNestedId));
    return this.cachedReader;
  }

  /** What `work` gives for this document, worked out once. */
  once<T>(work: (document: SchemaDocument) => T): T {
    if (!this.workedOut.has(work)) this.workedOut.set(work, work(this));
    return this.workedOut.get(work) as T;
  }

  /** Where a schema's `$ref` leads by the rules of JSON Schema, which allow more than the API's. */
  follow(schema: JsonObject): Resolved | undefined {
    return typeof schema.$ref === 'string' ? this.reader.resolve(schema.$ref, schema) : undefined;
  }

  /** Copies of copies double at each level, so the merges of one pass may together write no more than a schema can hold. */
  merge(parts: Json[], site?: Site): Merged | MergeFailure {
    if (this.copyAllowance < 0) return 'inexpressible';
    const merged = mergeSchemas(parts, this.reader, { asWritten: true, mayCopy: (target) => !holds(target, site) });
    if (typeof merged === 'string') return merged;
    this.copyAllowance -= stringify(merged.schema).length;
    return { ...merged, schema: clone(merged.schema) };
  }

  /** Whether a reference to something other than a definition leads to this keyword’s value, or inside it. */
  isReferredInto(site: Site, keyword: string): boolean {
    this.referredInto ??= new Set(
      this.sites.flatMap((site) => {
        if (typeof site.reference !== 'string' || this.references.targets.has(site)) return [];
        const path = referencePath(site.reference).slice(0, LIMITS.schemaDepth);
        return path.map((_, index) => toPointer(path.slice(0, index + 1)));
      }),
    );
    return this.referredInto.size > 0 && this.referredInto.has(childPointer(site.pointer, keyword));
  }

  /** What `merge` would give, to be read only. Many uses of one large schema run out of allowance, and get no fix. */
  previewMerge(parts: Json[], site?: Site): Merged | MergeFailure {
    const charge = (schema: Json): boolean => {
      if (this.allowance >= 0) this.allowance -= breadthOf(asObject(schema));
      return this.allowance >= 0;
    };
    if (!parts.every(charge)) return 'inexpressible';
    const mayCopy = (target: JsonObject): boolean => !holds(target, site) && charge(target);
    return mergeSchemas(parts, this.reader, { asWritten: true, mayCopy });
  }

  replace({ parent, keyword = '', name }: Site, value: Json): void {
    const holder = parent?.schema[keyword];
    if (!parent) this.root = value;
    else if (name === undefined) parent.schema[keyword] = value;
    else if (Array.isArray(holder)) holder[Number(name)] = value;
    else setOwn(asObject(holder), String(name), value);
  }
}
