import { assistantTurn, resultsTurn, type ToolResult, withoutThinking } from '../../core/draft/conversation.ts';
import { type Message, newMessage } from '../../core/draft/draft.ts';
import type { Action } from '../../core/reply/diagnosis.ts';
import type { Run } from '../../core/run/run.ts';
import { correction, figure } from '../../core/wording.ts';
import { inWorker } from '../analysis/client.ts';
import { openDialog, reveal } from '../app/view.ts';
import { currentDraft, editDraft, editSettings } from '../draft/store.ts';
import { notifyError } from '../ui/notices.ts';
import { startRun } from './store.ts';

/** Puts the model's turn and the user's reply to it into the conversation, and runs it. */
function goOn({ draft: sent, diagnosis }: Run, ...replies: Message[]): void {
  const { messages } = currentDraft();
  if (!diagnosis.content || messages.at(-1)?.id !== sent.messages.at(-1)?.id) {
    notifyError('The conversation has changed since this run. Run it again first.');
    return;
  }
  editDraft({
    messages: [
      ...messages,
      assistantTurn(sent, diagnosis.content),
      ...replies.map((reply) => ({ ...reply, literal: true })),
    ],
  });
  void startRun();
}

export const sendResults = (run: Run, results: ToolResult[]): void => goOn(run, resultsTurn(results));

const thenRun = (edit: () => void) => (): void => {
  edit();
  void startRun();
};

export function remedyOf(action: Action, run: Run): { label: string; apply: () => void } {
  switch (action.type) {
    case 'resend':
      return { label: 'Send again', apply: startRun };
    case 'more-tokens':
      return {
        label: `Run again with ${figure(action.maxTokens)}`,
        apply: thenRun(() => editSettings({ max_tokens: action.maxTokens })),
      };
    case 'drop-stop-sequences':
      return { label: 'Run without stop sequences', apply: thenRun(() => editSettings({ stop_sequences: undefined })) };
    case 'drop-thinking':
      return {
        label: 'Run without the thinking blocks',
        apply: thenRun(() => editDraft({ messages: withoutThinking(currentDraft().messages) })),
      };
    case 'use': {
      const { model = currentDraft().model, location = currentDraft().location } = action;
      return {
        label: action.model ? `Run with ${model}` : `Run in ${location}`,
        apply: thenRun(() => editDraft(action.model ? { model } : { location })),
      };
    }
    case 'continue':
      return { label: 'Continue the turn', apply: () => goOn(run) };
    case 'correct':
      return {
        label: 'Ask for a correction',
        apply: () => goOn(run, newMessage('user', correction(run.diagnosis.output?.violations ?? []))),
      };
    case 'show':
      return {
        label: 'Show in the editor',
        apply: () => void inWorker('placeInDraft', run.draft, currentDraft(), action.pointer).then(reveal, notifyError),
      };
    case 'narrow':
      return { label: 'Find the culprit', apply: () => openDialog('narrow') };
    case 'check-setup':
      return { label: 'Check the set-up', apply: () => openDialog('setup') };
  }
}
