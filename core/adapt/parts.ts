import { childPointer } from '../json/pointer.ts';
import { asArray, asObject, entriesOf, isObject, type Json, type JsonObject, pick } from '../json/value.ts';
import {
  ambiguousReference,
  createResolver,
  type Dialect,
  declaredDialect,
  REFERENCE_KEYWORDS,
  type Resolver,
} from '../schema/resolve.ts';
import { isDescriptive, KEYWORDS } from '../schema/subset.ts';
import { AdaptError, type ChangeLog } from './changes.ts';

/** One of the schemas that together apply to a value. */
export type Part = {
  schema: JsonObject;
  pointer: string;
  /** Set on a part that is handed down to a union's branches: the unions in it that are already split. */
  spent?: readonly string[];
};

export const NEVER: JsonObject = { enum: [] };

export function partOf(schema: Json | undefined, pointer: string): Part[] {
  if (schema === false) return [{ schema: NEVER, pointer }];
  return isObject(schema) ? [{ schema, pointer }] : [];
}

export function membersOf({ schema, pointer }: Part, keyword: string): Part[] {
  return asArray(schema[keyword]).flatMap((member, index) =>
    partOf(member === true ? {} : member, `${pointer}/${keyword}/${index}`),
  );
}

export function namedIn({ schema, pointer }: Part, keyword: string): [name: string, part: Part][] {
  if (schema[keyword] === undefined) return [];
  return entriesOf(asObject(schema[keyword])).map(([name, member]) => [
    name,
    { schema: member === false ? NEVER : asObject(member), pointer: childPointer(`${pointer}/${keyword}`, name) },
  ]);
}

/** Whether a part says anything about values once its references and `allOf` are followed. */
export function constrains({ schema, spent }: Part, ignored?: string): boolean {
  for (const keyword in schema) {
    if (keyword === ignored || spent?.includes(keyword)) continue;
    if (keyword !== '$ref' && keyword !== 'allOf' && KEYWORDS.has(keyword) && !isDescriptive(keyword)) return true;
  }
  return false;
}

/** `not: {}` is how generators write `false`. */
export const forbidsAll = ({ schema: { not } }: Part): boolean =>
  not === true || (isObject(not) && Object.keys(not).length === 0);

/** Follows references and `allOf` in one document. */
export class PartReader {
  readonly dialect: Dialect | undefined;
  private readonly resolve: Resolver;
  private readonly listings = new Map<JsonObject, JsonObject>();

  constructor(
    root: Json,
    private readonly log: ChangeLog,
  ) {
    this.dialect = declaredDialect(root);
    this.resolve = createResolver(root);
  }

  target({ schema, pointer }: Part): Part | undefined {
    const keyword = REFERENCE_KEYWORDS.find((name) => typeof schema[name] === 'string');
    if (!keyword) return undefined;
    const reference = schema[keyword] as string;
    const found = this.resolve(reference, schema, keyword);
    if (found) return partOf(found.schema === true ? {} : found.schema, found.pointer)[0];
    if (this.resolve(reference, schema)) throw new AdaptError(ambiguousReference(reference), `${pointer}/${keyword}`);
    const message = reference.startsWith('#')
      ? `Nothing is defined at \`${reference}\`. Add it to \`$defs\`, or correct the name.`
      : `\`${reference}\` is another document, and Formwork never fetches one. Paste that schema into \`$defs\`, and refer to it as \`#/$defs/Name\`.`;
    throw new AdaptError(message, `${pointer}/${keyword}`);
  }

  /**
   * The parts with all that they refer to and their `allOf` members, each once. Up to draft 07, keywords beside `$ref`
   * bind nothing, yet authors list properties there; those go into `unbinding`.
   */
  expand(parts: Part[], unbinding: Part[] = []): Part[] {
    const [only] = parts;
    if (parts.length === 1 && only && !only.schema.allOf && !this.target(only)) return parts;
    const all = new Map<JsonObject, Part>();
    for (const pending = parts.toReversed(); pending.length > 0; ) {
      const part = pending.pop() as Part;
      // What a handed-down part refers to is handed down beside it.
      if (part.spent) all.set(part.schema, part);
      const target = this.target(part);
      const own =
        target && this.dialect !== undefined && this.dialect <= 7 && constrains(part) ? this.notesOnly(part) : part;
      if (all.has(part.schema)) continue;
      all.set(part.schema, own);
      if (own !== part && part.schema.properties) unbinding.push(this.propertiesOnly(part));
      if (own.schema.allOf)
        this.log.add(`${part.pointer}/allOf`, 'none', 'The members of `allOf` are merged into one schema.');
      pending.push(...membersOf(own, 'allOf').reverse(), ...(target ? [target] : []));
    }
    return [...all.values()];
  }

  /** Made once for each schema, as shapes are shared by the identity of their parts. */
  private propertiesOnly({ schema, pointer }: Part): Part {
    const only = this.listings.get(schema) ?? { properties: schema.properties };
    this.listings.set(schema, only);
    return { schema: only, pointer };
  }

  private notesOnly({ schema, pointer }: Part): Part {
    this.log.add(pointer, 'none', 'Constraints beside `$ref` bind nothing in this draft, and are left out.');
    return { schema: pick(schema, isDescriptive), pointer };
  }
}
