import type { Draft } from '../../core/draft/draft.ts';
import { EXAMPLES, FULL_EXAMPLE_TITLE } from '../../core/examples/gallery.ts';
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

/** An example works without its sample, so a failure to load that is not reported. */
function updateSample(): void {
  const { title } = useDraft.getState().draft;
  const isExample = title === FULL_EXAMPLE_TITLE || EXAMPLES.some((example) => example.title === title);
  if (isExample || useRun.getState().run?.reply.sample)
    import('./sample.ts').then(({ showSample }) => showSample()).catch(() => {});
}

/** Brings back the result that this tab showed before a reload. With none, an example shows its sample answer. */
export async function keepShownRun(): Promise<void> {
  const id = tabStorage.getItem(SHOWN_KEY);
  const draftId = useDraft.getState().id;
  useRun.subscribe(({ run }, before) => run !== before.run && tabStorage.setItem(SHOWN_KEY, run?.id ?? ''));
  const run = id ? await loadRun(id).catch(() => undefined) : undefined;
  if (run && useDraft.getState().id === draftId && !useRun.getState().run) useRun.setState({ run });
  updateSample();
  useDraft.subscribe(({ id }, before) => (id !== before.id || useRun.getState().run?.reply.sample) && updateSample());
}
