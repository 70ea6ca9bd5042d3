import { stringify } from '../../json/stringify.ts';
import { asArray, type Json, pick } from '../../json/value.ts';
import { listedValues, typeNameOf } from '../../schema/types.ts';
import { childrenOf, type Field, isNull, type Shape, unaliased, withChildren } from '../shape.ts';

export type Simple = { types: string[]; itemTypes: string[] };

/** What Fit needs to know of a shape, whatever its notes say. */
export type Form = {
  /** Equal for shapes that take the same values. */
  id: number;
  /** How many typed values an answer is likely to have here. */
  values: number;
  /** Set where every value is a scalar. */
  scalarTypes?: string[];
  /** Set where every value is a scalar or a list of scalars. */
  simple?: Simple;
  /** Whether a scalar has listed values, a format or a pattern. */
  isConstrained?: boolean;
};

/** How often an optional field is taken to be present, and how many items a list is taken to have. */
const PRESENCE = 0.75;
export const ITEMS = 1.5;

/** An optional part is rarer the larger it is. Otherwise the deep levels of a recursion would outweigh all else. */
const LARGE_PART = 20;

export const presenceOf = ({ required }: Field, { values }: Form): number =>
  required ? 1 : PRESENCE / (1 + values / LARGE_PART);

/** Each branch is taken to be as likely as the others, and null as rare. */
export const branchShare = (branches: Shape[]): number =>
  1 / Math.max(branches.filter((branch) => !isNull(branch)).length, 1);

/** `number` covers `integer`. */
export function distinctTypes(types: string[]): string[] {
  const all = new Set(types);
  if (all.has('number')) all.delete('integer');
  return [...all];
}

export const joinSimple = (forms: Form[]): Simple => ({
  types: distinctTypes(forms.flatMap(({ simple }) => simple?.types ?? [])),
  itemTypes: distinctTypes(forms.flatMap(({ simple }) => simple?.itemTypes ?? [])),
});

export class Forms {
  private readonly known = new Map<Shape, Form>();
  private readonly ids = new Map<string, number>();
  private readonly stripped = new Map<number, Shape>();

  of(given: Shape): Form {
    const shape = unaliased(given);
    const form = this.known.get(shape) ?? this.read(shape);
    this.known.set(shape, form);
    return form;
  }

  /** The shape with no notes at any depth, to stand for all that have its form. */
  withoutNotes(given: Shape): Shape {
    const { id } = this.of(given);
    const known = this.stripped.get(id);
    if (known) return known;
    const { notes: _, moved: __, name: ___, ...shape } = unaliased(given);
    const bare = withChildren(
      shape,
      childrenOf(shape).map((child) => this.withoutNotes(child)),
    );
    this.stripped.set(id, bare);
    return bare;
  }

  private idOf(...key: Json[]): number {
    const text = stringify(key);
    return this.ids.get(text) ?? this.ids.set(text, this.ids.size).size - 1;
  }

  private read(shape: Shape): Form {
    const children = childrenOf(shape).map((child) => this.of(child));
    const ids = children.map(({ id }) => id);
    const first = children[0]?.values ?? 0;
    switch (shape.kind) {
      case 'scalar': {
        const { keywords } = shape;
        const types = keywords.type ? [String(keywords.type)] : asArray(listedValues(keywords)).map(typeNameOf);
        const isConstrained = Object.keys(pick(keywords, (key) => key !== 'type')).length > 0;
        return {
          id: this.idOf(keywords),
          values: isNull(shape) ? 0 : 1,
          scalarTypes: distinctTypes(types),
          simple: { types: distinctTypes(types), itemTypes: [] },
          isConstrained,
        };
      }
      case 'object':
        return {
          id: this.idOf('object', ids, ...shape.fields.map(({ name, required }) => [name, required])),
          values: shape.fields.reduce(
            (sum, field) => sum + presenceOf(field, this.of(field.shape)) * this.of(field.shape).values,
            0,
          ),
        };
      case 'union':
        return {
          id: this.idOf('union', ids),
          values: branchShare(shape.branches) * children.reduce((sum, { values }) => sum + values, 0),
          scalarTypes: children.every(({ scalarTypes }) => scalarTypes)
            ? distinctTypes(children.flatMap(({ scalarTypes = [] }) => scalarTypes))
            : undefined,
          simple: children.every(({ simple }) => simple) ? joinSimple(children) : undefined,
          isConstrained: children.some(({ isConstrained }) => isConstrained),
        };
      case 'array': {
        const { scalarTypes: itemTypes, isConstrained } = children[0] ?? {};
        const simple = itemTypes && { types: [], itemTypes };
        return { id: this.idOf('array', ids, shape.nonEmpty), values: ITEMS * first, simple, isConstrained };
      }
      case 'converted':
        return { id: this.idOf(shape.conversion, ids), values: first };
      default:
        return { id: this.idOf(shape.kind, (shape.kind === 'any' && shape.content) || null), values: 0 };
    }
  }
}
