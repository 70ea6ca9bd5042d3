import type * as z from 'zod/mini';
import { LIMITS } from '../limits.ts';

const MAX_LIST_LENGTH = 5000;
/** These grow with a stream or a batch, and are never drawn whole. */
const UNBOUNDED = new Set(['eventTimes', 'results']);

const overLimit = (what: string, path: string): string =>
  `The snapshot has more than ${what} in \`${path}\`, which is the limit.`;

function limitProblem(value: unknown, key: string, path: () => string): string | undefined {
  if (key === 'repeats' && typeof value === 'number' && value > LIMITS.repeats)
    return overLimit(`${LIMITS.repeats} repeats`, path());
  if (!Array.isArray(value)) return undefined;
  if (key === 'variants' && value.length >= LIMITS.variants)
    return overLimit(`${LIMITS.variants} variants, the draft included,`, path());
  if (key === 'rows' && value.length > LIMITS.cases) return overLimit(`${LIMITS.cases} cases`, path());
  return value.length > MAX_LIST_LENGTH && !UNBOUNDED.has(key)
    ? overLimit(`${MAX_LIST_LENGTH} entries`, path())
    : undefined;
}

export const damagedAt = (path: PropertyKey[]): string =>
  `The snapshot is damaged: \`${path.join('.')}\` is missing or of the wrong kind.`;

/** The first fault or exceeded limit. Zod alone collects every fault, and overflows the stack on a long list of them. */
export function formatProblem(format: z.core.$ZodType, value: unknown, path: string[] = []): string | undefined {
  const { def } = (format as z.core.$ZodTypes)._zod;
  const within = (inner: z.core.$ZodType, member: unknown, key: string): string | undefined => {
    path.push(key);
    const problem = limitProblem(member, key, () => path.join('.')) ?? formatProblem(inner, member, path);
    path.pop();
    return problem;
  };
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  if (def.type === 'optional') return value === undefined ? undefined : formatProblem(def.innerType, value, path);
  if (def.type === 'array' && Array.isArray(value))
    return firstOf(value.entries(), ([index, item]) => within(def.element, item, String(index)));
  if (def.type === 'object' && isObject)
    return firstOf(Object.entries(def.shape), ([key, inner]) => within(inner, Reflect.get(value, key), key));
  if (def.type === 'record' && isObject)
    return firstOf(
      Object.keys(value),
      (key) => formatProblem(def.keyType, key, path) ?? within(def.valueType, Reflect.get(value, key), key),
    );
  return (format as z.ZodMiniType).safeParse(value).success ? undefined : damagedAt(path);
}

function firstOf<T>(items: Iterable<T>, problemOf: (item: T) => string | undefined): string | undefined {
  for (const item of items) {
    const problem = problemOf(item);
    if (problem) return problem;
  }
  return undefined;
}
