import type { Path } from './pointer.ts';
import { getOwn, isObject, isScalar, type Json, type JsonObject, setOwn } from './value.ts';

/** Each step sets a value or, having none, removes what is there. */
export type Patch = { path: Path; value?: Json }[];

function applyStep(holder: Json | undefined, [step, ...rest]: Path, value: Json | undefined): Json | undefined {
  if (step === undefined) return value;
  if (isScalar(holder) && value === undefined) return holder;
  if (Array.isArray(holder)) {
    const item = applyStep(holder[Number(step)], rest, value);
    holder.splice(Number(step), 1, ...(item === undefined ? [] : [item]));
    return holder;
  }
  const object: JsonObject = isObject(holder) ? holder : {};
  const member = applyStep(getOwn(object, String(step)), rest, value);
  if (member === undefined) delete object[step];
  else setOwn(object, String(step), member);
  return object;
}

/** Changes a value in place, making the objects on the way, and returns its root. */
export function applyPatch(root: Json, patch: Patch): Json {
  return patch.reduce<Json>((current, { path, value }) => applyStep(current, path, value) ?? null, root);
}
