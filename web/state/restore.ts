import type { Draft } from '../../core/draft/draft.ts';
import { withSelectedRow } from '../../core/draft/placeholders.ts';
import { equal } from '../../core/json/value.ts';
import type { Run } from '../../core/run/run.ts';
import { ofTab } from '../platform/storage/preferences.ts';
import { useDraft } from './draft.ts';
import { openDraft } from './drafts.ts';
import { loadRun } from './history.ts';
import { useRun } from './run.ts';
import { useView } from './view.ts';

const SHOWN_KEY = 'formwork.run';

/** A run's result is marked as earlier unless its draft is the very object that is open. */
const besideDraft = (run: Run, draft: Draft): Run =>
  equal(JSON.parse(JSON.stringify(run.draft)), JSON.parse(JSON.stringify(withSelectedRow(draft))))
    ? { ...run, draft: withSelectedRow(draft) }
    : run;

/** Opens a draft of its own with a recorded result beside it. Nothing is sent. False if the open draft had to stay. */
export async function openWithRun(draft: Draft, run: Run | undefined, untouched = true): Promise<boolean> {
  const isOpen = await openDraft(draft, { untouched });
  if (isOpen && run) {
    useRun.setState({ run: besideDraft(run, draft) });
    useView.setState({ pane: 'result', resultTab: 'result' });
  }
  return isOpen;
}

/** Brings back the result that this tab showed before a reload. */
export async function keepShownRun(): Promise<void> {
  const id = ofTab.getItem(SHOWN_KEY);
  const draftId = useDraft.getState().id;
  useRun.subscribe(({ run }, before) => run !== before.run && ofTab.setItem(SHOWN_KEY, run?.id ?? ''));
  const run = id ? await loadRun(id).catch(() => undefined) : undefined;
  const now = useDraft.getState();
  if (run && now.id === draftId && !useRun.getState().run) useRun.setState({ run: besideDraft(run, now.draft) });
}
