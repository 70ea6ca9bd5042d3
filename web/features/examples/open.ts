import type { Draft } from '../../../core/draft/draft.ts';
import { draftOf, EXAMPLES } from '../../../core/examples/gallery.ts';
import { currentDraft } from '../../state/draft.ts';
import { openDraft } from '../../state/drafts.ts';
import { useView } from '../../state/view.ts';

/** The user's own choice, and the example that has set it aside. */
let setAside: { title: string; own: Pick<Draft, 'model' | 'location'>; model: string } | undefined;

/** The model and location are the user's, as their project may serve no other, unless the example needs its own. */
export function openExample(id: string): void {
  const example = EXAMPLES.find((candidate) => candidate.id === id);
  if (!example) return;
  const { title, model, location } = currentDraft();
  const own = setAside?.title === title && setAside.model === model ? setAside.own : { model, location };
  const needed = example.parts().model;
  setAside = needed ? { title: example.title, own, model: needed } : undefined;
  const draft = { ...draftOf(example), ...(!needed && own) };
  void openDraft(draft).then((isOpen) => isOpen && draft.adapt && useView.setState({ resultTab: 'adapted' }));
}
