import { stringify } from '../json/stringify.ts';
import { entriesOf, equal, isObject, type Json, type JsonObject, objectFrom, setOwn } from '../json/value.ts';
import { createValidityTest } from '../schema/validate/validate.ts';
import type { Conversion, FieldPlan, Plan } from './plan.ts';
import { restore } from './restore.ts';
import { schemaOfBranch } from './unions.ts';

function unconvert(conversion: Conversion, value: Json): Json | undefined {
  if (conversion.op === 'tuple') {
    if (!Array.isArray(value)) return undefined;
    const { keys } = conversion;
    const object = objectFrom(value.slice(0, keys.length).map((item, index) => [keys[index] as string, item]));
    return value.length > keys.length ? { ...object, rest: value.slice(keys.length) } : object;
  }
  if (!isObject(value)) return undefined;
  const entries = entriesOf(value);
  if (conversion.op === 'map') return entries.map(([key, held]) => ({ key, value: held }));
  const listed = new Set(conversion.listed);
  const further = entries.filter(([key]) => !listed.has(key));
  return further.length === 0 && !conversion.isRequired
    ? value
    : objectFrom([...entries.filter(([key]) => listed.has(key)), [conversion.key, objectFrom(further)]]);
}

/** The inverse of `restore`. A part that the schema cannot express is left as it is, and so stays invalid under it. */
export function encoderFor(root: Plan | undefined, schema: Json): (value: Json) => Json {
  const isValid = createValidityTest(schema);

  return (whole) => {
    // Each branch of a union tries the same value, which without this costs double at every level.
    const chosen = new Map<unknown, Map<Json, [index: number, encoded: Json] | undefined>>();

    function choose(branches: { inner?: Plan }[], value: Json): [index: number, encoded: Json] | undefined {
      const known = chosen.get(branches) ?? new Map();
      chosen.set(branches, known);
      if (known.has(value)) return known.get(value);
      known.set(value, undefined);
      for (const [index, branch] of branches.entries()) {
        const encoded = encode(branch.inner, value);
        if (isValid(encoded, schemaOfBranch.get(branch)) && equal(restore(branch.inner, encoded), value))
          return known.set(value, [index, encoded]).get(value);
      }
      return undefined;
    }

    function toObject(value: JsonObject, fields: FieldPlan[]): Json {
      const plans = new Map(fields.map((field) => [field.name, field]));
      const encoded: JsonObject = {};
      for (const [name, member] of entriesOf(value)) {
        const { key = name, boxed, inner } = plans.get(name) ?? {};
        setOwn(encoded, key, boxed ? [encode(inner, member)] : encode(inner, member));
      }
      for (const { key, boxed, nullIfAbsent } of fields)
        if ((boxed || nullIfAbsent) && !Object.hasOwn(encoded, key)) setOwn(encoded, key, boxed ? [] : null);
      return encoded;
    }

    function encode(plan: Plan | undefined, value: Json): Json {
      if (!plan) return value;
      switch (plan.op) {
        case 'text':
          return stringify(value);
        case 'array':
          return Array.isArray(value) ? value.map((item) => encode(plan.items, item)) : value;
        case 'object':
          return isObject(value) ? toObject(value, plan.fields) : value;
        case 'nullable':
          return value === null ? [] : [encode(plan.inner, value)];
        case 'wrapped':
          return { [plan.key]: encode(plan.inner, value) };
        case 'union':
          return (choose(plan.branches, value) ?? [0, value])[1];
        case 'slots': {
          const choice = choose(plan.slots, value);
          return choice
            ? objectFrom(plan.slots.map(({ key }, index) => [key, index === choice[0] ? [choice[1]] : []]))
            : value;
        }
        default: {
          const converted = unconvert(plan, value);
          return converted === undefined ? value : encode(plan.inner, converted);
        }
      }
    }

    return encode(root, whole);
  };
}
