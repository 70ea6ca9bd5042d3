import { childPointer } from '../../json/pointer.ts';
import { listOptions, type Option, show } from './wording.ts';

export type Step = string | number;

/** A value of the wrong type, or outside an enum: the surest sign of the wrong branch of a union. */
export type Mismatch = { value: unknown; options: readonly Option[] };

/**
 * Why a value fails, as a tree. Places are relative and messages are written on demand, so that a failure can be
 * shared between references, and costs little when its branch is dropped.
 */
export type Failure = {
  /** Set on leaves. */
  reason?: { keyword: string; message: () => string };
  parts?: Failure[];
  /** The member of the value that the parts are about. */
  step?: Step;
  /** How far the value is from passing. Zero when only letter case is wrong. */
  distance: number;
  /** The value could not be judged, which `not` and `if` must not take for a plain no. */
  unchecked?: boolean;
  mismatch?: Mismatch;
  /** A property that misses its one allowed value, as a discriminator does in every other branch. */
  tag?: Mismatch & { step: Step };
  /** The enum member that the first miscased string here stands for. */
  respelling?: string;
  /** Another branch fits as well with another respelling. */
  ambiguous?: boolean;
};

export type Evaluation = Failure | undefined;

export function fail(keyword: string, message: () => string): Failure {
  return { reason: { keyword, message }, distance: 1 };
}

export function unchecked(keyword: string, message: string): Failure {
  return { ...fail(keyword, () => message), unchecked: true };
}

export function mismatched(keyword: string, value: unknown, options: readonly Option[]): Failure {
  const message = (): string => `Must be ${listOptions(options)}, but is ${show(value)}.`;
  return { reason: { keyword, message }, distance: 1, mismatch: { value, options } };
}

export function within(step: Step, failure: Evaluation): Evaluation {
  if (!failure) return undefined;
  const { distance, mismatch, unchecked, respelling } = failure;
  const [only] = mismatch?.options.length === 1 ? mismatch.options : [];
  const tag = mismatch && Array.isArray(only) && only.length === 1 ? { ...mismatch, step } : undefined;
  // Trouble inside a member counts for less than a missing or foreign member.
  return { parts: [failure], step, distance: distance / (distance + 1), unchecked, tag, respelling };
}

export function allOf(parts: Failure[] | undefined): Evaluation {
  if (!parts || parts.length < 2) return parts?.[0];
  const group: Failure = { parts, distance: 0, unchecked: true };
  for (const part of parts) {
    group.distance += part.distance;
    group.unchecked &&= part.unchecked;
    group.mismatch ??= part.mismatch;
    group.tag ??= part.tag;
    group.respelling ??= part.respelling;
  }
  return group;
}

/** Visits each failure once for each place, however many references lead to it. `visit` says whether to go deeper. */
export function walkFailures(root: Failure, visit: (failure: Failure, pointer: string) => boolean): void {
  const seen = new Map<Failure, string | Set<string>>();
  const pending: [Failure, string][] = [[root, '']];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [failure, outer] = next;
    const places = seen.get(failure);
    if (places === undefined) seen.set(failure, outer);
    else if (typeof places === 'string' ? places === outer : places.has(outer)) continue;
    else seen.set(failure, (typeof places === 'string' ? new Set([places]) : places).add(outer));
    const pointer = failure.step === undefined ? outer : childPointer(outer, failure.step);
    if (visit(failure, pointer)) for (const part of failure.parts?.toReversed() ?? []) pending.push([part, pointer]);
  }
}
