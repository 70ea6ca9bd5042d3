import { childPointer } from '../json/pointer.ts';
import { asArray, isObject, type Json, type JsonObject, keysOf } from '../json/value.ts';
import { declaredTypes } from './types.ts';

type Holder = { holds: 'one' | 'named'; enforced: boolean };

const holders = (names: string, holder: Holder): [string, Holder][] => names.split(' ').map((name) => [name, holder]);

/** Keywords whose values are schemas. Anything else, such as `default`, holds data. */
export const HOLDERS: ReadonlyMap<string, Holder> = new Map([
  ...holders('properties patternProperties $defs definitions', { holds: 'named', enforced: true }),
  ...holders('items prefixItems additionalProperties anyOf oneOf allOf', { holds: 'one', enforced: true }),
  ...holders('dependentSchemas dependencies', { holds: 'named', enforced: false }),
  ...holders(
    'not if then else contains propertyNames additionalItems unevaluatedItems unevaluatedProperties contentSchema',
    { holds: 'one', enforced: false },
  ),
]);

const NO_NAMES: ReadonlySet<Json> = new Set();

/** One schema within a document, and how it hangs from its parent. */
export class Site {
  /** Empty where the schema is `true` or `false`. */
  readonly schema: JsonObject;
  readonly keys: string[];
  readonly types: readonly string[];
  readonly children: Site[] = [];
  /** Its `$ref`. Several passes look for one, and that is slow on schemas of so many shapes. */
  readonly reference: Json | undefined;
  /** The root's definition that this site is or lies in. */
  readonly definition: Site | undefined;
  private cachedPointer: string | undefined;
  private cachedOptional: boolean | undefined;
  private cachedRequired: ReadonlySet<Json> | undefined;

  constructor(
    readonly value: JsonObject | boolean,
    readonly parent: Site | undefined,
    readonly keyword: string | undefined,
    readonly name: string | number | undefined,
    /** False under keywords such as `not`, which the API rejects whole. */
    readonly enforced: boolean,
  ) {
    this.schema = typeof value === 'boolean' ? {} : value;
    this.keys = keysOf(this.schema);
    this.types = declaredTypes(this.schema);
    this.reference = this.keys.includes('$ref') ? this.schema.$ref : undefined;
    this.definition = this.isDefinition && !parent?.parent ? this : parent?.definition;
  }

  get isDefinition(): boolean {
    return this.keyword === '$defs' || this.keyword === 'definitions';
  }

  get isProperty(): boolean {
    return this.keyword === 'properties';
  }

  get isOptional(): boolean {
    this.cachedOptional ??= this.isProperty && !this.parent?.required.has(this.name as string);
    return this.cachedOptional;
  }

  get required(): ReadonlySet<Json> {
    this.cachedRequired ??= this.keys.includes('required') ? new Set(asArray(this.schema.required)) : NO_NAMES;
    return this.cachedRequired;
  }

  get pointer(): string {
    if (!this.parent) return '';
    if (this.cachedPointer === undefined) {
      const holder = `${this.parent.pointer}/${this.keyword}`;
      this.cachedPointer = this.name === undefined ? holder : childPointer(holder, this.name);
    }
    return this.cachedPointer;
  }

  under(keyword: string): Site[] {
    return this.children.filter((child) => child.keyword === keyword);
  }
}

/** Every schema of a document, parents first. */
export function walk(root: Json | undefined): Site[] {
  const sites: Site[] = [];
  const visit = (
    value: Json | undefined,
    parent: Site | undefined,
    keyword: string | undefined,
    name: string | number | undefined,
    enforced: boolean,
  ): void => {
    if (!isObject(value) && typeof value !== 'boolean') return;
    const site = new Site(value, parent, keyword, name, enforced);
    sites.push(site);
    parent?.children.push(site);
    for (const key of site.keys) {
      const holder = HOLDERS.get(key);
      const held = holder && site.schema[key];
      // A bare `additionalProperties: false` is a switch, not a schema worth a visit.
      if (!holder || (typeof held !== 'object' && key !== 'items')) continue;
      const within = enforced && holder.enforced;
      if (holder.holds === 'named') {
        if (isObject(held)) for (const member of keysOf(held)) visit(held[member], site, key, member, within);
      } else if (Array.isArray(held)) {
        for (let index = 0; index < held.length; index++) visit(held[index], site, key, index, within);
      } else visit(held, site, key, undefined, within);
    }
  };
  visit(root, undefined, undefined, undefined, true);
  return sites;
}
