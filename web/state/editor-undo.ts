import type { Draft } from '../../core/draft/draft.ts';
import { revertEdit } from '../../core/draft/revert.ts';
import { schemaText, withSchema } from '../../core/draft/schemas.ts';
import { notify } from '../ui/notices.ts';
import { currentDraft, editDraft, recordEdit } from './draft.ts';
import { forgetStep, type Step, useUndo } from './undo.ts';

/** One step, such as Fix all, can change several schemas, while the editor's own history knows only the open one. */

const undone: Step[] = [];

/** If the editor has just undone or redone a step in one schema, the draft with the rest of that step applied too. */
function withWholeStep(schemaId: string, text: string, from: Draft, to: Draft): Draft | undefined {
  const now = currentDraft();
  const isSameMove = schemaText(from, schemaId) === schemaText(now, schemaId) && schemaText(to, schemaId) === text;
  return isSameMove ? revertEdit(to, from, now) : undefined;
}

export function undoInSchema(schemaId: string, text: string): void {
  for (const step of useUndo.getState().steps.toReversed()) {
    const draft = step.edit && withWholeStep(schemaId, text, step.edit.after, step.edit.before);
    if (!draft || !step.isAvailable?.()) continue;
    editDraft(() => draft);
    forgetStep(step);
    undone.push(step);
    notify({ text: `Undone: ${step.text}` });
    return;
  }
  editDraft((draft) => withSchema(draft, schemaId, text));
}

export function redoInSchema(schemaId: string, text: string): void {
  const step = undone.at(-1);
  const redone = step?.edit && withWholeStep(schemaId, text, step.edit.before, step.edit.after);
  const before = currentDraft();
  editDraft(() => redone ?? withSchema(before, schemaId, text));
  if (!redone) return;
  undone.pop();
  recordEdit(step.text, before);
}
