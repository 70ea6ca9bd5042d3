import { stringify } from '../../json/stringify.ts';
import type { JsonObject } from '../../json/value.ts';
import { namesExplanation } from '../../schema/explanations.ts';
import { freeName } from '../../schema/rewrites.ts';
import {
  childrenOf,
  entriesShape,
  type Field,
  ofTypes,
  type Shape,
  type ShapeOf,
  scalar,
  unaliased,
  unionOf,
} from '../shape.ts';
import type { Choice, Fold } from './choice.ts';
import { closedObjectOf, Describer, notesOn, notesOnAliases, objectOf } from './describe.ts';
import { joinSimple, type Simple } from './forms.ts';
import type { Place } from './place.ts';
import type { Rebuilder } from './rebuild.ts';

/** Fields that travel together under one property, which is named `wanted` if that is free. */
type Group = { members: Field[]; wanted: string; held: Shape };
type Regrouping = Extract<Choice, { way: 'regrouped' }>;

export const FOLD_HINT =
  'The schema below describes them by key. Give each key once, and leave out a property that is absent.';
const HINTS = {
  fold: `Properties of the enclosing object, as one entry each. ${FOLD_HINT}`,
  list: `The properties of an object, as one entry each. ${FOLD_HINT}`,
  text: 'Further properties of the enclosing object. Write them as one JSON object inside the string.',
};
const KINDS: Record<string, string> = { string: 'text', number: 'number', integer: 'number', boolean: 'boolean' };

/** What a shape says below its own notes. */
function innerText(shape: Shape): string {
  const describer = new Describer([shape]);
  return stringify(describer.whole({ parts: childrenOf(shape).map(describer.schemaOf) }));
}

/** The shape of an entry's value, and what the model must be told of each key beyond that. */
function sameForm(fields: Field[], { forms, report, described }: Rebuilder): { value: Shape; told: JsonObject } {
  const shapes = fields.map(({ shape }) => shape);
  const distinct = [...new Set(shapes.map(unaliased))];
  const first = distinct[0] as Shape;
  if (report && distinct.length > 1 && new Set(distinct.map(innerText)).size > 1)
    return { value: forms.withoutNotes(first), told: described(shapes, (schemaOf) => objectOf(fields, schemaOf)) };
  if (distinct.length === 1) return { value: first, told: described([], () => objectOf(fields, notesOnAliases)) };
  const value = { ...first, notes: undefined, moved: undefined, name: undefined };
  return { value, told: described([], () => objectOf(fields, notesOn)) };
}

function simpleShape({ types, itemTypes }: Simple, pointer: string): Shape {
  const list: Shape = { kind: 'array', items: ofTypes(itemTypes, pointer), nonEmpty: false, pointer };
  return unionOf([ofTypes(types, pointer), ...(itemTypes.length > 0 ? [list] : [])], pointer);
}

function folded(
  { fields, listsKeys, value: choice }: Fold,
  pointer: string,
  place: Place,
  rebuilder: Rebuilder,
): Group {
  const names = fields.map(({ name }) => name);
  const shapes = fields.map(({ shape }) => shape);
  const simple = joinSimple(shapes.map((shape) => rebuilder.forms.of(shape)));
  const { value, told } = choice
    ? sameForm(fields, rebuilder)
    : {
        value: simpleShape(simple, pointer),
        told: rebuilder.described(shapes, (schemaOf) => objectOf(fields, schemaOf)),
      };
  const key = scalar({ type: 'string', ...(listsKeys && { enum: names }) }, pointer);
  const places = (rebuilder.report ? names : names.slice(0, 1)).map((name) => place.child(name));
  const [sent = value] = choice ? places.map((here) => rebuilder.build(value, choice, here)) : [];
  rebuilder.report?.folded(fields, place, { listsKeys, isMixed: !choice });
  const kind = (simple.itemTypes.length === 0 && KINDS[simple.types.join()]) || (choice ? 'similar' : 'simple');
  return {
    members: fields,
    wanted: `${kind}_fields`,
    held: { ...entriesShape(key, sent, pointer), hint: HINTS.fold, moved: told },
  };
}

function asOneText(members: Field[], pointer: string, place: Place, { report, described }: Rebuilder): Group {
  for (const field of members) report?.asText(field.shape, place.child(field.name), false, field.pointer);
  const shapes = members.map(({ shape }) => shape);
  const content = described(shapes, (schemaOf) => closedObjectOf(members, schemaOf));
  return { members, wanted: 'more_fields', held: { kind: 'any', content, pointer, hint: HINTS.text } };
}

/** The model may skip an optional field that stands before a required one, and should explain before it decides. */
function withGroups(fields: Field[], groups: Field[]): Field[] {
  const explained = fields.findLastIndex(({ name }) => namesExplanation(name));
  const optional = fields.findIndex(({ required }, index) => index > explained && !required);
  return fields.toSpliced(optional < 0 ? fields.length : optional, 0, ...groups);
}

/** An object with its kept fields, and a required property for each group, whose members join the others on the way back. */
export function regrouped(shape: ShapeOf<'object'>, choice: Regrouping, place: Place, rebuilder: Rebuilder): Shape {
  const { pointer, notes, moved, hint, name } = shape;
  // The choice may have been made for another shape of the same form, whose fields have other notes.
  const byName = new Map(shape.fields.map((field) => [field.name, field]));
  const own = (field: Field): Field => byName.get(field.name) ?? field;
  const kept = [...choice.kept].map(([chosen, each]): Field => {
    const field = own(chosen);
    const here = place.child(field.name);
    rebuilder.report?.keepField(field, here);
    return { ...field, shape: rebuilder.build(field.shape, each, here) };
  });
  const groups = choice.folds.map((fold) =>
    folded({ ...fold, fields: fold.fields.map(own) }, pointer, place, rebuilder),
  );
  const list = choice.isList && groups[0]?.held;
  if (list) return { ...list, notes, name, hint: HINTS.list, moved: { ...moved, ...list.moved } };
  if (choice.asText.length > 0) groups.push(asOneText(choice.asText.map(own), pointer, place, rebuilder));
  const taken = new Set(shape.fields.map((field) => field.name));
  const added = groups.map(({ wanted, held }): Field => {
    const key = freeName(wanted, (each) => taken.has(each));
    taken.add(key);
    return { name: key, shape: held, required: true };
  });
  let whole: Shape = { kind: 'object', fields: withGroups(kept, added), pointer };
  let listed = [...kept, ...added].map((field) => field.name);
  for (const [index, { members }] of groups.entries()) {
    const key = added[index]?.name ?? '';
    listed = listed.filter((each) => each !== key);
    whole = { kind: 'converted', conversion: { op: 'spread', key, listed, isRequired: true }, inner: whole, pointer };
    listed = [...listed, ...members.map((member) => member.name)];
  }
  return { ...whole, notes, moved, hint, name };
}
