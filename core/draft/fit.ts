import { WEIGHTS } from '../rules/budgets.ts';
import type { Draft } from './draft.ts';

/** Fit is part of Adapt, so setting it turns that on. */
export const withFit = (draft: Draft, fit: number | undefined): Draft => ({
  ...draft,
  adapt: draft.adapt || fit !== undefined,
  fit,
});

/** What the names in `enforced` start with, for the fields of one schema. */
export function fieldPrefix({ tools }: Pick<Draft, 'tools'>, schemaId: string): string {
  const tool = tools.find(({ id }) => id === schemaId);
  return tool ? `${tool.name}.` : '';
}

/** The fields of one schema that Fit must leave alone, without the tool's name. */
export function enforcedIn(draft: Draft, schemaId: string): string[] {
  const prefix = fieldPrefix(draft, schemaId);
  const fields = draft.fit === undefined ? [] : (draft.enforced ?? []);
  return fields.flatMap((field) => (field.startsWith(prefix) ? field.slice(prefix.length) : []));
}

/** The settings of Fit where they take effect, to compare two drafts by. */
export function fitSettings({ adapt, fit, enforced }: Draft): Pick<Draft, 'fit' | 'enforced'> {
  return adapt && fit !== undefined ? { fit, enforced: enforced?.length ? enforced.toSorted() : undefined } : {};
}

export const MAX_FIT_CALLS = 4;
/** Far above this, a level would hardly be accepted where a higher score was not. */
const HIGHEST_LEVEL = 300;
/** Below the lowest score known to be refused, the share of the score that is kept: the last call steps furthest. */
const KEPT_SHARES = [0.4, 0.65, 0.75, 0.8];

/**
 * The level to try after `score` was refused. Up to two calls try levels above 72, evenly by ratio, one tries 72, and
 * at least one is left for a ceiling that is lower still.
 */
export function nextFit(score: number, callsLeft = MAX_FIT_CALLS): number {
  const { lowestRefused } = WEIGHTS;
  const ratio = score / lowestRefused;
  if (ratio < 1) return Math.max(Math.floor(score * (KEPT_SHARES[callsLeft - 1] ?? 0)), 1);
  const above = Math.min(ratio >= 2.5 ? 2 : ratio >= 1.4 ? 1 : 0, callsLeft - 2);
  if (above <= 0) return lowestRefused;
  return Math.min(Math.round((lowestRefused * ratio ** (above / (above + 1))) / 5) * 5, HIGHEST_LEVEL);
}
