import { create } from 'zustand';
import type { Analysis } from '../../core/draft/analyse.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { currentTarget, useView } from '../app/view.ts';
import { currentDraft, useDraft } from '../draft/store.ts';
import { messageOf } from '../ui/notices.ts';
import { inWorker } from './client.ts';

/** `of` is the draft that was analysed, which may be a keystroke behind. */
type AnalysisState = { analysis?: Analysis; of?: Draft; failure?: string };

export const useAnalysis = create<AnalysisState>(() => ({}));

let isBusy = false;
let isStale = false;

/** One analysis at a time, always of the latest draft, so that fast typing builds no queue. */
export async function reanalyse(): Promise<void> {
  isStale = true;
  if (isBusy) return;
  isBusy = true;
  while (isStale) {
    isStale = false;
    const of = currentDraft();
    try {
      useAnalysis.setState({ analysis: await inWorker('analyse', of, currentTarget()), of, failure: undefined });
    } catch (error) {
      useAnalysis.setState({ analysis: undefined, of, failure: messageOf(error) });
    }
  }
  isBusy = false;
}

export function keepAnalysed(): void {
  useDraft.subscribe((now, before) => now.draft !== before.draft && reanalyse());
  useView.subscribe((now, before) => now.target !== before.target && reanalyse());
  void reanalyse();
}
