import { assistantTurn, resultsTurn, type ToolResult } from '../../../core/draft/conversation.ts';
import { type Message, newMessage } from '../../../core/draft/draft.ts';
import type { Action } from '../../../core/reply/diagnosis.ts';
import { applyRemedy, withTurns } from '../../../core/run/remedies.ts';
import type { Run } from '../../../core/run/run.ts';
import { correction, formatNumber } from '../../../core/wording.ts';
import { inWorker } from '../../platform/workers/core.ts';
import { openFit } from '../../state/adapt.ts';
import { currentDraft, editDraft } from '../../state/draft.ts';
import { startRun } from '../../state/run.ts';
import { openDialog, reveal } from '../../state/view.ts';
import { notifyError } from '../../ui/notices.ts';

/** Puts the model's turn and the user's reply to it into the conversation, and runs it. */
function continueWith({ draft: sent, diagnosis, reply }: Run, ...replies: Message[]): void {
  const added = replies.map((message) => ({ ...message, literal: true }));
  const draft =
    diagnosis.content && withTurns(currentDraft(), sent, [assistantTurn(sent, diagnosis.content, reply), ...added]);
  if (!draft) {
    notifyError('The conversation has changed since this run. Run it again first.');
    return;
  }
  editDraft(draft);
  void startRun();
}

export const sendResults = (run: Run, results: ToolResult[]): void => continueWith(run, resultsTurn(results));

export function remedyOf(action: Action, run: Run): { label: string; apply: () => void } {
  const changeAndRun = (): void => {
    editDraft((draft) => applyRemedy(draft, action));
    void startRun();
  };
  switch (action.type) {
    case 'resend':
      return { label: 'Send again', apply: () => void startRun() };
    case 'more-tokens':
      return { label: `Run again with ${formatNumber(action.maxTokens)}`, apply: changeAndRun };
    case 'drop-stop-sequences':
      return { label: 'Run without stop sequences', apply: changeAndRun };
    case 'drop-thinking':
      return { label: 'Run without the thinking blocks', apply: changeAndRun };
    case 'use':
      return { label: action.model ? `Run with ${action.model}` : `Run in ${action.location}`, apply: changeAndRun };
    case 'continue':
      return { label: 'Continue the turn', apply: () => continueWith(run) };
    case 'correct':
      return {
        label: 'Ask for a correction',
        apply: () => continueWith(run, newMessage('user', correction(run.diagnosis.output?.violations ?? []))),
      };
    case 'show':
      return {
        label: 'Show in the editor',
        apply: () => void inWorker('placeInDraft', run.draft, currentDraft(), action.pointer).then(reveal, notifyError),
      };
    case 'fit':
      return { label: 'Fit and run again', apply: () => openFit() };
    case 'narrow':
      return { label: 'Find the culprit', apply: () => openDialog('narrow') };
    case 'sign-in':
      return { label: 'Sign in again', apply: () => window.location.reload() };
    case 'check-setup':
      return { label: 'Check the setup', apply: () => openDialog('setup') };
  }
}
