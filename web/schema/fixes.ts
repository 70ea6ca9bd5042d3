import type { DraftFinding } from '../../core/draft/analyse.ts';
import type { FixInfo } from '../../core/rules/rule.ts';
import { inWorker } from '../analysis/client.ts';
import { useAnalysis } from '../analysis/store.ts';
import { currentDraft, editWithUndo } from '../draft/store.ts';
import { notifyError } from '../ui/notices.ts';

export const gradeOf = ({ safe }: FixInfo): string => (safe ? 'keeps the meaning' : 'changes the meaning');

export const fixLabel = (fix: FixInfo): string => `${fix.title.replaceAll('`', '')} (${gradeOf(fix)})`;

export async function applyFix(finding: DraftFinding): Promise<void> {
  const { of } = useAnalysis.getState();
  if (!of) return;
  const fixed = await inWorker('fixInDraft', of, finding).catch(notifyError);
  // Worked out for a draft that has since been edited, it would undo that edit.
  if (fixed && currentDraft() === of) editWithUndo(`Fixed: ${finding.fix?.title}.`, () => fixed);
}
