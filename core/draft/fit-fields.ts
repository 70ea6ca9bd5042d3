import type { Adaptation } from '../adapt/adapt.ts';
import type { Treatment } from '../adapt/fit/report.ts';
import { childPointer, fieldOf } from '../json/pointer.ts';
import type { Json } from '../json/value.ts';
import { Described } from '../schema/described.ts';
import { formatNumber, pluralize } from '../wording.ts';

export type Tally = Record<Treatment, number>;
/** A field of the user's schema. A group has fields of its own, which follow it, and `tally` counts those. */
export type FitRow = { field: string; name: string; depth: number; isGroup: boolean; tally: Tally };
export type FitFields = { rows: FitRow[]; tally: Tally; isComplete: boolean };

const MAX_ROWS = 5000;
const MAX_NESTED_LISTS = 8;
/** From the most that the API enforces to the least. */
export const TREATMENTS: Treatment[] = ['enforced', 'unlisted', 'folded', 'text'];

const looser = (a: Treatment, b: Treatment = a): Treatment => (TREATMENTS.indexOf(a) < TREATMENTS.indexOf(b) ? b : a);
const emptyTally = (): Tally => ({ enforced: 0, unlisted: 0, folded: 0, text: 0 });
const lastName = (field: string): string => field.slice(field.lastIndexOf('.') + 1);

export function sumOf(tallies: Tally[]): Tally {
  const sum = emptyTally();
  for (const tally of tallies) for (const treatment of TREATMENTS) sum[treatment] += tally[treatment];
  return sum;
}

/** As in "41 fields enforced, 52 in lists, 18 as text". */
export function tallyInWords({ enforced, folded, unlisted, text }: Tally): string {
  const others = [
    [unlisted, 'with their values described'],
    [folded, 'in lists'],
    [text, 'as text'],
  ] as const;
  return [
    `${pluralize(enforced, 'field')} enforced`,
    ...others.flatMap(([count, words]) => (count > 0 ? `${formatNumber(count)} ${words}` : [])),
  ].join(', ');
}

type Place = { described: Described; pointer: string };

/** A place, and its items for as long as they are lists. */
function throughLists(place: Place): Place[] {
  const places = [place];
  for (let last = place; places.length <= MAX_NESTED_LISTS && last.described.types.includes('array'); places.push(last))
    last = { described: last.described.items(), pointer: childPointer(last.pointer, 0) };
  return places;
}

const membersOf = (place: Place): (Place & { name: string })[] =>
  throughLists(place).flatMap(({ described, pointer }) =>
    described.keys.map((name) => ({
      name,
      described: described.member(name).described,
      pointer: childPointer(pointer, name),
    })),
  );

/** Whether `field` names a property of the schema, or the items of one. */
export function hasField(schema: Json, field: string): boolean {
  const search = (place: Place): boolean =>
    field.startsWith(fieldOf(place.pointer)) &&
    (throughLists(place).some(({ pointer }) => pointer !== '' && fieldOf(pointer) === field) ||
      membersOf(place).some(search));
  return search({ described: Described.of(schema), pointer: '' });
}

function listFields({ original, fields, changes }: Adaptation): FitFields {
  const reported = new Map(fields?.map(({ field, treatment }) => [field, treatment]));
  // Fields of one shape are reported at some of their places only, so the others take the loosest of that name.
  const byName = new Map<string, Treatment>();
  for (const [field, treatment] of reported)
    byName.set(lastName(field), looser(treatment, byName.get(lastName(field))));
  const isAllText = fields?.length === 0 && changes.some(({ cost }) => cost === 'unenforced');
  const rows: FitRow[] = [];
  let isComplete = true;

  function visit(members: ReturnType<typeof membersOf>, inherited: Treatment, ancestors: string[]): Tally {
    const tallies = members.map((member): Tally => {
      isComplete &&= rows.length < MAX_ROWS;
      if (!isComplete) return emptyTally();
      const field = fieldOf(member.pointer);
      const treatment = looser(inherited, reported.get(field) ?? byName.get(lastName(field)));
      const inner = membersOf(member);
      const shape = JSON.stringify([member.name, inner.map(({ name }) => name)]);
      const isGroup = inner.length > 0 && !ancestors.includes(shape);
      const row = { field, name: member.name, depth: ancestors.length, isGroup, tally: emptyTally() };
      rows.push(row);
      if (isGroup) row.tally = visit(inner, treatment === 'unlisted' ? inherited : treatment, [...ancestors, shape]);
      else row.tally[treatment]++;
      return row.tally;
    });
    return sumOf(tallies);
  }

  const top = membersOf({ described: Described.of(original), pointer: '' });
  const tally = visit(top, isAllText ? 'text' : 'enforced', []);
  return { rows, tally, isComplete };
}

const listed = new WeakMap<Adaptation, FitFields>();

/** Every field of the user's schema with how it travels, also those inside a part that travels as text. */
export function fitFields(adaptation: Adaptation): FitFields {
  const fields = listed.get(adaptation) ?? listFields(adaptation);
  listed.set(adaptation, fields);
  return fields;
}
