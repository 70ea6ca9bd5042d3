import type { Adaptation } from '../adapt/adapt.ts';
import { adaptedReader } from '../adapt/adapter.ts';
import type { Plan } from '../adapt/plan.ts';
import { liftMarks, restore } from '../adapt/restore.ts';
import { parseJson } from '../json/parse.ts';
import { toPath, toPointer, valueAt } from '../json/pointer.ts';
import { stringify } from '../json/stringify.ts';
import { asArray, asObject, entriesOf, isObject, isScalar, type Json, objectFrom } from '../json/value.ts';
import type { Answer } from '../reply/diagnosis.ts';
import { Described } from '../schema/described.ts';
import type { AnswerReader } from '../schema/validate/answer-reader.ts';
import type { Violation } from '../schema/validate/validate.ts';
import { show } from '../schema/validate/wording.ts';
import { placeName } from '../wording.ts';
import { placeAsWritten, type Written } from './as-written.ts';

/** Past these positions, a list's items all have one schema. */
const MAX_TUPLE = 16;
const MAX_EXPLAINED = 200;

/** The order of a schema's properties, read once for all the values that are put in it. */
class Order {
  readonly ranks: Map<string, number>;
  private readonly below = new Map<string | number, Order>();

  constructor(private readonly described: Described) {
    this.ranks = new Map(described.keys.map((key, rank) => [key, rank]));
  }

  at(step: string | number): Order {
    const key = typeof step === 'number' ? Math.min(step, MAX_TUPLE) : step;
    const order =
      this.below.get(key) ??
      new Order(typeof key === 'number' ? this.described.items(key) : this.described.member(key).described);
    if (typeof key === 'number' || this.ranks.has(key)) this.below.set(key, order);
    return order;
  }

  /** Keys that the schema does not list come last, as they were written. */
  arrange(value: Json): Json {
    if (isScalar(value)) return value;
    const inner = (step: string | number, held: Json): Json => (isScalar(held) ? held : this.at(step).arrange(held));
    if (Array.isArray(value)) return value.map((item, index) => inner(index, item));
    const rank = (key: string): number => this.ranks.get(key) ?? this.ranks.size;
    return objectFrom(
      entriesOf(asObject(value))
        .sort(([a], [b]) => rank(a) - rank(b))
        .map(([key, member]) => [key, inner(key, member)]),
    );
  }
}

function whereItIs({ path, within }: Written, pointer: string): string | undefined {
  const place = placeName(toPointer(path));
  if (within === 'text') return `It is in the JSON text that you wrote at ${place}.`;
  return toPointer(path) === pointer ? undefined : `You wrote it at ${place}.`;
}

function whereItGoes({ path, within }: Written): string | undefined {
  const place = placeName(toPointer(path));
  if (within === 'list') return `Give it as an entry with that key in the list at ${place}.`;
  return within && `Give it in the JSON text at ${place}.`;
}

/** Reads an answer to a fitted schema: in the user's order of fields, with each violation's place as it was written. */
export function fittedReader(adaptation: Adaptation): AnswerReader {
  const read = adaptedReader(adaptation);
  const order = new Order(Described.of(adaptation.original));
  return (written) => {
    const { value, violations, notes } = read(written);
    const placeOf = (path: string[]): Written => placeAsWritten(adaptation.plan, written, path);
    const all = (violations as Violation[]).slice(0, MAX_EXPLAINED);
    const unrestored = new Set(
      all.flatMap(({ keyword, pointer }) => (keyword === 'restore' ? toPointer(placeOf(toPath(pointer)).path) : [])),
    );
    const explained = all.flatMap((violation): Answer['violations'] => {
      const { keyword, pointer, message } = violation;
      const path = toPath(pointer);
      const holder = valueAt(value, path);
      const { ranks } = path.reduce(
        (above, step, at) => above.at(Array.isArray(valueAt(value, path.slice(0, at))) ? Number(step) : step),
        order,
      );
      const missing =
        keyword === 'required' &&
        [...ranks.keys()].find((key) => !Object.hasOwn(asObject(holder), key) && message.includes(show(key)));
      if (!missing) return [{ ...violation, asWritten: whereItIs(placeOf(path), pointer) }];
      const wanted = placeOf([...path, missing]);
      // The model may well have given it, in the group that could not be read.
      const isUnread = wanted.path.some((_, at) => unrestored.has(toPointer(wanted.path.slice(0, at + 1))));
      return isUnread ? [] : [{ ...violation, asWritten: whereItGoes(wanted) }];
    });
    return { value: order.arrange(value), violations: explained, notes };
  };
}

/** As `restore`, for a value that is still being written: what is not there yet is left out, and is no fault. */
function restoreSoFar(plan: Plan | undefined, written: Json): Json | undefined {
  const members = (entries: [string, Json | undefined][]): Json =>
    objectFrom(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
  const maybe = (inner: Plan | undefined, held: Json | undefined): Json | undefined =>
    held === undefined ? undefined : restoreSoFar(inner, held);
  switch (plan?.op) {
    case 'text':
      return typeof written === 'string' ? parseJson(written).root?.value : written;
    case 'array':
      return asArray(written)
        .map((item) => restoreSoFar(plan.items, item))
        .filter((item) => item !== undefined);
    case 'wrapped':
      return maybe(plan.inner, asObject(written)[plan.key]);
    case 'nullable':
      return maybe(plan.inner, asArray(written)[0]) ?? null;
    case 'object':
      return members(
        entriesOf(asObject(written)).map(([key, member]) => {
          const { name = key, boxed, nullIfAbsent, inner } = plan.fields.find((field) => field.key === key) ?? {};
          return [
            name,
            nullIfAbsent && member === null ? undefined : maybe(inner, boxed ? asArray(member)[0] : member),
          ];
        }),
      );
    case 'map':
      return members(
        asArray(restoreSoFar(plan.inner, written))
          .map(asObject)
          .map(({ key, value }) => [String(key), value]),
      );
    case 'spread': {
      const object = restoreSoFar(plan.inner, written);
      if (!isObject(object)) return object;
      return members(
        entriesOf(object).flatMap((entry) => (entry[0] === plan.key ? entriesOf(asObject(entry[1])) : [entry])),
      );
    }
    default:
      return liftMarks(restore(plan, written), []);
  }
}

/** JSON text that is still arriving, in the user's own shape. Fields stay in the order of arrival, so that none jumps. */
export function inOwnShapeSoFar({ plan }: Adaptation, json: string): string {
  const { root } = parseJson(json);
  const value = root && restoreSoFar(plan, root.value);
  return value === undefined ? '' : stringify(value);
}
