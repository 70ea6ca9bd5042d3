import { flushSync } from 'react-dom';
import { toPath } from '../../core/json/pointer.ts';
import { currentDraft } from './draft.ts';
import { useView } from './view.ts';

/** Focuses the control behind a place in the request body. A control's `name` is the pointer to what it sets. */
export function revealField(pointer: string): void {
  const [field, index] = toPath(pointer);
  const { tools, extra } = currentDraft();
  const tool = field === 'tools' ? tools[Number(index)] : undefined;
  flushSync(() => useView.setState(tool ? { pane: 'schema', schemaId: tool.id } : { pane: 'prompt' }));
  const named = [...document.querySelectorAll<HTMLInputElement>('[name^="/"]')];
  const owner = named.findLast(({ name }) => `${pointer}/`.startsWith(`${name}/`));
  const control =
    owner ?? document.getElementsByName(field && field !== 'model' && extra.trim() ? 'extra' : 'model')[0];
  control?.closest('details')?.setAttribute('open', '');
  control?.focus();
}
