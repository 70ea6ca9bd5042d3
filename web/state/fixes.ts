import type { DraftFinding } from '../../core/draft/analyse.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { schemasOfDraft, schemaText } from '../../core/draft/schemas.ts';
import { editBetween } from '../../core/json/edits.ts';
import type { FixInfo } from '../../core/rules/rule.ts';
import { withoutBackticks } from '../../core/wording.ts';
import { inWorker } from '../platform/workers/core.ts';
import { notifyError } from '../ui/notices.ts';
import { useAnalysis } from './analysis.ts';
import { currentDraft, editWithUndo } from './draft.ts';
import { reveal, useView } from './view.ts';

export const gradeOf = ({ safe }: FixInfo): string => (safe ? 'keeps the meaning' : 'changes the meaning');

export const fixLabel = (fix: FixInfo): string => `${withoutBackticks(fix.title)} (${gradeOf(fix)})`;

/** Puts the caret at the change, where it can be seen and the editor's undo takes it back. */
export function applyFixed(notice: string, fixed: Draft): void {
  const changed = schemasOfDraft(currentDraft()).filter(({ id, text }) => text !== schemaText(fixed, id));
  const shown = changed.find(({ id }) => id === useView.getState().schemaId) ?? changed[0];
  editWithUndo(notice, () => fixed);
  if (!shown || useView.getState().schemaView === 'fields') return;
  const { start } = editBetween(shown.text, schemaText(fixed, shown.id));
  reveal({ schemaId: shown.id, range: { start, end: start } });
}

export async function applyFix(finding: DraftFinding): Promise<void> {
  const { of } = useAnalysis.getState();
  if (!of) return;
  const fixed = await inWorker('fixInDraft', of, finding).catch(notifyError);
  // Worked out for a draft that has since been edited, it would undo that edit.
  if (fixed && currentDraft() === of) applyFixed(`Fixed: ${finding.fix?.title}.`, fixed);
}
