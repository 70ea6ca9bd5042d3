import type { Draft } from '../../core/draft/draft.ts';
import type { Run } from '../../core/run/run.ts';
import { tabStorage } from '../platform/storage/preferences.ts';
import { loadRun } from '../platform/storage/runs.ts';
import { useDraft } from './draft.ts';
import { useRun } from './run.ts';
import { openDraft } from './saved-drafts.ts';
import { showResult } from './view.ts';

const SHOWN_KEY = 'formwork.run';

/** Opens a draft of its own with a recorded result beside it. Nothing is sent. False if the open draft had to stay. */
export async function openWithRun(draft: Draft, run: Run | undefined, untouched = true): Promise<boolean> {
  const isOpen = await openDraft(draft, { untouched });
  if (isOpen && run) {
    useRun.setState({ run });
    showResult('result');
  }
  return isOpen;
}

/** Brings back the result that this tab showed before a reload. */
export async function keepShownRun(): Promise<void> {
  const id = tabStorage.getItem(SHOWN_KEY);
  const draftId = useDraft.getState().id;
  useRun.subscribe(({ run }, before) => run !== before.run && tabStorage.setItem(SHOWN_KEY, run?.id ?? ''));
  const run = id ? await loadRun(id).catch(() => undefined) : undefined;
  if (run && useDraft.getState().id === draftId && !useRun.getState().run) useRun.setState({ run });
}
