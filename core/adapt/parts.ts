import { childPointer } from '../json/pointer.ts';
import { asObject, entriesOf, isObject, type Json, type JsonObject, objectFrom, pick } from '../json/value.ts';
import { constrains, NEVER, type Reference, type Part as SchemaPart, SchemaReader } from '../schema/reader.ts';
import { ambiguousReference } from '../schema/resolve.ts';
import { isDescriptive } from '../schema/subset.ts';
import { allowedTypes, declaredTypes, impliedTypes } from '../schema/types.ts';
import { AdaptError, type ChangeLog } from './changes.ts';

export type Part = SchemaPart & {
  /** Set on a part that is copied into each branch of a union: those of its union keywords that are already split. */
  alreadySplit?: readonly string[];
  /** It only tests the value, as an `if` does, so the values that it lists are not all that may come. */
  isCondition?: boolean;
};

export function namedIn({ schema, pointer, isCondition }: Part, keyword: string): [name: string, part: Part][] {
  if (schema[keyword] === undefined) return [];
  return entriesOf(asObject(schema[keyword])).map(([name, member]) => [
    name,
    {
      schema: member === false ? NEVER : asObject(member),
      pointer: childPointer(`${pointer}/${keyword}`, name),
      isCondition,
    },
  ]);
}

/** `not: {}` is how generators write `false`. */
export const forbidsAll = ({ schema: { not } }: Part): boolean =>
  not === true || (isObject(not) && Object.keys(not).length === 0);

/** The keywords that can list properties, at a value or in its items. */
const LISTING = ['properties', 'items', 'allOf', 'anyOf', 'oneOf'];
const OUTLINED = [...LISTING, 'type', 'required'];

/** Reads a document as Adapt needs it: a broken reference is an error, and what is merged or ignored is logged. */
export class PartReader extends SchemaReader {
  private readonly outlines = new Map<JsonObject, JsonObject>();
  private readonly listings = new Map<string, JsonObject>();

  constructor(
    root: Json,
    private readonly log: ChangeLog,
  ) {
    super(root);
  }

  /**
   * The parts with all that they inherit. Up to draft 07 the keywords beside `$ref` are ignored, yet authors list
   * properties or a type there; those are added to `maybe`, so that an answer can still have them.
   */
  gather(parts: Part[], maybe: Part[] = []): Part[] {
    const [only] = parts;
    if (parts.length === 1 && only && !only.schema.allOf && !this.reference(only.schema)) return parts;
    // The parts that a union copies into its branches were gathered before it was split.
    const copied = new Map(parts.filter((part) => part.alreadySplit).map((part) => [part.schema, part]));
    const visit = (part: Part, reference: Reference | undefined): undefined => {
      if (reference && !reference.target) throw this.brokenReference(part, reference.keyword);
    };
    const own = this.expand(
      parts.filter((part) => !part.alreadySplit),
      { visit, except: copied },
    );
    return [...copied.values(), ...own.map((part) => this.logged(part, own, maybe))];
  }

  /** A part that lists only this property. It is made once, as shapes are shared by the identity of their parts. */
  listing(name: string, { schema, pointer }: Part): Part {
    const only = this.listings.get(pointer) ?? { properties: objectFrom([[name, schema]]) };
    this.listings.set(pointer, only);
    return { schema: only, pointer: pointer.slice(0, pointer.lastIndexOf('/properties/')) };
  }

  private logged(part: Part, all: Part[], maybe: Part[]): Part {
    const { schema, pointer } = part;
    if (this.ignoresSiblings(schema) && (constrains(schema) || schema.allOf)) {
      if (LISTING.some((keyword) => schema[keyword]) || this.namesOtherType(part, all)) maybe.push(this.outline(part));
      this.log.add(pointer, 'none', 'This draft ignores constraints beside `$ref`, so they are left out.');
      return { schema: pick(schema, (key) => isDescriptive(key) || key === 'nullable'), pointer };
    }
    if (schema.allOf) this.log.add(`${pointer}/allOf`, 'none', 'The members of `allOf` are merged into one schema.');
    return part;
  }

  private brokenReference({ schema, pointer }: Part, keyword: string): AdaptError {
    const reference = schema[keyword] as string;
    if (this.resolve(reference, schema)) return new AdaptError(ambiguousReference(reference), `${pointer}/${keyword}`);
    const message = reference.startsWith('#')
      ? `Nothing is defined at \`${reference}\`. Add it to \`$defs\`, or correct the name.`
      : `\`${reference}\` is another document, and Formwork never fetches one. Paste that schema into \`$defs\`, and refer to it as \`#/$defs/Name\`.`;
    return new AdaptError(message, `${pointer}/${keyword}`);
  }

  /** Whether an ignored `type` differs from what would be guessed for a target that has none. */
  private namesOtherType({ schema }: Part, all: Part[]): boolean {
    const binding = all.filter((part) => !this.ignoresSiblings(part.schema));
    const implied = allowedTypes(binding) ? [] : impliedTypes(binding);
    return implied.length > 0 && declaredTypes(schema).some((type) => !implied.includes(type));
  }

  /** What is still taken from the keywords beside a `$ref`. Like a listing, it is made once. */
  private outline({ schema, pointer }: Part): Part {
    const only = this.outlines.get(schema) ?? pick(schema, (key) => OUTLINED.includes(key));
    this.outlines.set(schema, only);
    return { schema: only, pointer };
  }
}
