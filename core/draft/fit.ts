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
