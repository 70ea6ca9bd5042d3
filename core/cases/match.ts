import { type Path, toPointer } from '../json/pointer.ts';
import { stringify } from '../json/stringify.ts';
import { getOwn, isObject, type Json } from '../json/value.ts';
import type { FieldRule, Miss } from './line.ts';
import type { Field } from './match-rules.ts';
import { Comparable, isMatch, nearRule } from './match-value.ts';
import { pairItems } from './pairing.ts';
import { type Wanted, wantedText } from './wanted.ts';

type Of<Kind> = Wanted & { kind: Kind };
type Container = Exclude<Wanted, { kind: 'value' }>;

const isMet = (wanted: Wanted, actual: Json | undefined, field: Field): boolean =>
  new Comparison([]).compare(wanted, actual, field).length === 0;

const realMisses = (misses: Miss[]): number => misses.filter(({ near }) => !near).length;

/** A field has one rule, so where a list has another already, `any-order` goes on its items. */
const anyOrderFor = (list: Field): FieldRule => ({
  field: list.rule && list.rule !== 'exact' ? list.item.name : list.name,
  rule: 'any-order',
});

const isAnyOrder = ({ manner, item }: Field, actual: Json[]): boolean =>
  manner.isAnyOrder || (item.rule === 'any-order' && !actual.some(Array.isArray));

/** Holds values against what is expected of them. An absent value counts as null. */
export class Comparison {
  /** `path` leads to the value at hand, and `checked` gathers the fields that were compared. */
  constructor(
    private readonly path: (string | number)[],
    private readonly checked = new Set<string>(),
  ) {}

  compare(wanted: Wanted, actual: Json | undefined, field: Field, misses: Miss[] = []): Miss[] {
    if (wanted.kind === 'value') this.value(wanted, actual, field, misses);
    else if (wanted.whole !== undefined && !(wanted.kind === 'list' ? Array.isArray(actual) : isObject(actual))) {
      this.noteFields(wanted, field);
      if (!field.manner.isIgnored) misses.push(this.miss('wrong', wanted, actual, field));
    } else if (wanted.kind === 'group') this.group(wanted, actual, field, misses);
    else for (const miss of this.list(wanted, Array.isArray(actual) ? actual : [], field)) misses.push(miss);
    return misses;
  }

  /** Where there is no answer at all, even an expected null is missed. */
  missAll(wanted: Wanted, field: Field, kind: Miss['kind'], misses: Miss[]): void {
    if (wanted.kind !== 'value' && wanted.whole === undefined) {
      for (const [step, part] of wanted.parts) {
        this.path.push(step);
        this.missAll(part, field.step(step), kind, misses);
        this.path.pop();
      }
    } else if (!field.manner.isIgnored) misses.push(this.miss(kind, wanted, undefined, field));
  }

  private noteFields(wanted: Container, field: Field): void {
    if (!field.manner.isIgnored && wanted.whole !== undefined) this.checked.add(field.name);
  }

  private miss(kind: Miss['kind'], wanted: Wanted, actual: Json | undefined, field: Field, steps: Path = []): Miss {
    this.checked.add(field.name);
    return {
      kind,
      column: wanted.column,
      pointer: toPointer([...this.path, ...steps]),
      field: field.name,
      cell: kind === 'extra' ? '' : wantedText(wanted),
      actual: actual === undefined ? undefined : stringify(actual),
    };
  }

  private inside(step: string | number, wanted: Wanted, actual: Json | undefined, field: Field, misses: Miss[]): void {
    this.path.push(step);
    this.compare(wanted, actual, field, misses);
    this.path.pop();
  }

  private value(wanted: Of<'value'>, actual: Json | undefined, field: Field, misses: Miss[]): void {
    if (field.manner.isIgnored) return;
    this.checked.add(field.name);
    if (wanted.accepted.includes(actual ?? null)) return;
    const fold = field.foldFor(String(wanted.accepted[0]));
    const given = new Comparable(actual ?? null, fold);
    const accepted = wanted.accepted.map((value) => new Comparable(value, fold));
    if (accepted.some((expected) => isMatch(expected, given, field))) return;
    const miss = this.miss('wrong', wanted, actual, field);
    const rule = accepted.map((expected) => nearRule(expected, given, field)).find(Boolean);
    if (rule) miss.near = { field: field.name, rule };
    misses.push(miss);
  }

  private group(wanted: Container, actual: Json | undefined, field: Field, misses: Miss[]): void {
    const object = isObject(actual) ? actual : {};
    for (const [key, part] of wanted.parts)
      this.inside(key, part, getOwn(object, String(key)), field.member(String(key)), misses);
    if (wanted.whole === undefined) return;
    if (wanted.parts.size === 0) this.noteFields(wanted, field);
    for (const key of Object.keys(object)) {
      if (wanted.parts.has(key) || object[key] === null || field.member(key).manner.isIgnored) continue;
      const owner = field.described.keys.includes(key) ? field.member(key) : field;
      misses.push(this.miss('extra', wanted, object[key], owner, [key]));
    }
  }

  private list(wanted: Container, actual: Json[], field: Field): Miss[] {
    this.noteFields(wanted, field);
    const isWhole = wanted.whole !== undefined;
    const inOrder = this.items(wanted, actual, field, [...wanted.parts.keys()] as number[]);
    if (inOrder.length === 0 || actual.length === 0) return inOrder;
    const isFree = isAnyOrder(field, actual);
    if (!isFree && actual.length === 1 && wanted.parts.size === 1) return inOrder;
    const pairs = pairItems([...wanted.parts.values()], actual, field.item, isMet);
    const paired = this.items(wanted, actual, field, pairs);
    if (isFree) return paired;
    if (!isWhole) {
      const near = anyOrderFor(field);
      return realMisses(paired) > 0 ? inOrder : inOrder.map((miss) => (miss.near ? miss : { ...miss, near }));
    }
    // One item that is missing or out of place is reported as that, not as a mistake in every item after it.
    const places = pairs.filter((at) => at !== undefined);
    const isMoved = places.some((at, index) => at < (places[index - 1] ?? 0));
    if (realMisses(paired) >= realMisses(inOrder) && (paired.length > 0 || !isMoved)) return inOrder;
    if (!isMoved) return paired;
    return [{ ...this.miss('wrong', wanted, actual, field), near: anyOrderFor(field) }, ...paired];
  }

  /** `pairs` has the place in `actual` of each expected item. */
  private items(wanted: Container, actual: Json[], field: Field, pairs: (number | undefined)[]): Miss[] {
    const misses: Miss[] = [];
    const isCounted = !field.manner.isIgnored;
    let index = 0;
    for (const [step, item] of wanted.parts) {
      const at = pairs[index++];
      if (at !== undefined && at < actual.length) this.inside(at, item, actual[at], field.item, misses);
      else if (wanted.whole === undefined) {
        const absent: Miss[] = [];
        this.inside(step, item, undefined, field.item, absent);
        for (const miss of absent) misses.push({ ...miss, kind: 'missing' });
      } else if (isCounted) misses.push(this.miss('missing', item, undefined, field));
    }
    const isAllPaired = actual.length === pairs.length && !pairs.includes(undefined);
    if (wanted.whole === undefined || !isCounted || isAllPaired) return misses;
    const taken = new Set(pairs);
    for (const [at, value] of actual.entries())
      if (!taken.has(at)) misses.push(this.miss('extra', wanted, value, field, [at]));
    return misses;
  }
}
