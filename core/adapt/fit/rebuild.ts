import type { JsonObject } from '../../json/value.ts';
import { childrenOf, ofTypes, type Shape, type ShapeOf, scalar, unaliased, withChildren } from '../shape.ts';
import type { Choice } from './choice.ts';
import { Describer } from './describe.ts';
import type { Forms } from './forms.ts';
import type { Place } from './place.ts';
import { regrouped } from './regroup.ts';
import type { FitReport } from './report.ts';

const TEXT_HINT = 'Write this value as JSON inside the string.';

/** Makes the shapes that a choice describes. They are new, since the budgets mark them. */
export class Rebuilder {
  private readonly built = new Map<Shape, Map<Choice | string, Shape>>();

  /** Without a `report`, the shapes are only for scoring, and are not described. */
  constructor(
    readonly forms: Forms,
    readonly report?: FitReport,
  ) {}

  build(shape: Shape, choice: Choice, place: Place): Shape {
    if (choice.way === 'text') return this.asText(shape, place);
    if (shape.kind === 'alias') return { ...shape, inner: this.build(shape.inner, choice, place) };
    const known = this.built.get(shape) ?? new Map<Choice | string, Shape>();
    this.built.set(shape, known);
    // Choices made at different prices often come to the same, and then share one definition.
    const key = place.isGuarded ? choice : `${choice.cost} ${choice.loss}`;
    // A shape that is used twice is visited at each place, so that the report names them all.
    const built = known.has(key) && !this.report?.admitsRepeat() ? shape : this.typed(shape, choice, place);
    if (!known.has(key)) known.set(key, built);
    return known.get(key) as Shape;
  }

  private typed(shape: Shape, choice: Choice, place: Place): Shape {
    this.report?.keep(shape);
    if (choice.way === 'regrouped' && shape.kind === 'object') return regrouped(shape, choice, place, this);
    if (choice.way === 'unlisted' && shape.kind === 'scalar') return this.unlisted(shape, place);
    if (choice.way !== 'typed' || choice.parts.length === 0) return shape;
    const here = shape.kind === 'array' ? place.child(0) : place;
    if (shape.kind === 'union') return this.union(shape, choice.parts, place);
    const parts = childrenOf(shape).map((child, index) => this.build(child, choice.parts[index] as Choice, here));
    return withChildren(shape, parts);
  }

  /** The branches that become text share one string. */
  private union(shape: ShapeOf<'union'>, parts: Choice[], place: Place): Shape {
    const isText = (branch: Shape, index: number): boolean =>
      parts[index]?.way === 'text' || unaliased(branch).kind === 'any';
    const asText = parts.some(({ way }) => way === 'text') ? shape.branches.filter(isText) : [];
    const typed = shape.branches.flatMap((branch, index) =>
      asText.includes(branch) ? [] : this.build(branch, parts[index] as Choice, place),
    );
    if (asText.length === 0) return { ...shape, branches: typed };
    const { pointer } = shape;
    const text = this.asText(
      asText[1] ? { kind: 'union', branches: asText, pointer } : (asText[0] as Shape),
      place,
      typed.length > 0,
    );
    return typed.length > 0
      ? { ...shape, branches: [...typed, text] }
      : { ...text, notes: shape.notes, moved: shape.moved };
  }

  /** Keywords that describe `shapes` to the model. */
  readonly described = (shapes: Shape[], write: (schemaOf: (shape: Shape) => JsonObject) => JsonObject): JsonObject => {
    if (!this.report) return {};
    const describer = new Describer(shapes);
    return describer.whole(write(describer.schemaOf));
  };

  private asText(shape: Shape, place: Place, isBranch = false): Shape {
    this.report?.asText(shape, place, isBranch);
    const { description, ...content } = this.described([shape], (schemaOf) => schemaOf(shape));
    return {
      kind: 'any',
      content,
      pointer: shape.pointer,
      hint: TEXT_HINT,
      notes: description ? { description } : undefined,
    };
  }

  private unlisted(shape: ShapeOf<'scalar'>, place: Place): Shape {
    this.report?.unlisted(shape, place);
    const { enum: values, ...keywords } = shape.keywords;
    const { notes, hint, pointer } = shape;
    const plain = keywords.type ? scalar(keywords, pointer) : ofTypes(this.forms.of(shape).scalarTypes ?? [], pointer);
    return { ...plain, notes, hint, moved: { ...shape.moved, enum: values } };
  }
}
