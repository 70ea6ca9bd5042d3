import { type JsonObject, objectFrom, setOwn } from '../../json/value.ts';
import { plainName } from '../../schema/rewrites.ts';
import { inOrder } from '../budget.ts';
import { childrenOf, type Field, isPlainScalar, type Shape, type ShapeOf, unaliased } from '../shape.ts';

/** The outer notes win, except that descriptions add up. */
function withNotes(inner: JsonObject, { notes, moved }: Shape): JsonObject {
  const description = [notes?.description, inner.description].filter(Boolean).join('\n');
  return { ...inner, ...notes, ...moved, ...(description && { description }) };
}

/** What a shape's own notes say, through its aliases, as keywords. */
export const notesOn = (shape: Shape): JsonObject =>
  withNotes(shape.kind === 'alias' ? notesOn(shape.inner) : {}, shape);

/** The same, without what the shape behind the aliases says. */
export const notesOnAliases = (shape: Shape): JsonObject =>
  shape.kind === 'alias' ? withNotes(notesOnAliases(shape.inner), shape) : {};

export function objectOf(fields: Field[], schemaOf: (shape: Shape) => JsonObject): JsonObject {
  const required = fields.flatMap(({ name, required }) => (required ? name : []));
  const properties = objectFrom(fields.map(({ name, shape }) => [name, schemaOf(shape)]));
  return { properties, ...(required.length > 0 && { required }) };
}

export const closedObjectOf = (fields: Field[], schemaOf: (shape: Shape) => JsonObject): JsonObject => ({
  type: 'object',
  ...objectOf(fields, schemaOf),
  additionalProperties: false,
});

/** Writes shapes as the JSON Schema of their values in the original form, for the model to read. */
export class Describer {
  private readonly definitions: JsonObject = {};
  private readonly names = new Map<Shape, string>();
  private readonly uses = new Map<Shape, number>();

  constructor(roots: Shape[]) {
    for (const shape of [...roots, ...inOrder(roots).flatMap(childrenOf)])
      this.uses.set(shape, (this.uses.get(shape) ?? 0) + 1);
  }

  /** Adds the definitions that the schemas written so far refer to. */
  whole(schema: JsonObject): JsonObject {
    return this.names.size > 0 ? { ...schema, $defs: this.definitions } : schema;
  }

  readonly schemaOf = (shape: Shape): JsonObject => {
    if ((this.uses.get(shape) ?? 0) < 2 || isPlainScalar(shape)) return this.written(shape);
    let name = this.names.get(shape);
    if (name === undefined) {
      const schema = this.written(shape);
      const base = plainName(shape.name ?? 'part', () => false).slice(0, 50);
      name = Object.hasOwn(this.definitions, base) ? `${base}.${this.names.size}` : base;
      this.names.set(shape, name);
      setOwn(this.definitions, name, schema);
    }
    return { $ref: `#/$defs/${name}` };
  };

  private written(shape: Shape): JsonObject {
    const form = this.formOf(shape);
    const hint = shape.kind === 'any' || shape.kind === 'union' ? shape.hint : undefined;
    return withNotes(hint ? { ...form, description: hint } : form, shape);
  }

  private formOf(shape: Shape): JsonObject {
    switch (shape.kind) {
      case 'never':
        return { not: {} };
      case 'any':
        return shape.content ?? {};
      case 'scalar':
        return shape.keywords;
      case 'array':
        return { type: 'array', items: this.schemaOf(shape.items), ...(shape.nonEmpty && { minItems: 1 }) };
      case 'object':
        return closedObjectOf(shape.fields, this.schemaOf);
      case 'union':
        return { anyOf: shape.branches.map(this.schemaOf) };
      case 'alias':
        return this.schemaOf(shape.inner);
      case 'converted':
        return this.unconverted(shape);
    }
  }

  private unconverted({ conversion, inner }: ShapeOf<'converted'>): JsonObject {
    const holder = inner.kind === 'array' ? inner.items : inner;
    const fields = holder.kind === 'object' ? holder.fields : [];
    if (conversion.op === 'map') {
      const [keys, values] = fields.map(({ shape }) => this.schemaOf(shape));
      const isFree = fields[0] && isPlainScalar(fields[0].shape);
      return { type: 'object', ...(!isFree && { propertyNames: keys }), additionalProperties: values };
    }
    const own = fields.filter(({ name }) => name !== (conversion.op === 'spread' ? conversion.key : 'rest'));
    const further = fields.find((field) => !own.includes(field))?.shape;
    const beyond = further && this.formOf(unaliased(further));
    if (conversion.op === 'spread')
      return { type: 'object', ...objectOf(own, this.schemaOf), additionalProperties: beyond?.additionalProperties };
    const minItems = own.filter(({ required }) => required).length;
    return {
      type: 'array',
      prefixItems: own.map(({ shape }) => this.schemaOf(shape)),
      items: beyond?.items ?? false,
      minItems,
    };
  }
}
