import { CROWDED_OBJECT, WEIGHTS } from '../../rules/budgets.ts';
import { leadingExplanations } from '../budget.ts';
import { type Field, type ShapeOf, unaliased } from '../shape.ts';
import { type Choice, type Fold, LOSS, penaltyOf } from './choice.ts';
import type { Chooser } from './choose.ts';
import { type Form, joinSimple, presenceOf, type Simple } from './forms.ts';
import type { Place } from './place.ts';

type Weight = Pick<Choice, 'cost' | 'burden' | 'loss'>;
/** A field, with what it weighs when it stays a property and when it travels as text. */
type Candidate = {
  field: Field;
  form: Form;
  presence: number;
  place: Place;
  choice: Choice;
  kept: Weight;
  asText?: Weight;
  canFold: boolean;
};
type Folding = { fold: Fold; weight: Weight; members: Candidate[]; gain: number };

/** The list's own property, the array, and an entry's `key` and `value`. */
const FOLD_COST = 3 * WEIGHTS.property + WEIGHTS.array;
/** The last field counts this much less than the first, so that equal fields do not all give way at one price. */
const LAST_FIELD_DISCOUNT = 0.2;

/** A scalar at the top, such as a name or a total, counts as this many values further in. */
const HEADLINE_VALUES = 3;

function total(weights: Weight[], cost = 0): Weight {
  const sum = { cost, burden: cost, loss: 0 };
  for (const weight of weights) {
    sum.cost += weight.cost;
    sum.burden += weight.burden;
    sum.loss += weight.loss;
  }
  return sum;
}

const isLoose = ({ required, shape }: Field): boolean => !required || unaliased(shape).kind === 'union';

function candidatesOf(shape: ShapeOf<'object'>, price: number, place: Place, chooser: Chooser): Candidate[] {
  const { fields } = shape;
  const loose = fields.filter(isLoose).length;
  const boxing = (WEIGHTS.array * Math.max(loose - CROWDED_OBJECT + 1, 0)) / Math.max(loose, 1);
  const explanations = new Set(leadingExplanations(fields));
  return fields.map((field, index) => {
    const [form, here] = [chooser.terms.forms.of(field.shape), place.guarded(field.name)];
    const presence = presenceOf(field, form);
    const rank = 1 - (LAST_FIELD_DISCOUNT * index) / fields.length;
    const choice = chooser.choose(field.shape, price / presence / rank, here);
    const budgets = isLoose(field) ? Math.max(boxing, chooser.terms.optionalCost) : 0;
    const kept = {
      cost: WEIGHTS.property + choice.cost,
      burden: WEIGHTS.property + choice.burden + budgets,
      loss: rank * presence * choice.loss,
    };
    const canFold = chooser.canBeText(field.shape, here) && !explanations.has(field);
    const values = form.values * (form.scalarTypes && chooser.terms.roots.has(shape) ? HEADLINE_VALUES : 1);
    const asText = canFold
      ? { cost: 0, burden: 0, loss: rank * (presence * values * LOSS.text + LOSS.grouped) }
      : undefined;
    return { field, form, presence, place: here, choice, kept, asText, canFold };
  });
}

const alone = ({ kept, asText }: Candidate, price: number): number =>
  Math.min(penaltyOf(kept, price), asText ? penaltyOf(asText, price) : Number.POSITIVE_INFINITY);

/** Folds those of the candidates that gain by it, if together they pay for the list. */
function foldingOf(
  candidates: Candidate[],
  price: number,
  value: Weight,
  lossOf: (candidate: Candidate) => number,
  otherwise: (candidate: Candidate) => number,
): Omit<Folding, 'fold'> & { listsKeys: boolean } {
  const listsKeys = price * WEIGHTS.enumMember <= LOSS.unlistedKey;
  const key = listsKeys ? WEIGHTS.enumMember : 0;
  const members: Candidate[] = [];
  const weight = total([{ ...value, loss: 0 }], FOLD_COST);
  let gain = -price * weight.burden;
  for (const candidate of candidates) {
    const { field, presence } = candidate;
    const folding = (field.required ? LOSS.foldRequired : LOSS.foldOptional) + (listsKeys ? 0 : LOSS.unlistedKey);
    const loss = folding + presence * lossOf(candidate);
    const saved = otherwise(candidate) - loss - price * key;
    if (saved <= 0) continue;
    members.push(candidate);
    gain += saved;
    Object.assign(weight, { cost: weight.cost + key, burden: weight.burden + key, loss: weight.loss + loss });
  }
  return { members, weight, listsKeys, gain: members.length > 1 ? gain : 0 };
}

const mixedLoss = ({ form }: Candidate): number =>
  form.values * (LOSS.mixedType + (form.isConstrained ? LOSS.unlisted : 0));

function sameFormFolds(candidates: Candidate[], price: number, chooser: Chooser): Folding[] {
  const byForm = new Map<number, Candidate[]>();
  for (const each of candidates) byForm.get(each.form.id)?.push(each) ?? byForm.set(each.form.id, [each]);
  return [...byForm.values()].flatMap((group) => {
    const [first] = group;
    if (!first || group.length < 2) return [];
    const { shape } = first.field;
    const times = group.reduce((sum, { presence }) => sum + presence, 0);
    const choice = chooser.choose(shape, price / times, first.place);
    const { listsKeys, ...folding } = foldingOf(
      group,
      price,
      choice,
      () => choice.loss,
      (each) => alone(each, price),
    );
    const fold = { fields: folding.members.map(({ field }) => field), listsKeys, value: choice };
    return folding.gain > 0 ? [{ ...folding, fold }] : [];
  });
}

function simpleCost({ types, itemTypes }: Simple): number {
  const list = itemTypes.length > 0 ? WEIGHTS.array + (itemTypes.length > 1 ? WEIGHTS.union : 0) : 0;
  return list + (types.length + Math.min(itemTypes.length, 1) > 1 ? WEIGHTS.union : 0);
}

/** A list for each form that pays for one, or else one for all scalars, or for those and the lists of scalars. */
function foldsOf(candidates: Candidate[], price: number, chooser: Chooser): Folding[] {
  const foldable = candidates.filter(({ canFold }) => canFold);
  const byForm = sameFormFolds(foldable, price, chooser);
  const gainOf = (foldings: Folding[]): number => foldings.reduce((sum, { gain }) => sum + gain, 0);
  const withMixed = (kind: 'scalarTypes' | 'simple'): Folding[] => {
    const mixed = foldable.filter(({ form }) => form[kind]);
    if (mixed.length < 2) return byForm;
    const cost = simpleCost(joinSimple(mixed.map(({ form }) => form)));
    const { listsKeys, ...folding } = foldingOf(mixed, price, { cost, burden: cost, loss: 0 }, mixedLoss, (each) =>
      alone(each, price),
    );
    const fold = { fields: folding.members.map(({ field }) => field), listsKeys };
    return folding.gain > 0
      ? [...byForm.filter(({ members }) => !members[0]?.form[kind]), { ...folding, fold }]
      : byForm;
  };
  return [byForm, withMixed('scalarTypes'), withMixed('simple')].reduce((a, b) => (gainOf(b) > gainOf(a) ? b : a));
}

/** Which of an object's fields stay properties, which are folded into lists, and which travel together as text. */
export function chooseFields(shape: ShapeOf<'object'>, price: number, place: Place, chooser: Chooser): Choice {
  const candidates = candidatesOf(shape, price, place, chooser);
  const foldings = foldsOf(candidates, price, chooser);
  const canBeList = chooser.canBeText(shape, place);
  const folded = new Set(foldings.flatMap(({ members }) => members));
  const rest = candidates.filter((each) => !folded.has(each));
  const savedAsText = (each: Candidate): number => penaltyOf(each.kept, price) - alone(each, price);
  const lighter = rest.filter((each) => savedAsText(each) > 0);
  const paysForText =
    lighter.length > 1 && lighter.reduce((sum, each) => sum + savedAsText(each), 0) > price * WEIGHTS.property;
  const asText = new Set(paysForText ? lighter : []);
  // An object that is one list needs no property to hold it.
  const groupsCost =
    WEIGHTS.property * (paysForText ? 1 : rest.length === 0 && foldings.length === 1 && canBeList ? -1 : 0);
  const weights = rest.map((each) => (asText.has(each) && each.asText) || each.kept);
  return {
    way: 'regrouped',
    isList: groupsCost < 0,
    kept: new Map(rest.filter((each) => !asText.has(each)).map(({ field, choice }) => [field, choice])),
    folds: foldings.map(({ fold }) => fold),
    asText: [...asText].map(({ field }) => field),
    ...total([...weights, ...foldings.map(({ weight }) => weight)], groupsCost),
  };
}
