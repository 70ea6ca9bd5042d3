import { identityOf } from '../../json/identity.ts';
import { asArray, asObject, getOwn, isObject, type JsonObject } from '../../json/value.ts';
import { allowedTypes, commonTypes, listedValues } from '../../schema/types.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';

const MAX_BRANCHES_COMPARED = 64;

/** What tells a schema from others, worked out once because every pair is compared. */
class Traits {
  readonly types: readonly string[];
  readonly values: Set<string> | undefined;
  private readonly members = new Map<string, Traits | undefined>();

  constructor(readonly schema: JsonObject) {
    const listed = listedValues(schema);
    this.types = allowedTypes([{ schema }]) ?? [];
    this.values = listed && new Set(listed.map(identityOf));
  }

  member(name: string): Traits | undefined {
    if (!this.members.has(name)) {
      const schema = getOwn(asObject(this.schema.properties), name);
      this.members.set(name, isObject(schema) ? new Traits(schema) : undefined);
    }
    return this.members.get(name);
  }
}

const knownTraits = (): Map<JsonObject, Traits> => new Map();

function shareNoValue(a: Traits | undefined, b: Traits | undefined): boolean {
  if (!a || !b) return false;
  if (a.values && b.values) {
    const [fewer, more] = a.values.size < b.values.size ? [a.values, b.values] : [b.values, a.values];
    for (const value of fewer) if (more.has(value)) return false;
    return true;
  }
  if (a.types.length === 0 || b.types.length === 0) return false;
  const common = a.types.length === 1 && a.types[0] === b.types[0] ? a.types : commonTypes(a.types, b.types);
  if (common.length !== 1 || common[0] !== 'object') return common.length === 0;
  return asArray(a.schema.required).some(
    (name) => typeof name === 'string' && shareNoValue(a.member(name), b.member(name)),
  );
}

export const branchSchemas = (site: Site, keyword: string, document: SchemaDocument): JsonObject[] =>
  site.under(keyword).map(({ schema }) => asObject(document.follow(schema)?.schema ?? schema));

/** Those of a union's branches that a value may fit together with another. */
export function overlapping(branches: JsonObject[], document: SchemaDocument): JsonObject[] {
  if (branches.length > MAX_BRANCHES_COMPARED) return branches;
  const known = document.once(knownTraits);
  for (const schema of branches) if (!known.has(schema)) known.set(schema, new Traits(schema));
  const all = branches.map((schema) => known.get(schema));
  return branches.filter((_, index) => all.some((other, at) => at !== index && !shareNoValue(all[index], other)));
}
