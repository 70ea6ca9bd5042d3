import { asArray, type Json, type JsonObject } from '../json/value.ts';
import type { Conversion } from './plan.ts';

/**
 * What a schema says about the form of its values, with references, `allOf` and conditionals resolved. Shapes form a
 * graph without cycles, in which a shape that is used twice is one object.
 */
export type Shape = Form & {
  /** The place of the schema that it came from. */
  pointer: string;
  /** `title`, `description`, `default` and `examples`. */
  notes?: JsonObject;
  /** Constraints that the model can only be told. */
  moved?: JsonObject;
  /** A sentence on how to write the value. */
  hint?: string;
  /** The name of the definition that it came from. */
  name?: string;
};

export type Field = {
  name: string;
  shape: Shape;
  required: boolean;
  /** The property's own place, where its shape is a definition's. */
  pointer?: string;
  /** Sent as a list of zero or one items. */
  boxed?: boolean;
  /** Optional, but sent as required and nullable, so that the model cannot skip past it or to spare the budget. */
  pinned?: 'order' | 'budget';
};

export type Form =
  | { kind: 'never' }
  /** No shape: it is sent as a JSON string. `content` is what can still be said of it. */
  | { kind: 'any'; content?: JsonObject }
  /** `keywords` are sent as they are: a type, listed values, a format, a pattern. */
  | { kind: 'scalar'; keywords: JsonObject }
  | { kind: 'array'; items: Shape; nonEmpty: boolean }
  | { kind: 'object'; fields: Field[] }
  /** `boxed`: sent as lists, which cost no budget. */
  | { kind: 'union'; branches: Shape[]; boxed?: boolean }
  /** Sent as `inner`, and converted on the way back. */
  | { kind: 'converted'; conversion: Conversion; inner: Shape }
  /** Another shape under this one's notes. */
  | { kind: 'alias'; inner: Shape };

export type ShapeOf<K extends Form['kind']> = Extract<Shape, { kind: K }>;

export const unaliased = (shape: Shape): Shape => (shape.kind === 'alias' ? unaliased(shape.inner) : shape);

export const isNever = (shape: Shape): boolean => unaliased(shape).kind === 'never';

export const isNull = (shape: Shape): boolean => {
  const real = unaliased(shape);
  return real.kind === 'scalar' && real.keywords.type === 'null';
};

export function allowsNull(shape: Shape): boolean {
  const real = unaliased(shape);
  if (real.kind === 'union') return real.branches.some(allowsNull);
  return real.kind === 'scalar' && (isNull(real) || asArray(real.keywords.enum).includes(null));
}

export const scalar = (keywords: JsonObject, pointer: string): Shape => ({ kind: 'scalar', keywords, pointer });

export function childrenOf(shape: Shape): Shape[] {
  switch (shape.kind) {
    case 'array':
      return [shape.items];
    case 'object':
      return shape.fields.map((field) => field.shape);
    case 'union':
      return shape.branches;
    case 'converted':
    case 'alias':
      return [shape.inner];
    default:
      return [];
  }
}

/** A copy of the shape, with these in place of what `childrenOf` gives. */
export function withChildren(shape: Shape, children: Shape[]): Shape {
  const first = children[0] as Shape;
  switch (shape.kind) {
    case 'array':
      return { ...shape, items: first };
    case 'object':
      return { ...shape, fields: shape.fields.map((field, index) => ({ ...field, shape: children[index] as Shape })) };
    case 'union':
      return { ...shape, branches: children };
    case 'converted':
    case 'alias':
      return { ...shape, inner: first };
    default:
      return shape;
  }
}

/** A scalar with one keyword and no notes, which is shorter written out than referred to. */
export const isPlainScalar = (shape: Shape): boolean =>
  shape.kind === 'scalar' && !shape.notes && !shape.moved && Object.keys(shape.keywords).length === 1;

/** A map, as a list of `{key, value}`. */
export function entriesShape(key: Shape, value: Shape, pointer: string): Shape {
  const fields = [
    { name: 'key', shape: key, required: true },
    { name: 'value', shape: value, required: true },
  ];
  const inner: Shape = { kind: 'array', items: { kind: 'object', fields, pointer }, nonEmpty: false, pointer };
  return { kind: 'converted', conversion: { op: 'map' }, inner, pointer };
}

const MAX_COPIED = { branches: 16, values: 100 };

/** A large definition stays whole and shared, or each of its uses would get a copy. */
function staysShared(shape: Shape): boolean {
  if (shape.name === undefined) return false;
  if (shape.kind === 'union') return shape.branches.length > MAX_COPIED.branches;
  return shape.kind === 'scalar' && asArray(shape.keywords.enum).length > MAX_COPIED.values;
}

const isOpened = (shape: Shape): shape is ShapeOf<'union'> => shape.kind === 'union' && !staysShared(shape);

const listedIn = (shape: Shape): Json[] | undefined =>
  shape.kind === 'scalar' && !shape.notes && !shape.moved && !staysShared(shape)
    ? (shape.keywords.enum as Json[] | undefined)
    : undefined;

/** What the model is told of a shape, which must outlive a union that is opened. */
const wordsOn = (shape: Shape): string[] => [
  ...[shape.notes?.description, shape.hint].filter((words) => typeof words === 'string'),
  ...(shape.kind === 'alias' ? wordsOn(shape.inner) : []),
];

/** Any one of the shapes. Unions within it are opened, and null joins a lone enum, where it costs no budget. */
export function unionOf(shapes: Shape[], pointer: string): Shape {
  const opened = shapes.flatMap((shape) => {
    const real = unaliased(shape);
    return isOpened(real) ? real.branches : real.kind === 'never' ? [] : [shape];
  });
  const seen = new Set<unknown>();
  const branches = opened.filter((shape) => {
    const real = unaliased(shape);
    const isBare =
      real === shape && real.kind === 'scalar' && !real.notes && !real.moved && Object.keys(real.keywords).length === 1;
    const identity = (isBare && real.keywords.type) || real;
    return !seen.has(identity) && seen.add(identity);
  });
  const [first, second] = branches;
  if (!first) return { kind: 'never', pointer };
  if (!second) return first;
  const values = branches.length === 2 && isNull(second) && listedIn(first);
  if (values) return scalar({ enum: [...new Set([...values, null])] }, pointer);
  const told = new Set(shapes.filter((shape) => isOpened(unaliased(shape))).flatMap(wordsOn));
  // A value takes the first branch that fits it, and a shapeless one fits every value.
  return {
    kind: 'union',
    branches: branches.sort((a, b) => Number(unaliased(a).kind === 'any') - Number(unaliased(b).kind === 'any')),
    pointer,
    hint: [...told].join('\n') || undefined,
  };
}

export const ofTypes = (types: string[], pointer: string): Shape =>
  unionOf(
    types.map((type) => scalar({ type }, pointer)),
    pointer,
  );
