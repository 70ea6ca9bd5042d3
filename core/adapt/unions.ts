import type { Json, JsonObject } from '../json/value.ts';
import { closedObject, freeName } from '../schema/rewrites.ts';
import { commonValues } from '../schema/types.ts';
import type { BranchPlan, Plan, Signature } from './plan.ts';

/** A shape as it is sent, with the way back. */
export type Compiled = {
  schema: JsonObject;
  plan?: Plan;
  signature: Signature /** The values, if it lists them. */;
  values?: Json[];
};

/** Each branch's schema, by which `encode` picks the branch for a value. It is no part of the plan, which is exported. */
export const schemaOfBranch = new WeakMap<object, JsonObject>();

function mayOverlap(a: Signature, b: Signature): boolean {
  if (a.type !== b.type) return a.type === 'any' || b.type === 'any';
  const lacksKeyOf = (one: Signature, other: Signature): boolean =>
    other.required?.some((key) => !one.allowed?.includes(key)) === true;
  const differInTag = a.tags?.some(([key, values]) =>
    b.tags?.some(([other, theirs]) => key === other && commonValues(values, theirs).length === 0),
  );
  return !lacksKeyOf(a, b) && !lacksKeyOf(b, a) && !differInTag;
}

export function wrapped(key: string, { schema, plan }: Compiled): Compiled {
  return {
    schema: closedObject([[key, schema]]),
    plan: { op: 'wrapped', key, inner: plan },
    signature: { type: 'object', required: [key], allowed: [key] },
  };
}

const MAX_COMPARED = 200;
const isBare = ({ schema }: Compiled): boolean => typeof schema.type === 'string' && Object.keys(schema).length === 1;

/** A branch that needs restoring and could be taken for another is wrapped under a key of its own. */
export function anyOf(given: Compiled[], onWrap: () => void): Compiled {
  const keys = new Set(given.flatMap(({ signature }) => signature.allowed ?? []));
  const branches = given.map((branch, index) => {
    const isAmbiguous =
      branch.plan &&
      (given.length > MAX_COMPARED ||
        given.some((other) => other !== branch && mayOverlap(branch.signature, other.signature)));
    if (!isAmbiguous) return branch;
    onWrap();
    return wrapped(
      freeName(`option_${index + 1}`, (key) => keys.has(key)),
      branch,
    );
  });
  const types = new Set(branches.map(({ schema }) => schema.type as string));
  const schema = branches.every(isBare) ? { type: [...types] } : { anyOf: branches.map((branch) => branch.schema) };
  const plans = branches.map(({ signature, plan, schema: own }): BranchPlan => {
    const branch = { signature, inner: plan };
    schemaOfBranch.set(branch, own);
    return branch;
  });
  return {
    schema,
    plan: branches.some(({ plan }) => plan) ? { op: 'union', branches: plans } : undefined,
    signature: { type: 'any' },
  };
}

export const nullableList = ({ schema, plan }: Compiled): Compiled => ({
  schema: { type: 'array', items: schema },
  plan: { op: 'nullable', inner: plan },
  signature: { type: 'array' },
});

export function slots(branches: Compiled[]): Compiled {
  const counts = new Map<string, number>();
  const all = branches.map(({ schema, plan, signature }) => {
    const count = (counts.get(signature.type) ?? 0) + 1;
    counts.set(signature.type, count);
    const key = `as_${signature.type}${count > 1 ? `_${count}` : ''}`;
    const slot = { key, inner: plan };
    schemaOfBranch.set(slot, schema);
    return { slot, property: [key, { type: 'array', items: schema }] as [string, Json] };
  });
  const keys = all.map(({ slot }) => slot.key);
  return {
    schema: closedObject(all.map(({ property }) => property)),
    plan: { op: 'slots', slots: all.map(({ slot }) => slot) },
    signature: { type: 'object', required: keys, allowed: keys },
  };
}
