import type { Path } from '../json/pointer.ts';
import { stringify } from '../json/stringify.ts';
import { entriesOf, isObject, type Json } from '../json/value.ts';

/**
 * What is expected at one place. A group or list that is `whole` came from one JSON cell, so anything more in the
 * answer is a mistake. The others are put together from columns such as `expected.lines[0].sku`.
 */
export type Wanted =
  | { kind: 'value'; column: string; cell: string; accepted: Json[] }
  | { kind: 'group' | 'list'; column: string; parts: Map<string | number, Wanted>; whole?: Json };

export const valueText = (value: Json): string => (typeof value === 'string' ? value : stringify(value));

export function wantedFrom(value: Json, column: string): Wanted {
  const entries = Array.isArray(value) ? [...value.entries()] : isObject(value) ? entriesOf(value) : undefined;
  if (!entries) return { kind: 'value', column, cell: valueText(value), accepted: [value] };
  const parts = new Map<string | number, Wanted>();
  for (const [step, part] of entries) parts.set(step, wantedFrom(part, column));
  return { kind: Array.isArray(value) ? 'list' : 'group', column, parts, whole: value };
}

export const wantedText = (wanted: Wanted): string =>
  wanted.kind === 'value' ? wanted.cell : valueText(wanted.whole ?? null);

/** `wanted`, inside the groups and lists that `path` leads through. */
export const nested = (path: Path, wanted: Wanted): Wanted =>
  path.reduceRight<Wanted>(
    (inner, step) => ({
      kind: typeof step === 'number' ? 'list' : 'group',
      column: wanted.column,
      parts: new Map([[step, inner]]),
    }),
    wanted,
  );

/** Adds `wanted` at `path`, unless another column already covers that place. */
export function addWanted(outer: Wanted, path: Path, wanted: Wanted): boolean {
  const [step, ...rest] = path;
  if (step === undefined || outer.kind === 'value' || outer.whole !== undefined) return false;
  const inner = outer.parts.get(step);
  if (inner) return addWanted(inner, rest, wanted);
  outer.parts.set(step, nested(rest, wanted));
  return true;
}
