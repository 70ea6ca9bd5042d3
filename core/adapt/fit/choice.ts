import type { Field } from '../shape.ts';

/**
 * How Fit sends a shape. `cost` is its complexity score, and `loss` what the API no longer enforces, as `LOSS`
 * counts it. `burden` adds to the cost what its optional fields and unions may come to under the budgets.
 */
export type Choice = { cost: number; burden: number; loss: number } & (
  | { way: 'text' }
  /** A scalar whose enum moves into the description. */
  | { way: 'unlisted' }
  /** A choice for each of the shape's children. */
  | { way: 'typed'; parts: Choice[] }
  | { way: 'regrouped'; kept: Map<Field, Choice>; folds: Fold[]; asText: Field[]; isList: boolean }
);

/** Fields that travel as one list of entries. Without `value`, they are scalars, or lists of them, of different forms. */
export type Fold = { fields: Field[]; listsKeys: boolean; value?: Choice };

/** What each step gives up for one value. A lower loss for the score that it saves is taken first. */
export const LOSS = {
  foldOptional: 0.06,
  foldRequired: 0.12,
  unlistedKey: 0.1,
  /** The field's name and presence, once it is inside another's text. */
  grouped: 0.2,
  mixedType: 0.15,
  unlisted: 0.4,
  text: 4,
} as const;

export const penaltyOf = ({ loss, burden }: Pick<Choice, 'loss' | 'burden'>, price: number): number =>
  loss + price * burden;
