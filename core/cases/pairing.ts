import { munkres } from 'munkres';
import { identityOf } from '../json/identity.ts';
import { getOwn, isObject, type Json } from '../json/value.ts';
import type { Field } from './match-rules.ts';
import { Comparable, isMatch, nearRule } from './match-value.ts';
import { looseText } from './text-match.ts';
import type { Wanted } from './wanted.ts';

/** For each expected item, the index of the answer's item that it is paired with. */
export type Pairs = (number | undefined)[];

type IsMet = (wanted: Wanted, actual: Json | undefined, field: Field) => boolean;

const NEAR_COST = 1;
const WRONG_COST = 4;
/** The table of costs grows with the square of this, so more unequal items are paired so many at a time. */
const MAX_ASSIGNED = 2000;

/** A text that two values share if they are equal under `exact`, `loose`, `any-order` and `ignore`. */
function signature(value: Json | undefined, field: Field): string {
  if (Array.isArray(value)) {
    const items = value.map((item) => signature(item, field.item));
    return `[${(field.manner.isAnyOrder ? items.sort() : items).join()}]`;
  }
  if (isObject(value)) {
    const members = Object.keys(value).map((key) => [JSON.stringify(key), signature(value[key], field.member(key))]);
    return `{${members.filter(([, member]) => member !== '').sort()}}`;
  }
  if (field.manner.isIgnored || value === null) return '';
  if (typeof value !== 'string') return identityOf(value);
  return JSON.stringify(field.manner.text === 'exact' ? field.foldFor(value)(value) : looseText(value));
}

const wantedSignature = (wanted: Wanted, field: Field): string | undefined => {
  const value = wanted.kind === 'value' ? wanted.accepted[0] : wanted.whole;
  return value === undefined ? undefined : signature(value, field);
};

/** The cost of pairing each expected item with each of the answer's, summed over their fields. */
class Costs {
  readonly rows: Float64Array[];
  /** By row, the cost of an item with nothing in common. */
  readonly worst: number[];

  constructor(
    height: number,
    width: number,
    private readonly isMet: IsMet,
  ) {
    this.rows = Array.from({ length: height }, () => new Float64Array(width));
    this.worst = this.rows.map(() => 0);
  }

  /** One field at a time, so that each value is prepared once. */
  add(wanted: (Wanted | undefined)[], actual: (Json | undefined)[], field: Field): void {
    const keys = new Set(wanted.flatMap((each) => (each?.kind === 'group' ? [...each.parts.keys()] : [])).map(String));
    if (wanted.some((each) => each?.kind === 'group' && each.whole !== undefined))
      for (const value of actual) for (const key of isObject(value) ? Object.keys(value) : []) keys.add(key);
    for (const key of keys)
      this.add(
        wanted.map((each) => (each?.kind === 'group' ? (each.parts.get(key) ?? absentFrom(each)) : undefined)),
        actual.map((value) => (isObject(value) ? getOwn(value, key) : undefined)),
        field.member(key),
      );
    if (!field.manner.isIgnored) this.addValues(wanted, actual, field);
    if (wanted.some((each) => each?.kind === 'list')) this.addLists(wanted, actual, field);
  }

  private addValues(wanted: (Wanted | undefined)[], actual: (Json | undefined)[], field: Field): void {
    const byFold = new Map<unknown, Comparable[]>();
    for (const [index, each] of wanted.entries()) {
      if (each?.kind !== 'value') continue;
      const fold = field.foldFor(String(each.accepted[0]));
      const given = byFold.get(fold) ?? actual.map((value) => new Comparable(value ?? null, fold));
      byFold.set(fold, given);
      const accepted = each.accepted.map((value) => new Comparable(value, fold));
      const row = this.rows[index] as Float64Array;
      for (let at = 0; at < row.length; at++)
        row[at] = (row[at] as number) + valueCost(accepted, given[at] as Comparable, field);
      // That two items both lack a value does not make them one item.
      if (each.accepted[0] !== null) this.worst[index] = (this.worst[index] as number) + WRONG_COST;
    }
  }

  private addLists(wanted: (Wanted | undefined)[], actual: (Json | undefined)[], field: Field): void {
    const given = actual.map((value) => signature(value ?? null, field));
    for (const [index, each] of wanted.entries()) {
      if (each?.kind !== 'list') continue;
      const own = wantedSignature(each, field);
      const isSettled = field.isStrict && own !== undefined;
      const row = this.rows[index] as Float64Array;
      for (let at = 0; at < row.length; at++)
        if (own !== given[at] && (isSettled || !this.isMet(each, actual[at], field)))
          row[at] = (row[at] as number) + WRONG_COST;
      this.worst[index] = (this.worst[index] as number) + WRONG_COST;
    }
  }
}

const absentFrom = ({ column, whole }: { column: string; whole?: Json }): Wanted | undefined =>
  whole === undefined ? undefined : { kind: 'value', column, cell: 'null', accepted: [null] };

function valueCost(accepted: Comparable[], actual: Comparable, field: Field): number {
  let cost = WRONG_COST;
  for (const expected of accepted) {
    if (isMatch(expected, actual, field)) return 0;
    if (nearRule(expected, actual, field)) cost = NEAR_COST;
  }
  return cost;
}

/** Adds to `pairs` the cheapest assignment of the items that are still free. Items with nothing in common stay apart. */
function assign(pairs: Pairs, wanted: Wanted[], actual: Json[], field: Field, isMet: IsMet): Pairs {
  const taken = new Set(pairs);
  const freeWanted = [...wanted.keys()].filter((index) => pairs[index] === undefined);
  const freeActual = [...actual.keys()].filter((index) => !taken.has(index));
  for (let start = 0; start < Math.min(freeWanted.length, freeActual.length); start += MAX_ASSIGNED) {
    const rows = freeWanted.slice(start, start + MAX_ASSIGNED);
    const columns = freeActual.slice(start, start + MAX_ASSIGNED);
    const costs = new Costs(rows.length, columns.length, isMet);
    costs.add(
      rows.map((index) => wanted[index]),
      columns.map((index) => actual[index]),
      field,
    );
    // Of equally good pairings, the one that moves the fewest items.
    const stayBonus = 1 / 4096;
    for (const [row, index] of rows.entries()) {
      const column = columns.indexOf(index);
      const line = costs.rows[row] as Float64Array;
      if (column >= 0) line[column] = (line[column] as number) - stayBonus;
    }
    for (const [row, column] of munkres(costs.rows)) {
      const cost = Math.round(costs.rows[row]?.[column] as number);
      if (cost === 0 || cost < (costs.worst[row] as number)) pairs[rows[row] as number] = columns[column];
    }
  }
  return pairs;
}

function pairEqual(wanted: Wanted[], actual: Json[], field: Field): Pairs {
  const given = actual.map((value) => signature(value, field));
  const own = wanted.map((each) => wantedSignature(each, field));
  const moved = new Map<string | undefined, number[]>();
  for (let index = given.length - 1; index >= 0; index--) {
    const key = given[index];
    if (key !== own[index]) moved.get(key)?.push(index) ?? moved.set(key, [index]);
  }
  return own.map((key, index) => (key !== undefined && key === given[index] ? index : moved.get(key)?.pop()));
}

/** Pairs the items of two lists by best match. `field` is that of the items. */
export function pairItems(wanted: Wanted[], actual: Json[], field: Field, isMet: IsMet): Pairs {
  const equalPairs = pairEqual(wanted, actual, field);
  const pairs = assign([...equalPairs], wanted, actual, field, isMet);
  const unmet = (each: Pairs): number =>
    wanted.filter((item, index) => each[index] === undefined || !isMet(item, actual[each[index]], field)).length;
  if (field.isStrict || wanted.length > MAX_ASSIGNED || equalPairs.every((at) => at === undefined)) return pairs;
  // Under a tolerance, an equal item may be the only one that is close enough to another.
  const left = unmet(pairs);
  const afresh = left > 0 ? assign([], wanted, actual, field, isMet) : pairs;
  return left > 0 && unmet(afresh) < left ? afresh : pairs;
}
