import { create } from 'zustand';
import { withFit } from '../../core/draft/fit.ts';
import { currentDraft, editDraft, editWithUndo } from './draft.ts';
import { openDialog, selectResultTab, showResult } from './view.ts';

/** Fit is part of Adapt, and goes off with it. */
export function setAdapt(adapt: boolean): void {
  if (!adapt && currentDraft().fit !== undefined)
    editWithUndo('Turned Adapt and Fit off.', (draft) => ({ ...draft, adapt, fit: undefined }));
  else editDraft({ adapt });
  if (adapt) selectResultTab('adapted');
}

export const fitLabel = (limit: number): string => `Fit under a score of ${limit} (keeps every field, enforces fewer)`;

export function turnFitOn(limit: number): void {
  editWithUndo(`Turned Fit on, under a score of ${limit}.`, (draft) => withFit(draft, limit));
  selectResultTab('adapted');
}

export function showFit(): void {
  if (currentDraft().adapt) showResult('adapted');
}

export function setEnforced(field: string, isEnforced: boolean): void {
  const others = currentDraft().enforced?.filter((other) => other !== field) ?? [];
  const fields = isEnforced ? [...others, field] : others;
  editDraft({ enforced: fields.length > 0 ? fields : undefined });
}

/** The case and the variant of a batch that "Fit and run again" is about; neither for a single run. */
export const useFitSubject = create<{ job?: { row: number; variant: number } }>(() => ({}));

export function openFit(job?: { row: number; variant: number }): void {
  useFitSubject.setState({ job });
  openDialog('fit');
}
