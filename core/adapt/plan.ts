import type { Json, JsonType } from '../json/value.ts';

/**
 * How to get from what the model writes back to the original shape. It is plain data, so that the library and the
 * exported code follow the same one. No plan means that the value stays as it is.
 */
export type Plan =
  /** JSON in a string. */
  | { op: 'text' }
  | { op: 'array'; items: Plan }
  /** Only the fields that need work. */
  | { op: 'object'; fields: FieldPlan[] }
  /** A list of zero or one items, in which none means null. */
  | { op: 'nullable'; inner?: Plan }
  /** An object whose only property holds the value. */
  | { op: 'wrapped'; key: string; inner?: Plan }
  | { op: 'union'; branches: BranchPlan[] }
  /** An object with a list for each branch of a union, of which one has an item. */
  | { op: 'slots'; slots: { key: string; inner?: Plan }[] }
  | (Conversion & { inner?: Plan });

/** Applied to the value once its `inner` plan has restored it. */
export type Conversion =
  /** From a list of `{key, value}`. */
  | { op: 'map' }
  /** From an object with these keys, and `rest`. */
  | { op: 'tuple'; keys: string[] }
  /** The map under `key` joins the listed properties. A required one is written even when it is empty. */
  | { op: 'spread'; key: string; listed: string[]; isRequired?: boolean };

export type FieldPlan = {
  name: string;
  /** The name on the wire. */
  key: string;
  /** A list of zero or one items, in which none means absent. */
  boxed?: boolean;
  /** Always written, and null means absent. */
  nullIfAbsent?: boolean;
  inner?: Plan;
};

/** What tells a branch's values from those of the others. */
export type Signature = {
  type: JsonType | 'any';
  required?: string[];
  allowed?: string[];
  /** Required keys with the values that they can have. */
  tags?: [key: string, values: Json[]][];
};

export type BranchPlan = { signature: Signature; inner?: Plan };

/** Stands in the restored value where a part could not be restored, and holds what the model wrote there. */
export const UNRESTORED = '$unrestored';
