import type { Plan } from '../adapt/plan.ts';
import { restore } from '../adapt/restore.ts';
import type { Path } from '../json/pointer.ts';
import { asArray, asObject, equal, getOwn, type Json } from '../json/value.ts';

/** Where a value is in what the model wrote. With `within`, `path` is the text or the list that holds it, or should. */
export type Written = { path: Path; within?: 'text' | 'list' };

/** The keys that hold an object's groups. A group that could not be restored stays under its key. */
const groupKeys = (plan: Plan | undefined): string[] =>
  plan?.op === 'spread' ? [plan.key, ...groupKeys(plan.inner)] : [];

/** Follows a path in the restored value back through the plan. */
export function placeAsWritten(plan: Plan | undefined, written: Json | undefined, path: Path): Written {
  const [head, ...rest] = path;
  if (!plan) return { path };
  const into = (steps: Path, inner: Plan | undefined, below: Path): Written => {
    const held = steps.reduce<Json | undefined>(
      (value, step) => (Array.isArray(value) ? value[Number(step)] : getOwn(asObject(value), String(step))),
      written,
    );
    const found = placeAsWritten(inner, held, below);
    return { ...found, path: [...steps, ...found.path] };
  };
  if (plan.op === 'text') return { path: [], within: 'text' };
  if (plan.op === 'wrapped') return into([plan.key], plan.inner, path);
  if (head === undefined) return { path };
  switch (plan.op) {
    case 'array':
      return into([head], plan.items, rest);
    case 'object': {
      const { key = head, boxed, inner } = plan.fields.find(({ name }) => name === head) ?? {};
      return into(boxed ? [key, 0] : [key], inner, rest);
    }
    case 'nullable':
      return into([0], plan.inner, path);
    case 'union': {
      const restored = restore(plan, written ?? null);
      const branch = plan.branches.find(({ inner }) => equal(restore(inner, written ?? null), restored));
      return placeAsWritten(branch?.inner, written, path);
    }
    case 'slots': {
      const slot = plan.slots.find(({ key }) => asArray(asObject(written)[key]).length > 0);
      return slot ? into([slot.key, 0], slot.inner, path) : { path: [] };
    }
    case 'tuple': {
      const key = plan.keys[Number(head)];
      const steps = key === undefined ? ['rest', Number(head) - plan.keys.length] : [key];
      return placeAsWritten(plan.inner, written, [...steps, ...rest]);
    }
    case 'map': {
      const index = asArray(restore(plan.inner, written ?? null)).findIndex((entry) => asObject(entry).key === head);
      if (index < 0) return { path: [], within: 'list' };
      return placeAsWritten(plan.inner, written, [index, 'value', ...rest]);
    }
    case 'spread': {
      const staysInPlace = [...plan.listed, ...groupKeys(plan)].includes(String(head));
      return placeAsWritten(plan.inner, written, staysInPlace ? path : [plan.key, ...path]);
    }
  }
}
