import { create } from 'zustand';
import type { Analysis } from '../../core/draft/analyse.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { withSelectedRow } from '../../core/draft/placeholders.ts';
import { queryClient } from '../platform/config.ts';
import { inWorker } from '../platform/workers/core.ts';
import { messageOf } from '../ui/notices.ts';
import { currentDraft, useDraft } from './draft.ts';
import { currentTarget, useView } from './view.ts';

/** `of` is the draft that was analysed, which may be a keystroke behind. */
type AnalysisState = { analysis?: Analysis; of?: Draft; failure?: string; isSlow?: boolean };

export const useAnalysis = create<AnalysisState>(() => ({}));

/** After this long, the last findings no longer pass for those of the present text. */
const SLOW_MS = 600;

let isBusy = false;
let isPending = false;

/** One analysis at a time, always of the latest draft, so that fast typing builds no queue. */
export async function reanalyse(): Promise<void> {
  isPending = true;
  if (isBusy) return;
  isBusy = true;
  while (isPending) {
    isPending = false;
    const timer = setTimeout(() => useAnalysis.setState({ isSlow: true }), SLOW_MS);
    const of = currentDraft();
    try {
      useAnalysis.setState({
        analysis: await inWorker('analyse', withSelectedRow(of), currentTarget()),
        of,
        failure: undefined,
      });
    } catch (error) {
      useAnalysis.setState({ analysis: undefined, of, failure: messageOf(error) });
    }
    clearTimeout(timer);
  }
  isBusy = false;
  if (useAnalysis.getState().isSlow) useAnalysis.setState({ isSlow: false });
}

export function keepAnalysed(): void {
  useDraft.subscribe((now, before) => now.draft !== before.draft && reanalyse());
  // The target follows the user's choice and the server's offer, which may arrive after the first analysis.
  let target = currentTarget();
  const followTarget = (): void => {
    if (target === currentTarget()) return;
    target = currentTarget();
    void reanalyse();
  };
  useView.subscribe(followTarget);
  queryClient.getQueryCache().subscribe(followTarget);
  void reanalyse();
}
