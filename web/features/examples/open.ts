import type { Draft } from '../../../core/draft/draft.ts';
import { draftOf, EXAMPLES } from '../../../core/examples/gallery.ts';
import { currentDraft } from '../../state/draft.ts';
import { openDraft } from '../../state/saved-drafts.ts';
import { selectResultTab } from '../../state/view.ts';
import { notifyError } from '../../ui/notices.ts';

/** The user's model and location, while an example that needs another model overrides them. */
let overridden: { title: string; own: Pick<Draft, 'model' | 'location'>; model: string } | undefined;

/** The model and location are the user's, as their project may serve no other, unless the example needs its own. */
export function openExample(id: string): void {
  const example = EXAMPLES.find((candidate) => candidate.id === id);
  if (!example) return;
  const { title, model, location } = currentDraft();
  const own = overridden?.title === title && overridden.model === model ? overridden.own : { model, location };
  const needed = example.parts().model;
  overridden = needed ? { title: example.title, own, model: needed } : undefined;
  const draft = { ...draftOf(example), ...(!needed && own) };
  void openDraft(draft).then((isOpen) => isOpen && selectResultTab('result'));
}

export const openFullExample = (): void =>
  void import('./open-full.ts').then((full) => full.openFullExample()).catch(notifyError);
