import { parseJson, syntaxProblem } from '../json/parse.ts';
import { childPointer } from '../json/pointer.ts';
import {
  asArray,
  asObject,
  entriesOf,
  equal,
  getOwn,
  isObject,
  isScalar,
  type Json,
  type JsonObject,
  objectFrom,
  setOwn,
  typeOf,
} from '../json/value.ts';
import type { Violation } from '../schema/validate/validate.ts';
import { type Conversion, type FieldPlan, type Plan, type Signature, UNRESTORED } from './plan.ts';

const unrestored = (reason: string, written: Json): Json => ({ [UNRESTORED]: { reason, written } });
const isUnrestored = (value: unknown): boolean => isObject(value) && isObject(value[UNRESTORED]);
const misshapen = (written: Json): Json => unrestored('This is not in the form that the request asked for.', written);

function fits(value: Json, { type, required = [], allowed, tags = [] }: Signature): boolean {
  if (type === 'any' || typeOf(value) !== type) return type === 'any';
  if (!allowed) return true;
  const object = value as JsonObject;
  const hasTag = ([key, values]: [string, Json[]]): boolean => values.some((tag) => equal(tag, object[key]));
  return (
    required.every((key) => Object.hasOwn(object, key)) &&
    tags.every(hasTag) &&
    Object.keys(object).every((key) => allowed.includes(key))
  );
}

function fromText(written: Json): Json {
  if (typeof written !== 'string') return misshapen(written);
  const parsed = parseJson(written);
  const problem =
    syntaxProblem(parsed)?.message ?? (parsed.duplicates.length > 0 ? 'A key is written twice.' : undefined);
  return problem === undefined
    ? (parsed.root?.value ?? null)
    : unrestored(`This string must hold JSON. ${problem}`, written);
}

/** The item of a list of zero or one, restored; undefined for none. */
function fromBox(box: Json, inner: Plan | undefined): Json | undefined {
  if (!Array.isArray(box)) return misshapen(box);
  if (box.length > 1) return unrestored(`This list stands for one value, but has ${box.length} items.`, box);
  return box[0] === undefined ? undefined : restore(inner, box[0]);
}

const byKey = new WeakMap<FieldPlan[], Map<string, FieldPlan>>();

function fromObject(written: JsonObject, fields: FieldPlan[]): Json {
  const plans = byKey.get(fields) ?? new Map(fields.map((field) => [field.key, field]));
  byKey.set(fields, plans);
  const restored: JsonObject = {};
  for (const [key, member] of entriesOf(written)) {
    const { name = key, boxed, nullIfAbsent, inner } = plans.get(key) ?? {};
    if (nullIfAbsent && member === null) continue;
    const value = boxed ? fromBox(member, inner) : restore(inner, member);
    if (Object.hasOwn(restored, name)) return misshapen(written);
    if (value !== undefined) setOwn(restored, name, value);
  }
  return restored;
}

function convert(conversion: Conversion, value: Json): Json {
  if (isUnrestored(value)) return value;
  if (conversion.op === 'map') {
    const isEntry = (entry: Json): boolean =>
      isObject(entry) && typeof entry.key === 'string' && entry.value !== undefined && Object.keys(entry).length === 2;
    if (!Array.isArray(value) || !value.every(isEntry)) return misshapen(value);
    const map: JsonObject = {};
    for (const { key, value: held = null } of value.map(asObject)) {
      if (Object.hasOwn(map, key as string)) return unrestored(`The key \`${key}\` is given twice.`, value);
      setOwn(map, key as string, held);
    }
    return map;
  }
  if (!isObject(value)) return misshapen(value);
  if (conversion.op === 'tuple') {
    const { rest = [], ...positions } = value;
    const items = conversion.keys.slice(0, Object.keys(positions).length).map((key) => positions[key]);
    const isWhole =
      items.length === Object.keys(positions).length &&
      !items.includes(undefined) &&
      Array.isArray(rest) &&
      (rest.length === 0 || items.length === conversion.keys.length);
    return isWhole ? [...(items as Json[]), ...rest] : unrestored('A position of this tuple is skipped.', value);
  }
  const further = Object.hasOwn(value, conversion.key) ? value[conversion.key] : {};
  if (isUnrestored(further)) return value;
  if (!isObject(further)) return unrestored(`\`${conversion.key}\` must hold an object.`, value);
  const repeated = conversion.listed.find((name) => Object.hasOwn(further, name));
  if (repeated !== undefined)
    return unrestored(`\`${repeated}\` has a property of its own, and cannot be among the further ones.`, value);
  return objectFrom(entriesOf(value).flatMap((entry) => (entry[0] === conversion.key ? entriesOf(further) : [entry])));
}

/** Never throws and drops nothing: a part that cannot be restored stays, marked with the reason. */
export function restore(plan: Plan | undefined, written: Json): Json {
  if (!plan) return written;
  switch (plan.op) {
    case 'text':
      return fromText(written);
    case 'array':
      return Array.isArray(written) ? written.map((item) => restore(plan.items, item)) : misshapen(written);
    case 'object':
      return isObject(written) ? fromObject(written, plan.fields) : misshapen(written);
    case 'nullable':
      return fromBox(written, plan.inner) ?? null;
    case 'wrapped': {
      const held = isObject(written) && Object.keys(written).length === 1 ? getOwn(written, plan.key) : undefined;
      return held === undefined ? misshapen(written) : restore(plan.inner, held);
    }
    case 'union': {
      const branch = plan.branches.find(({ signature, inner }) => inner && fits(written, signature));
      return restore(branch?.inner, written);
    }
    case 'slots': {
      const filled = plan.slots.filter(({ key }) => asArray(asObject(written)[key]).length > 0);
      const [slot] = filled;
      if (!slot || filled.length > 1)
        return unrestored(`Exactly one of these lists must have an item, but ${filled.length} do.`, written);
      return fromBox(asObject(written)[slot.key] ?? [], slot.inner) ?? null;
    }
    default:
      return convert(plan, restore(plan.inner, written));
  }
}

/** The value with each mark replaced by what the model wrote, and a violation for each. */
export function liftMarks(value: Json, violations: Violation[], pointer = ''): Json {
  if (isScalar(value)) return value;
  if (Array.isArray(value))
    return value.map((item, index) => (isScalar(item) ? item : liftMarks(item, violations, `${pointer}/${index}`)));
  const { reason, written } = asObject((value as JsonObject)[UNRESTORED]);
  if (typeof reason === 'string' && written !== undefined) {
    violations.push({ pointer, keyword: 'restore', message: reason });
    return liftMarks(written, violations, pointer);
  }
  return objectFrom(
    entriesOf(value as JsonObject).map(([key, member]) => [
      key,
      isScalar(member) ? member : liftMarks(member, violations, childPointer(pointer, key)),
    ]),
  );
}
