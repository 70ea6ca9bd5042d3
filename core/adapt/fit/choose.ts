import { asArray } from '../../json/value.ts';
import { WEIGHTS } from '../../rules/budgets.ts';
import { childrenOf, isNull, type Shape, type ShapeOf, unaliased } from '../shape.ts';
import { type Choice, LOSS, penaltyOf } from './choice.ts';
import { chooseFields } from './choose-fields.ts';
import { branchShare, type Forms, ITEMS } from './forms.ts';
import type { Place } from './place.ts';

export type Terms = {
  forms: Forms;
  /** The score that an optional field is expected to add, once the budgets have boxed some. */
  optionalCost: number;
  /** A tool’s parameters and an answer’s own fields stay an object, however much of it is text. */
  roots: ReadonlySet<Shape>;
  /** Other shapes that must not become text as a whole. */
  opened: ReadonlySet<Shape>;
};

/** Prices within a factor of 2^(1/this) of each other share a choice, so a shape that is used often is weighed once. */
const PRICE_STEPS = 2;

/** Chooses how to send each shape so that its loss plus `price` times its score is least. */
export class Chooser {
  private readonly chosen = new Map<Shape, Map<number, Choice>>();

  constructor(readonly terms: Terms) {}

  /** `price` is for one answer that has this shape: a rarer shape is dearer. */
  choose(given: Shape, price: number, place: Place): Choice {
    const shape = unaliased(given);
    if (shape.kind === 'scalar') return this.scalar(shape, price, place);
    if (place.isGuarded) return this.typed(shape, price, place);
    const known = this.chosen.get(shape) ?? new Map<number, Choice>();
    const step = Math.round(Math.log2(price) * PRICE_STEPS);
    const choice = known.get(step) ?? this.typedOrText(shape, price, place);
    this.chosen.set(shape, known.set(step, choice));
    return choice;
  }

  canBeText(shape: Shape, place: Place): boolean {
    const real = unaliased(shape);
    return !place.isGuarded && !this.terms.roots.has(real) && !this.terms.opened.has(real);
  }

  private typedOrText(shape: Shape, price: number, place: Place): Choice {
    if (shape.kind === 'any' || !this.canBeText(shape, place)) return this.typed(shape, price, place);
    const text: Choice = { way: 'text', cost: 0, burden: 0, loss: LOSS.text * this.terms.forms.of(shape).values };
    if (text.loss < price && childrenOf(shape).length > 0) return text;
    const typed = this.typed(shape, price, place);
    return penaltyOf(text, price) < penaltyOf(typed, price) ? text : typed;
  }

  private scalar(shape: ShapeOf<'scalar'>, price: number, place: Place): Choice {
    const cost = WEIGHTS.enumMember * asArray(shape.keywords.enum).length;
    const rest = cost > 0 && (this.terms.forms.of(shape).scalarTypes?.length ?? 0) > 1 ? WEIGHTS.union : 0;
    return !place.isGuarded && LOSS.unlisted < price * (cost - rest)
      ? { way: 'unlisted', cost: rest, burden: rest, loss: LOSS.unlisted }
      : { way: 'typed', parts: [], cost, burden: cost, loss: 0 };
  }

  private typed(shape: Shape, price: number, place: Place): Choice {
    switch (shape.kind) {
      case 'object':
        return chooseFields(shape, price, place, this);
      case 'array':
        return sum([this.choose(shape.items, price / ITEMS, place.guarded(0))], WEIGHTS.array, ITEMS);
      case 'union': {
        const share = branchShare(shape.branches);
        const parts = shape.branches.map((branch) =>
          this.choose(branch, isNull(branch) ? price : price / share, place),
        );
        return sum(parts, WEIGHTS.union, share);
      }
      case 'converted':
        return sum([this.converted(shape, price, place)], 0, 1);
      default:
        return sum([], 0, 1);
    }
  }

  /** A map's entries and a tuple's positions keep their form, and only what they hold can change. */
  private converted({ conversion, inner }: ShapeOf<'converted'>, price: number, place: Place): Choice {
    if (conversion.op === 'spread') return this.typed(inner, price, place);
    const members = (holder: Shape, each: number, here: Place): Choice => {
      const parts = childrenOf(holder).map((member) => this.choose(member, each, here));
      return sum(parts, WEIGHTS.property * parts.length, 1);
    };
    return inner.kind === 'array'
      ? sum([members(inner.items, price / ITEMS, place.guarded(0))], WEIGHTS.array, ITEMS)
      : members(inner, price, place);
  }
}

function sum(parts: Choice[], own: number, times: number): Choice {
  const total: Choice = { way: 'typed', parts, cost: own, burden: own, loss: 0 };
  for (const { cost, burden, loss } of parts) {
    total.cost += cost;
    total.burden += burden;
    total.loss += loss * times;
  }
  return total;
}
