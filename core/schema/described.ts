import { asObject, asString, getOwn, isObject, type Json, type JsonObject, keysOf } from '../json/value.ts';
import { membersOf, NEVER, type Part, partOf, SchemaReader, tupleOf } from './reader.ts';
import { declaredTypes, listedValues, typeNameOf } from './types.ts';

const FEW_VALUES: Record<string, (Json | undefined)[]> = { boolean: [true, false], null: [null] };

/** The schemas that may describe one value. Every branch is taken, as they only lend it titles and types. */
export class Described {
  private readonly parts: JsonObject[];

  private constructor(
    schemas: (Json | undefined)[],
    private readonly reader: SchemaReader,
  ) {
    const visit = (part: Part): Part[] =>
      reader.ignoresSiblings(part.schema) ? [] : [...membersOf(part, 'anyOf'), ...membersOf(part, 'oneOf')];
    const given = schemas.filter(isObject).flatMap((schema) => partOf(schema));
    this.parts = reader.expand(given, { visit }).flatMap(({ schema }) => (schema === NEVER ? [] : [schema]));
  }

  static of(root: Json | undefined): Described {
    return new Described([root], new SchemaReader(root ?? {}));
  }

  text(keyword: 'title' | 'format' | 'description'): string | undefined {
    return this.parts.map((part) => asString(part[keyword])).find(Boolean);
  }

  /** Empty if nothing says. */
  get types(): string[] {
    const parts = this.parts.map((part) => this.reader.effective(part));
    return [
      ...new Set(parts.flatMap((part) => [...declaredTypes(part), ...(listedValues(part) ?? []).map(typeNameOf)])),
    ];
  }

  get keys(): string[] {
    return [...new Set(this.parts.flatMap(({ properties }) => keysOf(asObject(properties))))];
  }

  get isMap(): boolean {
    return this.parts.some((part) => isObject(part.additionalProperties) || isObject(part.patternProperties));
  }

  get isListed(): boolean {
    return this.parts.some((part) => this.reader.effective(part).enum !== undefined);
  }

  /** The values to choose from. Undefined if some branch takes others too. */
  get choices(): Json[] | undefined {
    const parts = this.parts.map((part) => this.reader.effective(part));
    const lists = parts.map(
      (part) => listedValues(part) ?? declaredTypes(part).flatMap((type) => FEW_VALUES[type] ?? [undefined]),
    );
    const values = [...new Set(lists.flat())];
    return values.length > 0 && !values.includes(undefined) ? (values as Json[]) : undefined;
  }

  get isConstant(): boolean {
    return this.parts.some((part) => listedValues(this.reader.effective(part))?.length === 1);
  }

  /** A key that the schema does not list is the model's own word, and stays as it is. */
  member(key: string): { label: string; described: Described } {
    const listed = this.parts.flatMap(({ properties }) => getOwn(asObject(properties), key) ?? []);
    const others = this.parts.flatMap((part) => [
      part.additionalProperties,
      ...Object.values(asObject(part.patternProperties)),
    ]);
    const described = new Described(listed.length > 0 ? listed : others, this.reader);
    const title = listed.map((schema) => asString(asObject(schema).title)).find(Boolean);
    return { label: listed.length > 0 ? (title ?? inWords(key)) : key, described };
  }

  items(index = -1): Described {
    return new Described(
      this.parts.map(tupleOf).map(({ positions, rest }) => positions[index] ?? rest),
      this.reader,
    );
  }
}

/** `plan_interest` and `planInterest` become "Plan interest". */
export function inWords(name: string): string {
  const words = name
    .replace(/([a-z\d])([A-Z](?=[a-z]))/g, (_, before: string, capital: string) => `${before} ${capital.toLowerCase()}`)
    .replace(/[_-]+/g, ' ')
    .trim();
  return (
    (words.charAt(0).toUpperCase() + words.slice(1)).replace(/\b(?:id|url|sku)\b/gi, (short) => short.toUpperCase()) ||
    name
  );
}
