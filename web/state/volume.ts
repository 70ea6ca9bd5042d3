import { editDraft } from './draft.ts';

const MAX_VOLUME = 1e12;

/** Sets the cases a month from a number as it is typed. */
export const setVolume = (typed = 0): void =>
  editDraft({ monthlyVolume: typed >= 1 ? Math.min(Math.round(typed), MAX_VOLUME) : undefined });
