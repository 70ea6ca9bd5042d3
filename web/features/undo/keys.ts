import { schemaText } from '../../../core/draft/schemas.ts';
import { currentDraft } from '../../state/draft.ts';
import { editorHistory } from '../../state/editor-history.ts';
import { availableStep, type Step, undoLatest, useUndo } from '../../state/undo.ts';
import { useView } from '../../state/view.ts';
import { useWindowEvent } from '../../ui/useWindowEvent.ts';

const TEXT_BOX = 'textarea, input:not([type=checkbox], [type=radio], [type=file])';

/** Whether the editor's history has the latest change: one to the open schema, by the latest step or since. */
function isLatestChangeInEditor(): boolean {
  if (!editorHistory.canUndo?.()) return false;
  const step = availableStep();
  if (!step) return true;
  const { schemaId } = useView.getState();
  return step.edit !== undefined && schemaText(step.edit.before, schemaId) !== schemaText(currentDraft(), schemaId);
}

export function undoInFields(): void {
  if (isLatestChangeInEditor()) editorHistory.undo?.();
  else undoLatest();
}

/** What Ctrl+Z does at a place. Undefined where a box has typing of its own to undo. */
function undoAt(target: Element, isRedo: boolean): (() => void) | undefined {
  const { screen, dialog } = useView.getState();
  if (screen === 'present' || (dialog && dialog !== 'history')) return undefined;
  const fields = document.querySelector('[data-fields]');
  const isInFields = fields?.checkVisibility() && !dialog && (target === document.body || fields.contains(target));
  if (isInFields && !target.hasAttribute('data-typing')) return isRedo ? editorHistory.redo : undoInFields;
  if (isRedo) return undefined;
  // A schema that is first opened after a step has no history of it.
  if (target.closest('.monaco-editor')) {
    const { edit } = availableStep() ?? {};
    const { schemaId } = useView.getState();
    const isChanged = edit && schemaText(edit.before, schemaId) !== schemaText(edit.after, schemaId);
    return isChanged && !editorHistory.canUndo?.() ? undoLatest : undefined;
  }
  return target.matches(TEXT_BOX) ? undefined : undoLatest;
}

function onUndoKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
  const act = undoAt(event.target as Element, key === 'y' || event.shiftKey);
  if (!act) return;
  event.preventDefault();
  event.stopPropagation();
  act();
}

let stepsAtPress: Step[] | undefined;

/** After a removal, the next row's delete button is under the pointer or has the focus, and a repeat would hit it. */
function ignoreRepeat(event: Event, isRepeat: boolean): void {
  const { steps } = useUndo.getState();
  if (!isRepeat) stepsAtPress = steps;
  else if (steps !== (stepsAtPress ?? steps)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

export function useUndoKeys(): void {
  const options = { capture: true };
  useWindowEvent('keydown', onUndoKey, options);
  useWindowEvent('click', (event) => ignoreRepeat(event, event.detail > 1), options);
  useWindowEvent('keydown', (event) => event.key === 'Enter' && ignoreRepeat(event, event.repeat), options);
}
