import type { Draft } from '../../core/draft/draft.ts';
import { fillPlaceholders } from '../../core/draft/placeholders.ts';

/** A key that is undefined counts as absent, because a run that came through JSON has lost it. */
function isSame(a: unknown, b: unknown): boolean {
  if (!(a instanceof Object && b instanceof Object) || a === b) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isSame(Reflect.get(a, key), Reflect.get(b, key)));
}

function inputOf(draft: Draft): unknown {
  const { title, cases, variants, repeats, sourcesOff, inputOmitted, match, checks, monthlyVolume, report, ...input } =
    fillPlaceholders(draft);
  return { ...input, tools: input.tools.map(({ result: _, ...tool }) => tool) };
}

/** Whether a run of the draft as it is `now` would get other input than the run that was made from `sent`. */
export const isStale = (sent: Draft, now: Draft): boolean => !isSame(inputOf(sent), inputOf(now));
